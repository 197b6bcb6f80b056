import json
from functools import partial

import pytest
from domain_text import effect, model, rule, settings, when

from dialogue_manager.learning.posterior import read_posterior
from dialogue_manager.learning.reinforcement import refinement
from nao_bridge.cli.main import main


def learn(*arguments):
    return main(["learn", "reinforcement", "--jobs", "1", *map(str, arguments)])


def test_json_has_a_mean_return_for_each_episode_and_a_plot_is_drawn(cafe, tmp_path, capsys):
    files = ("--domain", cafe.domain, "--simulator", cafe.simulator, "--plots", tmp_path / "plots")
    assert learn(*files, "--episodes", 3, "--runs", 2, "--json") == 0
    result = json.loads(capsys.readouterr().out)
    assert {name: len(each) for name, each in result["returns"].items()} == {
        "rules": 3,
        "unstructured": 3,
    }
    assert result["final"]["rules"]["error"] > 0
    assert (tmp_path / "plots" / "reinforcement.png").read_bytes().startswith(b"\x89PNG")


def test_a_kept_parameter_stays_out_of_the_file_which_is_not_overwritten(
    cafe, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(refinement, "refine", partial(refinement.refine, dialogues=1))
    out = tmp_path / "out.json"
    files = ("--domain", cafe.domain, "--simulator", cafe.simulator, "--out", out)
    assert learn(*files, "--episodes", 2, "--runs", 1, "--keep", "asking") == 0
    assert "with the learned probabilities" in capsys.readouterr().out
    assert list(read_posterior(out).marginals) == ["taste"]
    assert learn(*files) == 1
    assert "exists; give --force" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("sections", "cause"),
    [
        ([settings(horizon=2)], "no rule gives a reward"),
        ([settings(horizon=3)], "at most 2"),
        ([model("a_m", rule(when("a_m", "x"), when("mood", "y"), effect(util=1)))], "on mood"),
        ([model("a_m", rule(when("a_m", "x"), effect(util=1)))], "the user's act, a_u"),
    ],
)
def test_unusable_rewards_give_one_line(cafe, write, capsys, sections, cause):
    rewards = write("rewards.xml", *sections)
    assert learn("--domain", cafe.domain, "--simulator", cafe.simulator, "--rewards", rewards) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert rewards in line
    assert cause in line


def test_opendials_own_simulator_runs(shared, capsys):
    folder = shared("opendial/domains/examples")
    domain, simulator = folder / "example-step-by-step_params.xml", folder / "example-simulator.xml"
    assert (
        learn("--domain", domain, "--simulator", simulator, "--episodes", 4, "--runs", 1, "--json")
        == 0
    )
    # Always asking to repeat would give 0.2 a turn, and always being right 0.5; turns are 20.
    assert 0.2 * 10.5 < json.loads(capsys.readouterr().out)["returns"]["rules"][-1] <= 0.5 * 10.5
