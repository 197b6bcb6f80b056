import pytest

from dialogue_manager.errors import DialogueError
from dialogue_manager.recording.interaction import as_interaction, read_interaction
from dialogue_manager.recording.replay import replay
from dialogue_manager.turn import Act


def test_a_recording_goes_to_xml_and_back_with_no_difference(version_1, dialogue_in, tmp_path):
    original = dialogue_in(version_1)
    (tmp_path / "a.xml").write_text(as_interaction(original), encoding="utf-8")
    again = read_interaction(tmp_path / "a.xml")
    assert [step.acts for step in again.steps] == [step.acts for step in original.steps]
    assert as_interaction(again) == as_interaction(original)
    again.setup = original.setup
    assert replay(again).differences == []


def test_opendials_wizard_and_the_wording_after_it_are_one_act(shared):
    steps = read_interaction(shared("opendial/domains/test/woz-dialogue.xml")).steps
    assert steps[1].observation.variables == {"u_u": {"None": 0.3, "hello": 0.7}}
    assert steps[1].acts == (Act("Say(Greet)", "Hi there"),)


def test_opendials_system_turns_are_each_an_act(shared):
    steps = read_interaction(shared("opendial/domains/test/dialogue.xml")).steps
    assert steps[2].acts == (Act("AskRepeat", None), Act("Move(Left)", "Ok, moving left!"))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("<domain/>", "starts with <interaction>"),
        ("<interaction/>", "has no turn"),
        ("<interaction>\n<wizzard/></interaction>", "a.xml:2: .*did you mean 'wizard'"),
        (
            "<interaction><Turn><variable id='a'><value prob='0,5'/></variable></Turn></interaction>",  # noqa: E501
            "write decimals with a point",
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, problem):
    (tmp_path / "a.xml").write_text(text)
    with pytest.raises(DialogueError, match=problem):
        read_interaction(tmp_path / "a.xml")
