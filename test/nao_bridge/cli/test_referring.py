import json
from pathlib import Path

import pytest

from nao_bridge.cli.main import main

QUICK = ("--episodes", "30", "--jobs", "1")
EVALUATE = ("evaluate", "referring", "--dialogues", "20", *QUICK)
LOG = Path(__file__).parents[2] / "data" / "referring-v1" / "log.jsonl"


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        return capsys.readouterr()

    return run


def test_learned_files_do_as_well_as_the_policies_that_they_hold(command):
    files = json.loads(command("learn", "referring", *QUICK, "--json").out)["files"]
    results = json.loads(command(*EVALUATE, "--json", "--policies", *files.values()).out)
    assert files.keys() == {"default", "sarsa_data", "sarsa_rules"}
    for name, path in files.items():
        for key in "accuracy", "minutes", "learning_gain":
            assert results[f"file:{path}"][key] == results[name][key]


def test_no_policy_file_is_replaced_unasked(command):
    learn = ("learn", "referring", *QUICK, "--logs", LOG, "--out", "mine")
    assert "Kind2 knows: livebox" in command(*learn).out
    Path("mine/default.json").write_text("edited")
    assert "--force" in command(*learn, status=1).err
    assert Path("mine/default.json").read_text() == "edited"
    command(*learn, "--force")
    assert json.loads(Path("mine/default.json").read_text())["version"] == 1


def test_the_table_and_plots_are_for_the_users_of_a_file(command):
    Path("users.json").write_text('{"Expert": ["livebox"], "Guest": []}')
    printed = command(*EVALUATE, "--users", "users.json", "--plots", "plots").out
    assert "Trained on Expert. Tested on Expert, Guest." in printed
    assert "96.15" in next(line for line in printed.splitlines() if line.startswith("descriptive"))
    assert sorted(path.name for path in Path("plots").iterdir()) == [
        "referring-learning.png",
        "referring-users.png",
    ]


def test_a_file_without_the_training_users_is_for_testing_alone(command):
    Path("users.json").write_text('{"A": ["livebox"], "B": []}')
    printed = command(*EVALUATE, "--users", "users.json")
    assert "Trained on Novice, Int2, Expert. Tested on A, B." in printed.out
    assert "--training" in printed.err
    assert "Trained on B." in command(*EVALUATE, "--users", "users.json", "--training", "b").out
    assert "no user 'C'" in command(*EVALUATE, "--training", "C", status=1).err
