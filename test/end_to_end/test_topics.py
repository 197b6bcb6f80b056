import time

import pytest

FAST = ("--speed", 20, "--json")


def test_plain_rclpy_can_drive_a_lone_run(sim, outsider):
    run = sim(*FAST).wait_for("ready")
    outsider.join()
    action = outsider.ask({"u_u": {"turn left": 0.9}}, "Do(Move(Left))")
    assert action["cause"]["variables"]["a_u"]["Move(Left)"] == pytest.approx(0.9)
    beliefs = outsider.received["belief"]
    (belief,) = outsider.wait_until(lambda: [b for b in beliefs if b["cause"] == action["cause"]])
    assert belief["decisions"][0]["candidates"][0]["action"] == {"a_m": "Do(Move(Left))"}
    outsider.ask({"a_u": {"Stop": 0.9}}, "Do(Stop)")
    run.wait_for("[Do(Stop)]")
    assert run.result()["actions"] == ["Do(Move(Left))", "Do(Stop)"]


def test_each_bad_message_gives_one_error_and_the_graph_carries_on(sim, outsider):
    run = sim(*FAST).wait_for("ready")
    outsider.join()
    good = {
        "run": outsider.received["belief"][0]["run"],
        "source": "me",
        "expires": time.time() + 600,
    }
    walk = good | {"action": "Do(Move(Forward))"}
    mistakes = [
        ("state", "turn left", "JSON is malformed"),
        ("state", {"variables": {"u_u": {"go": 2}}}, "<= 1.0"),
        ("state", {"variables": {"u_u": "go " * 20_000}}, "longer than"),
        ("state", {"variables": {"u_u": "go " * 10_000}}, "ignored an utterance"),
        ("state", {"variables": {"u_u": "go forward"}, "run": "old"}, "it is of old"),
        ("action", {"action": "Do(Release)"}, "missing required field"),
        ("action", good | {"id": 1, "action": "Do(Fly)"}, "Do(Fly)"),
        ("action", good | {"id": 2, "action": "Dance"}, "Dance"),
        ("action", walk | {"id": 2}, "is a repeat"),
        ("action", walk | {"id": 3, "expires": 1}, "expired"),
        ("action", walk | {"id": 4, "run": "old"}, "its run is old"),
    ]
    for topic, message, cause in mistakes:
        outsider.send(topic, message)
        assert cause in run.wait_for("[ERROR]").told.splitlines()[-1]
    run.type("turn left")
    assert run.result()["actions"][-1] == "Do(Move(Left))"
    assert run.told.count("[ERROR]") == len(mistakes)
    assert "Traceback" not in run.told


def test_two_runs_in_one_ros_domain_keep_to_their_own_robots(sim):
    first = sim(*FAST).wait_for("ready")
    second = sim("--speed", 10, "--json").wait_for("under /sim2").wait_for("ready")
    first.type("turn left")
    second.type("turn right")
    first.wait_for("[Do(")
    assert second.result()["actions"] == ["Do(Move(Right))"]
    assert first.result()["actions"] == ["Do(Move(Left))"]
    assert "[ERROR]" not in first.told + second.told
