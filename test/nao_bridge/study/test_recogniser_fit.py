import pytest

from dialogue_manager.errors import InputError
from nao_bridge.study.recogniser import read_recogniser
from nao_bridge.study.recogniser_fit import MOVEMENT_SECONDS, fit_recogniser
from nao_bridge.study.stored import write_stored


def test_the_shipped_numbers_are_those_of_the_corpus(corpus, interpreter):
    shipped = read_recogniser()
    assert fit_recogniser(corpus, interpreter, shipped.source) == shipped
    assert "Pierre Lison" in shipped.source


def test_known_rates_are_recovered_and_survive_the_file(wizard, interpreter, tmp_path):
    rows = [("left", score, "Do(Move(Left))") for score in (0.7, 0.9, 0.8)]
    rows += [("left", 0.4, "Do(Move(Right))"), ("no", 0.5, "None", "true")]
    model = fit_recogniser([wizard(*rows * 10)], interpreter, "a test")
    assert model.misheard == 0.25
    assert model.right["Move(Left)"] == pytest.approx((0.8, 0.082))
    assert model.confusions == {"Move(Right)": {"Move(Left)": 10}}
    assert model.moving.per_second == pytest.approx(10 / 40 / MOVEMENT_SECONDS, abs=1e-4)
    assert (model.still.per_second, model.phrases["Disconfirm"]) == (0, {"no": 10})
    write_stored(model, tmp_path / "mine.yaml", "a comment")
    assert read_recogniser(tmp_path / "mine.yaml") == model


def test_too_small_a_corpus_is_refused(wizard, interpreter):
    with pytest.raises(InputError, match="1 utterances that the wizard followed"):
        fit_recogniser([wizard(("left", 0.9, "Do(Move(Left))"))], interpreter, "")
