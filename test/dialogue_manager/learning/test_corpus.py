import json
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from dialogue_manager.errors import InputError
from dialogue_manager.learning.corpus import read_corpus
from dialogue_manager.learning.cues import scripts
from dialogue_manager.recording import dialogue
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.interaction import as_interaction
from dialogue_manager.recording.transcript import as_pairs

RECORDING = Path(__file__).parents[2] / "data" / "recording-v1"


def line(action="None", **state):
    usual = {"u_u": {"turn left": 0.5}, "carried": "[RedObj]", "motion": "false"}
    return json.dumps({"state": {k: v for k, v in (usual | state).items() if v}, "action": action})


@pytest.fixture
def read(tmp_path, nao):
    def read_lines(*lines):
        (path := tmp_path / "a.jsonl").write_bytes("\n".join(lines).encode())
        (examples,) = read_corpus([path], nao, (warnings := []).append)
        return examples, [each.removeprefix(f"{tmp_path}/") for each in warnings]

    return read_lines


def choices(nao, path):
    (script,) = scripts(nao, read_corpus([path], nao))[1]
    return [(cue.observation.get("a_u"), cue.action) for cue in script if cue.is_test]


def test_letter_case_line_ends_and_blank_lines_change_nothing(read):
    (clean,), _ = read(line("Do(Move(Left))"))
    saved = line(" do(move(LEFT))", carried="[redobj]", motion="False")
    (messy,), warnings = read("\N{BYTE ORDER MARK}\r", f"{saved}\r", " ")
    assert (messy.state, messy.action, warnings) == (clean.state, "Do(Move(Left))", [])
    assert messy.location.endswith("a.jsonl:2")


@pytest.mark.parametrize(
    ("broken", "problem"),
    [
        (line()[:-9], "truncated"),
        ('{"state": {}}', "action"),
        ('{"action": "None"}', "state"),
        (line(u_u={"left": 0.9, "right": 0.9}), "u_u"),
        (line(u_u={"left": "high"}), "float"),
        ("[" * 5000, "object"),
    ],
    ids=range(6),
)
def test_a_broken_line_is_named(read, broken, problem):
    with pytest.raises(InputError, match=f"a.jsonl:2: .*{problem}"):
        read(line(), broken)


def test_a_missing_variable_is_named_and_taken_as_at_the_start(read):
    examples, warnings = read(line(), line(carried=None), line(u_u=None), line())
    assert examples[1].state["carried"] == {"[]": 1.0}
    assert warnings == [
        "a.jsonl:2: carried is missing, and is taken to be as at the start",
        "a.jsonl:3: the user's words and act are missing",
    ]


def test_an_action_that_only_the_next_state_tells_of_is_history(read, nao):
    examples, _ = read(line(), line("Do(Release)", u_u="yes", a_m="Confirm(Release)"))
    (script,) = scripts(nao, [examples])[1]
    assert [(cue.action, cue.is_test) for cue in script[-2:]] == [
        ("Confirm(Release)", False),
        ("Do(Release)", True),
    ]


def test_a_recording_and_its_exports_give_the_same_choices(nao, tmp_path):
    with closing(Bag(RECORDING)) as bag:
        recorded = dialogue.read_dialogue(bag)
    (tmp_path / "a.jsonl").write_text(as_pairs(recorded, ["perceived", "carried", "motion"]))
    (tmp_path / "a.xml").write_text(as_interaction(recorded))
    expected = choices(nao, RECORDING)
    assert "Confirm(Move(Left))" in [action for _, action in expected]
    assert choices(nao, tmp_path / "a.jsonl") == choices(nao, tmp_path / "a.xml") == expected


@pytest.mark.parametrize("manager", ["wizard", "rules"])
def test_what_no_wizard_chose_is_told_apart(nao, monkeypatch, manager):
    with closing(Bag(RECORDING)) as bag:
        recorded = dialogue.read_dialogue(bag)
    own = {"manager": manager, "reflexes": ["confirm(move(left))"]}
    recorded.setup = replace(recorded.setup, settings={"manager": own})
    monkeypatch.setattr(dialogue, "read_dialogue", lambda _: recorded)
    (examples,) = read_corpus([RECORDING], nao, (warnings := []).append)
    reflexes = {each.action for each in examples if not each.is_chosen}
    assert reflexes == ({"Confirm(Move(Left))"} if manager == "wizard" else set())
    assert any("not a wizard" in each for each in warnings) == (manager == "rules")


def test_a_folder_names_what_it_leaves_out(nao, tmp_path):
    with pytest.raises(InputError, match="holds no"):
        read_corpus([tmp_path], nao)
    (tmp_path / "a.JSONL").write_text(line())
    (tmp_path / "notes.txt").touch()
    assert len(read_corpus([tmp_path], nao, (warnings := []).append)) == 1
    assert ["notes.txt: left out" in each for each in warnings] == [True]


def test_a_recording_gets_no_warning_of_what_is_not_yet_observed(nao):
    read_corpus([RECORDING], nao, (warnings := []).append)
    assert not warnings


def test_a_run_in_which_nobody_spoke_is_left_out(nao, tmp_path):
    (silent := tmp_path / "silent").mkdir()
    dialogue.write_dialogue(dialogue.Dialogue([dialogue.Step(0, 0, None, ())]), silent, "run")
    assert len(read_corpus([silent, RECORDING], nao, (warnings := []).append)) == 1
    assert "silent: left out" in warnings[0]
    with pytest.raises(InputError, match="hold no turn"):
        read_corpus([silent], nao)
