from nao_bridge.study.metrics import Event, measure


def said(time, act, *actions):
    return Event(time, {"u_u": "words", "a_u": {act: 0.4, "None": 0.6}}, actions)


def test_each_metric_of_a_short_dialogue():
    events = [
        Event(0, {"perceived": "[]"}, ()),
        said(10, "Move(Left)", "AskRepeat"),
        said(14, "move(left)", "Confirm(Move(Right))"),
        said(18, "Disconfirm"),
        said(20, "Move(Left)", "Do(Move(Left))"),
        said(25, "Move(Left)", "Do(Move(Left))"),
        Event(26, {"a_u": "Stop"}, ("Do(Stop)",)),
        Event(27, {"motion": "false", "outcome": "Stopped"}, ()),
        Event(99, {"perceived": "[RedObj]"}, ()),
    ]
    assert list(measure(events).items()) == list(
        zip([f"O{n}" for n in range(1, 10)], [1, 1, 2, 1, 2, 3, 6, 5, 17], strict=True)
    )


def test_turns_between_movements_are_left_out_without_a_movement():
    assert "O6" not in measure([said(0, "Greeting", "Say(Greet)")])
    assert set(measure([]).values()) == {0}


def test_a_goal_that_is_said_again_is_a_repeated_instruction():
    for goal in "Bring(RedObj)", "GoTo(Landmark)", "Move(Left,45)":
        assert measure([said(0, goal, "AskRepeat"), said(4, goal, f"Do({goal})")])["O3"] == 1
