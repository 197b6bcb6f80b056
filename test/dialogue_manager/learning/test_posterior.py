import json
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager import DialogueSystem
from dialogue_manager.errors import DomainError, InputError
from dialogue_manager.learning.posterior import Posterior, read_posterior, write_posterior
from dialogue_manager.learning.space import Space
from dialogue_manager.recording.snapshot import describe, recorded_domain
from dialogue_manager.rules.priors import Dirichlet, Gaussian, Uniform
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.watcher import DomainWatcher

VERSION_1 = Path(__file__).parents[2] / "data" / "parameters-v1.json"
LEARNED = {"habit": [0.75, 0.25], "wrong_move": 58.0, "wrong_question": 5.5}
DECLARED = {"habit": [0.5, 0.5], "wrong_move": 40.0, "wrong_question": 3.0}

sizes = st.floats(0.01, 1000)
marginals = st.one_of(
    st.builds(Dirichlet, st.lists(sizes, min_size=2, max_size=4).map(tuple)),
    st.builds(Gaussian, st.tuples(st.floats(-99, 99)), st.tuples(sizes), st.booleans()),
    st.builds(Gaussian, st.tuples(sizes, sizes), st.tuples(sizes, sizes), st.just(True)),
)


def means(system):
    return {name: np.round(mean, 6).tolist() for name, mean in system.parameters().items()}


def test_version_1_opens_whole():
    posterior = read_posterior(VERSION_1)
    assert posterior.marginals["habit"] == Dirichlet((750, 250))
    assert posterior.marginals["wrong_move"] == Gaussian((58,), (16,), is_vector=False)
    assert posterior.correlation.tolist() == [[1, 0.6, -0.2], [0.6, 1, 0.1], [-0.2, 0.1, 1]]
    assert posterior.history == ("700 turns of a simulated wizard",)


@given(st.dictionaries(st.text(min_size=1), marginals, min_size=1, max_size=4))
def test_a_belief_survives_its_file(tmp_path_factory, priors):
    path, before = tmp_path_factory.getbasetemp() / "belief.json", Space(priors)
    write_posterior(before.posterior(before.mean, before.covariance, ['a "quote"']), path)
    stored = read_posterior(path)
    after = Space(stored.marginals, stored)
    spreads = np.outer(*[before.covariance.diagonal() ** 0.5] * 2)
    assert after.mean == pytest.approx(before.mean, rel=1e-4, abs=1e-4)
    assert after.covariance / spreads == pytest.approx(before.covariance / spreads, abs=0.005)


@given(st.floats(-50, 50))
def test_a_uniform_parameter_stays_in_its_range(score):
    space = Space({"x": Uniform(2, 3)})
    assert 2 <= space.posterior(np.array([score]), np.eye(1)).marginals["x"].means[0] <= 3


def test_a_domain_names_its_own_file_and_a_run_may_name_another(small):
    assert means(DialogueSystem.load(small, parameters=VERSION_1)) == LEARNED
    (small.parent / "own.json").write_bytes(b"\xef\xbb\xbf" + VERSION_1.read_bytes())
    small.write_text(
        small.read_text().replace("<settings>", "<settings><learned>own.json</learned>")
    )
    assert means(DialogueSystem.load(small)) == LEARNED
    assert means(DialogueSystem.load(small, parameters="priors")) == DECLARED


@pytest.mark.parametrize(("given_file", "expected"), [(VERSION_1, LEARNED), ("priors", DECLARED)])
def test_a_recording_keeps_the_parameters_but_not_their_path(small, given_file, expected):
    setup = describe(read_domain(small, parameters=given_file), 0, {}, datetime.now().astimezone())
    assert not any("/" in name for name in setup.files)
    assert means(DialogueSystem(recorded_domain(setup)[0])) == expected


def test_a_saved_parameter_file_is_loaded_again(small):
    write_posterior(read_posterior(VERSION_1), path := small.parent / "p.json")
    watcher = DomainWatcher(read_domain(small, parameters=path))
    write_posterior(Posterior({"wrong_move": Gaussian((7.0,), (1.0,), False)}), path)
    domain = watcher.poll() or watcher.poll()
    assert means(DialogueSystem(domain)) == DECLARED | {"wrong_move": 7.0}


def test_a_parameter_that_the_domain_has_lost_is_named(small):
    small.write_text(small.read_text().replace("wrong_question", "doubt"))
    ((_, note),) = read_domain(small, parameters=VERSION_1).notes
    assert note == "the domain does not declare wrong_question"


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"version": 2}, "version 2"),
        ({"correlation": [[], [0.5]]}, "the correlation needs 3 rows"),
        ({"correlation": [[], [2], [0, 0]]}, r"correlation\[1\]\[0\]"),
        ({"parameters": {"habit": {"type": "dirichlet", "alphas": [1, 0]}}}, r"alphas\[1\]"),
        (
            {"parameters": {"habit": {"type": "dirichlet", "alphas": [1] * 4}}},
            "habit is a Dirichlet of 4, but .*domain.xml:1 declares a Dirichlet of 2",
        ),
        ({"parameters": {"x": {"type": "dirichlet", "alphas": [1] * 4}}}, "none of its parameters"),
    ],
)
def test_a_bad_file_is_refused_by_name(small, change, problem):
    (path := small.parent / "p.json").write_text(
        json.dumps(json.loads(VERSION_1.read_text()) | change)
    )
    with pytest.raises(DomainError, match=f"p.json: .*{problem}"):
        read_domain(small, parameters=path)


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(InputError, match="cannot write"):
        write_posterior(read_posterior(VERSION_1), tmp_path / "taken")
    assert [each.name for each in tmp_path.iterdir()] == ["taken"]
