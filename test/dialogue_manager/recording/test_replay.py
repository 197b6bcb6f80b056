from datetime import datetime

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_manager import DialogueSystem
from dialogue_manager.errors import InputError
from dialogue_manager.messages import Observation
from dialogue_manager.recording.dialogue import Dialogue, Step
from dialogue_manager.recording.replay import Replay, replay
from dialogue_manager.recording.snapshot import describe, recorded_domain, unpack_domain
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.turn import Act

# Going is worth 2 if asked for and -2 if not; asking is worth what the file says.
THRESHOLD = """<domain><model trigger="u_u"><rule id="go">
<case><condition><if var="u_u" value="go"/></condition>
<effect util="2"><set var="a_m" value="Go"/></effect></case>
<case><effect util="-2"><set var="a_m" value="Go"/></effect></case></rule>
<rule id="ask"><case><effect util="{}"><set var="a_m" value="Ask"/></effect></case></rule>
</model></domain>"""


def edited(dialogue, tmp_path, name, old, new):
    top = unpack_domain(dialogue.setup, tmp_path / "edited")
    text = (top.parent / name).read_text()
    assert old in text
    (top.parent / name).write_text(text.replace(old, new))
    return str(top)


@settings(max_examples=25)
@given(st.lists(st.integers(1, 99), min_size=1, max_size=8), st.sampled_from([0.11, 1.51]))
def test_exactly_the_turns_between_two_thresholds_differ(tmp_path_factory, percents, asking):
    old, new = (tmp_path_factory.mktemp("domain") / "domain.xml" for _ in range(2))
    old.write_text(THRESHOLD.format(0.81))
    new.write_text(THRESHOLD.format(asking))
    system, steps = DialogueSystem.load(old), []
    for number, percent in enumerate(percents, 1):
        variables = {"u_u": {"go": percent / 100}}
        steps.append(Step(number, number, Observation(variables), system.observe(variables).acts))
    gains = [4 * percent / 100 - 2 for percent in percents]
    expected = [n for n, gain in enumerate(gains, 1) if (gain > 0.81) != (gain > asking)]
    assert [each.turn for each in replay(Dialogue(steps), str(new)).differences] == expected


def test_the_recorded_question_stands_so_its_answer_is_understood(version_1, dialogue_in, tmp_path):
    dialogue = dialogue_in(version_1)
    domain = edited(dialogue, tmp_path, "utilities.xml", '"theta_confirm_cost"', '"-100"')
    (difference,) = replay(dialogue, domain).differences
    assert difference.observation["u_u"] == {"turn left": 0.55}
    assert [act.action for act in difference.recorded] == ["Confirm(Move(Left))"]
    assert difference.explanation.beliefs["a_m"] == {"Say(Greet)": 1}
    assert "-100.00 from rule" in "\n".join(difference.lines())
    old, new = Replay(dialogue), Replay(dialogue, domain)
    for step in dialogue.steps:
        old.take(step)
        new.take(step)
        assert new.system.beliefs() == old.system.beliefs()


def test_understanding_is_run_again(version_1, dialogue_in, tmp_path):
    dialogue = dialogue_in(version_1)
    domain = edited(dialogue, tmp_path, "understanding.xml", '"Closing"', '"Greeting"')
    (difference,) = replay(dialogue, domain).differences
    assert [act.action for act in difference.replayed] == ["Say(Greet)"]


def test_the_recorded_domain_is_cited_by_its_own_file_names(version_1, dialogue_in):
    dialogue = dialogue_in(version_1)
    dialogue.steps = [step._replace(acts=()) for step in dialogue.steps]
    best = replay(dialogue).differences[0].explanation.decisions[0].candidates[0]
    assert {part.reason.file for part in best.contributions} == {"utilities.xml"}


def test_another_opening_is_a_difference_at_turn_0():
    (difference,) = replay(Dialogue([Step(0, 0, None, (Act("Say(Greet)", None),))])).differences
    assert (difference.turn, difference.replayed) == (0, ())


def test_a_domain_that_imports_from_above_its_folder_is_stored_whole(tmp_path):
    (tmp_path / "top").mkdir()
    (tmp_path / "rules.xml").write_bytes(THRESHOLD.format(1).encode("utf-16"))
    (tmp_path / "top/domain.xml").write_text('<domain><import href="../rules.xml"/></domain>')
    setup = describe(read_domain(tmp_path / "top"), 0, {}, datetime.now().astimezone())
    (tmp_path / "rules.xml").unlink()
    assert [rule.name for rule in recorded_domain(setup)[0].rules()] == ["go", "ask"]


def test_a_recorded_file_cannot_land_outside_its_folder(version_1, dialogue_in, tmp_path):
    setup = dialogue_in(version_1).setup
    setup = msgspec.structs.replace(setup, files={"../outside.xml": b"", **setup.files})
    with pytest.raises(InputError, match="outside its folder"):
        unpack_domain(setup, tmp_path / "inside")
    assert not (tmp_path / "outside.xml").exists()
