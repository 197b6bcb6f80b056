import json

from nao_bridge.cli.main import main


def test_a_baseline_runs_on_the_graph_and_replays(sim, tmp_path, capsys):
    (script := tmp_path / "script.txt").write_text("go back (0.65)\nyes\ngo back\n")
    options = "--manager", "automaton", "--script", script, "--speed", 20, "--no-console", "--json"
    result = sim(*options).result()
    back = "Do(Move(Backward))"
    assert result["actions"] == ["Confirm(Move(Backward))", back, back, "Say(CannotGoThere)"]
    assert main(["replay", result["recording"], "--json"]) == 0
    again = json.loads(capsys.readouterr().out)
    assert (again["actions"], again["differences"]) == (result["actions"], [])
