from nao_bridge.console.health import HealthBoard, NodeHealth


def test_a_node_is_as_well_as_its_worst_part_until_it_falls_silent():
    now = 0.0
    board = HealthBoard(["motion", "voice"], lambda: now)
    board.note_part("motion", "link", 0, "connected")
    board.note_part("motion", "robot", 1, "the battery is low")
    board.note_part("/sim2/motion", "link", 2, "down")
    now = 100.0
    assert board.view() == [
        NodeHealth("motion", "warning", "robot: the battery is low"),
        NodeHealth("voice", "ok", "running"),
    ]
    for now in 100.0, 102.0, 104.0:  # noqa: B007 - the clock reads it
        board.note_call()
        board.note_answer("motion")
    assert [each.level for each in board.view()] == ["warning", "error"]
