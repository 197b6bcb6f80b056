import pytest

from dialogue_manager.messages import Action, Observation
from nao_bridge.table import WorldState, read_table
from nao_bridge.terminal.transcript import RunResult, Transcript

TABLE = read_table()


def world(**facts):
    return WorldState(0, TABLE.start, {}, **facts)


def test_a_run_is_told_and_scored():
    lines = []
    transcript = Transcript(TABLE, lines.append, show_map=False)
    transcript.note_observation(Observation({"u_u": {"um\x1b[2J": 0.25, "hi": 0.5}}))
    transcript.note_idle()
    transcript.note_observation(Observation({"a_u": "Move(Forward)"}))
    transcript.note_action(Action(1, 0, "Do(Move(Forward))", "Walking."))
    transcript.note_observation(Observation({"motion": "false", "outcome": "Stopped"}))
    transcript.note_world(world(wall_hits=1))
    transcript.note_idle()
    assert [line.strip() for line in lines] == [
        "user: um [2J (0.25); hi (0.50)",
        "(no reaction)",
        "user: Move(Forward)",
        "nao:  Walking. [Do(Move(Forward))]",
        "(movement ended: Stopped)",
        "(Nao has walked into a wall)",
    ]
    assert transcript.result == RunResult(False, 1, 2, 1, ["Do(Move(Forward))"], None)


def test_the_map_is_drawn_at_the_start_and_once_after_each_movement():
    maps = []
    transcript = Transcript(TABLE, maps.append, show_map=True)
    for variables in ({}, {"motion": "true"}, {"motion": "false", "outcome": "Done"}, {}):
        transcript.note_observation(Observation(variables))
        transcript.note_world(world())
    assert len(maps) == 2


@pytest.mark.parametrize(
    ("goal", "completed"), [(None, True), ("RedObj", True), ("BlueObj", False)]
)
def test_only_the_object_asked_for_completes_the_task(goal, completed):
    transcript = Transcript(TABLE, [].append, show_map=False)
    transcript.goal = goal
    transcript.note_world(world(delivered=("RedObj",)))
    assert transcript.result.completed is completed
