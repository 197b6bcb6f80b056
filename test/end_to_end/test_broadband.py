import json

from nao_bridge.cli.main import main

BROADBAND = ("--domain", "broadband", "--speed", 100, "--json")


def test_a_simulated_user_is_talked_through_the_set_up_and_the_recording_replays(sim, capsys):
    result = sim(*BROADBAND, "--user", "simulated").result()
    assert (result["completed"], result["actions"][-1]) == (True, "Finish")
    assert any(action.startswith("Explain(") for action in result["actions"])
    assert main(["replay", result["recording"], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["differences"] == []


def test_a_restarted_manager_remembers_what_the_user_knows(sim):
    running = sim(*BROADBAND).wait_for("Instruct(1)")
    running.type("what is a broadband filter?\nwhat is a Livebox?\nyes")
    running.wait_for("Instruct(2)")
    running.nodes()["manager"].kill()
    running.wait_for("manager: back at work")
    running.type("yes\nyes\nyes")
    assert running.result()["completed"] is False
    assert "Do you have the thin white cable with grey ends?" in running.told
    assert "Do you have the broadband filter?" in running.told
