import pytest
from domain_text import effect, model, parameter, put, rule, settings

from dialogue_manager import DialogueSystem
from dialogue_manager.errors import DialogueError, InputError
from dialogue_manager.learning.live import LiveLearning
from dialogue_manager.learning.posterior import Posterior, read_posterior, write_posterior
from dialogue_manager.rules.priors import Dirichlet

GUESS = rule(effect(put("x^p", "a"), prob="p[0]"), effect(put("x^p", "b"), prob="p[1]"))


@pytest.fixture
def coin(load):
    sections = parameter("p", "dirichlet", alpha=(2, 2)), model("toss", GUESS)
    return load(settings(learning="false"), *sections).domain.path


def tossed(domain, times):
    system = DialogueSystem(domain)
    for _ in range(times):
        system.observe({"toss": "now"})
        system.observe({"x": "a"})
    return system


def test_learning_goes_on_from_one_run_to_the_next(coin, tmp_path):
    file = tmp_path / "learned.json"
    for alphas in ((5, 2), (8, 2)):
        live = LiveLearning(coin, file)
        live.save(tossed(live.domain, 3))
        assert read_posterior(file).marginals["p"].alphas == pytest.approx(alphas, rel=0.1)
    assert read_posterior(file).history == ("live dialogues",)


def test_it_is_off_unless_asked_for(coin):
    assert tossed(DialogueSystem.load(coin).domain, 3).learned() == {}


def test_a_failed_save_leaves_the_old_file_and_is_tried_again(coin, tmp_path, monkeypatch):
    live = LiveLearning(coin, tmp_path / "learned.json")
    old, system = live.file.read_text(), tossed(live.domain, 3)

    def fill_the_disk(path, *_, **__):
        path.write_bytes(b"{")
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.write_text", fill_the_disk)
        with pytest.raises(InputError, match="No space"):
            live.save(system)
    assert live.file.read_text() == old
    live.save(system)
    assert live.file.read_text() != old


def test_a_file_that_is_there_is_never_started_afresh(coin, tmp_path):
    (file := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="exists, so learning would go on from it"):
        LiveLearning(coin, file, parameters="priors")
    with pytest.raises(DialogueError, match="not a parameter file"):
        LiveLearning(coin, file)
    assert file.read_text() == "mine"


def test_a_parameter_that_the_file_lacks_stays_out_of_it(load, tmp_path):
    priors = (parameter(name, "dirichlet", alpha=(2, 2)) for name in "pq")
    path, file = load(*priors, model("toss", GUESS)).domain.path, tmp_path / "learned.json"
    write_posterior(Posterior({"q": Dirichlet((1.0, 3.0))}), file)
    live = LiveLearning(path, file)
    live.save(tossed(live.domain, 3))
    assert read_posterior(file).marginals == {"q": Dirichlet((1.0, 3.0))}
