import csv
import io
import json

from dialogue_manager.messages import Observation
from dialogue_manager.recording.dialogue import Dialogue, Step
from dialogue_manager.recording.transcript import as_csv, as_pairs, as_transcript
from dialogue_manager.turn import Act

DIALOGUE = Dialogue(
    [
        Step(0, 10, None, ()),
        Step(1, 11, Observation({"motion": "false", "outcome": "Done"}), ()),
        Step(2, 71.5, Observation({"u_u": {"go": 0.75}}, "user"), (Act("Go", "Going, now"),)),
        Step(3, 72, Observation({"u_u": "=1+1\x1b"}), ()),
    ]
)


def test_a_transcript_has_a_line_for_each_observation_and_act():
    assert as_transcript(DIALOGUE).splitlines() == [
        "   1  00:01.0          (motion: false; outcome: Done)",
        "   2  01:01.5  user:   go (0.75)",
        "   2  01:01.5  system: Going, now [Go]",
        "   3  01:02.0  user:   =1+1 ",
    ]


def test_csv_has_a_row_a_turn_and_no_formula():
    _, go, formula = csv.DictReader(io.StringIO(as_csv(DIALOGUE)))
    assert list(go.values())[:-1] == ["2", "61.500", "user", "go", "0.75", "", "Go", "Going, now"]
    assert json.loads(go["observation"]) == {"u_u": {"go": 0.75}}
    assert formula["utterance"].startswith("'=")


def test_pairs_hold_the_context_the_last_action_and_the_silences():
    first, second = map(json.loads, as_pairs(DIALOGUE, ["motion"]).splitlines())
    state = {"motion": {"false": 1}, "u_u": {"go": 0.75, "None": 0.25}}
    assert first == {"state": state, "action": "Go"}
    assert (second["state"]["a_m"], second["action"]) == ({"Go": 1}, "None")
