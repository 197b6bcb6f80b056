import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.recording.cdr import STRING, pack_text
from dialogue_manager.recording.replay import replay


def under(namespace, messages):
    return [(namespace + topic, *rest) for topic, *rest in messages]


def test_the_recording_in_format_1_opens(version_1, dialogue_in):
    dialogue = dialogue_in(version_1)
    report = replay(dialogue)
    assert (report.differences, report.warnings) == ([], [])
    assert report.actions == [
        *("Say(Greet)", "Confirm(Move(Left))", "Do(Move(Left))"),
        *("Describe([])", "Do(Move(Forward))", "Say(Goodbye)"),
    ]
    assert (dialogue.setup.version, dialogue.setup.seed) == (1, 0)
    assert dialogue.setup.settings["simulator"]["speed"] == 20


def test_the_managers_order_outranks_the_bags(foreign, recorded, version_1, dialogue_in):
    backwards = [(topic, kind, 10**12 - time, data) for topic, kind, time, data in recorded]
    steps = dialogue_in(foreign(backwards[::-1])).steps
    assert [s.observation for s in steps] == [s.observation for s in dialogue_in(version_1).steps]


@pytest.mark.parametrize("kept", [("state", "action", "belief"), ("state", "action")])
def test_turns_are_pieced_together_from_the_public_topics(
    foreign, recorded, version_1, dialogue_in, kept
):
    path = foreign(under("/nao", (m for m in recorded if m[0].endswith(kept))))
    found, expected = dialogue_in(path).steps, dialogue_in(version_1).steps
    assert [step[2:] for step in found] == [step[2:] for step in expected]


def test_observations_alone_are_replayed_with_nothing_to_compare(foreign, dialogue_in):
    texts = ["nonsense", '{"variables": {"u_u": "hello"}}']
    path = foreign([("/dialogue/state", STRING, 1, pack_text(text)) for text in texts])
    report = replay(dialogue_in(path))
    assert (report.turns, report.actions, report.differences) == (1, ["Say(Greet)"], [])
    assert "cannot be read" in report.warnings[0]
    assert "no actions" in report.warnings[-1]


def test_one_of_two_robots_must_be_chosen(foreign, recorded, dialogue_in):
    path = foreign(under("/a", recorded) + under("/b", recorded[:40]))
    with pytest.raises(InputError, match="dialogues in /a/ and /b/"):
        dialogue_in(path)
    assert len(dialogue_in(path, "a").steps) > len(dialogue_in(path, "/b").steps)


def test_a_recorder_that_came_late_gives_a_warning(foreign, recorded, dialogue_in):
    turns = [message for message in recorded if message[0] == "/dialogue/turn"]
    assert "missing (2, from turn 0)" in dialogue_in(foreign(turns[2:])).warnings[0]


def test_a_newer_format_asks_for_a_newer_release(foreign, dialogue_in):
    path = foreign([("/dialogue/turn", STRING, 1, pack_text('{"version": 2, "other": 1}'))])
    with pytest.raises(InputError, match="format 2, which needs a newer nao_dialogue"):
        dialogue_in(path)
