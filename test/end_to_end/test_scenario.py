import os
from pathlib import Path

from dialogue_manager.resources import share

FAST = ("--speed", 20, "--no-console", "--json")


def test_the_simulated_user_completes_the_task(sim):
    result = sim("--user", "simulated", "--seed", 1, *FAST).result()
    assert result["completed"] is True
    assert Path(result["recording"]).is_relative_to(os.environ["XDG_DATA_HOME"])
    assert result["system_turns"] == len(result["actions"])
    assert result["user_turns"] > 10


def test_the_example_script_completes_the_task(sim):
    result = sim("--script", share() / "config" / "example-script.txt", *FAST).result()
    assert (result["completed"], result["wall_hits"]) == (True, 0)


def test_each_line_of_a_script_waits_for_the_excuse_after_a_refused_move(sim, tmp_path):
    script = tmp_path / "script.txt"
    script.write_text("go back\ngo back\nhello\ngo back\n")
    result = sim("--script", script, *FAST).result()
    back, excuse = "Do(Move(Backward))", "Say(CannotGoThere)"
    assert result["actions"] == [back, back, excuse, "Say(Greet)", back, excuse]
    assert (result["completed"], result["user_turns"]) == (False, 4)


def test_piped_lines_are_said_in_turn_and_a_bad_one_is_skipped(sim):
    run = sim("--speed", 20)
    run.type("turn left\nleft (0.9); right (0.9)\n\nturn right (0.95); turn left (0.02)")
    ended = run.finish()
    assert ended.returncode == 0
    assert "pick up the red object" in ended.stdout
    assert ended.stdout.index("[Do(Move(Left))]") < ended.stdout.index("[Do(Move(Right))]")
    assert ended.stdout.count("@ Nao") == 3
    (error,) = ended.stderr.splitlines()
    assert "add up to 1.8" in error


def test_a_typed_stop_ends_a_movement(sim):
    run = sim("--speed", 2, "--json")
    run.type("turn around")
    run.wait_for("[Do(Move(Turn))]").type("stop")
    assert run.result()["actions"] == ["Do(Move(Turn))", "Do(Stop)"]
    assert "movement ended: Stopped" in run.told


def test_a_domain_that_speaks_first_is_heard(sim, tmp_path):
    (tmp_path / "domain.xml").write_text(
        '<domain><initialstate><variable id="u_m"><value>Good morning</value></variable>'
        "</initialstate></domain>"
    )
    assert sim("--domain", tmp_path, "--speed", 20).finish().stdout.count("nao:  Good morning") == 1
