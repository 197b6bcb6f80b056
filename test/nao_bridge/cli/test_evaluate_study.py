import json
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

from dialogue_manager.messages import SETUP, SURVEY, TURN, Observation, Survey, TurnRecord, encode
from dialogue_manager.recording.cdr import STRING, pack_text
from dialogue_manager.recording.snapshot import describe
from dialogue_manager.recording.writer import BagWriter
from dialogue_manager.turn import Act
from nao_bridge.cli.main import main
from nao_bridge.table import WorldState, read_table
from nao_bridge.topics import WORLD

DATA = Path(__file__).parents[2] / "data"
ORDER = ("automaton", "rules")
METRICS = {*(f"O{n}" for n in range(1, 10)), "completed", "wrong_moves"}


@pytest.fixture
def evaluate(capsys):
    def run(*arguments, status=0):
        assert main(["evaluate", "study", *map(str, arguments)]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in arguments else out

    return run


@pytest.fixture
def record(tmp_path):
    """Return a writer of a study's recording, in which the user asks so many times for a turn."""
    numbers = count()

    def write(participant, position, tries, rating=None, run=None, step=2, **nodes):
        run, folder = run or f"run-{next(numbers)}", tmp_path / f"{participant}-{position}"
        folder = folder.with_name(f"{folder.name}-{len(list(tmp_path.iterdir()))}")
        folder.mkdir()
        place = {"participant": participant, "order": ORDER, "position": position}
        began = datetime.now().astimezone() + timedelta(minutes=next(numbers))
        messages = [(SETUP, describe(None, 0, {"console": place, **nodes}, began, run))]
        messages.append((TURN, TurnRecord(0, run=run)))
        for turn in range(1, tries + 1):
            act = Act("Do(Move(Left))" if turn == tries else "AskRepeat", None)
            heard = Observation({"u_u": "left", "a_u": "Move(Left)"})
            messages.append((TURN, TurnRecord(turn, heard, (act,), run=run)))
        kinds = ("expectations", "experience")[position - 1 :] if rating else ()
        messages += [
            (SURVEY, Survey(participant, ORDER, position, k, {"S1": rating})) for k in kinds
        ]
        messages.append((WORLD, WorldState(0, read_table().start, {}, delivered=("RedObj",))))
        bag = BagWriter(folder)
        for second, (topic, message) in enumerate(messages):
            bag.write(topic, STRING, step * second * 10**9, pack_text(encode(message)))
        bag.close()
        return folder

    return write


def test_simulated_participants_follow_the_seed_and_not_the_jobs(evaluate):
    first = evaluate("--participants", 2, "--jobs", 1, "--json")
    assert all(first[name].keys() >= METRICS for name in ("automaton", "factored", "rules"))
    assert not any(key.startswith("S") for key in first["rules"])
    assert evaluate("--participants", 2, "--jobs", 2, "--json") == first
    assert evaluate("--participants", 2, "--jobs", 1, "--json", "--seed", 1) != first


def test_a_flawless_recogniser_leaves_the_automaton_nothing_to_ask(evaluate):
    flawless = DATA / "study-v1" / "recogniser.yaml"
    result = evaluate("--participants", 1, "--recogniser", flawless, "--json")["automaton"]
    assert [result[key] for key in ("O1", "O2", "wrong_moves", "completed")] == [0, 0, 0, 1]


def test_recordings_are_paired_by_participant_with_their_ratings(evaluate, record, tmp_path):
    for participant, tries, rating in ("P1", 3, 1), ("P2", 5, 2), ("P3", 4, 3):
        record(participant, 1, tries, rating)
        record(participant.lower(), 2, 1, 5)
    result = evaluate(tmp_path, "--json")
    expected = {"O1": 3, "O3": 3, "O9": 6, "S1": 2, "completed": 1, "wrong_moves": None}
    assert result["automaton"].items() >= expected.items()
    assert (result["rules"]["S1"], result["expectations"], result["warnings"]) == (5, {"S1": 2}, [])
    assert result["tests"]["O1"]["automaton vs rules"] == pytest.approx(1 - (27 / 29) ** 0.5)
    text = evaluate(tmp_path, "--plots", tmp_path / ".plots")
    assert "no wrong moves" in text
    assert len(list((tmp_path / ".plots").glob("*.png"))) == 2


def test_whatever_cannot_be_used_is_named(evaluate, record, tmp_path):
    rated, unrated = record("P1", 1, 2, rating=4), record("P1", 1, 9)
    cut_short, silent = record("P2", 2, 1), record("P3", 1, 0)
    (tmp_path / "notes.txt").write_text("no bag")
    result = evaluate(tmp_path, "--json")
    assert (result["automaton"]["O7"], result["participants"]) == (2, 2)
    told = "\n".join(result["warnings"])
    assert f"{unrated}: left out, as P1 met automaton in {rated} too" in told
    assert f"{cut_short}: it has no ratings" in told
    assert f"{silent}: left out, as the user said nothing" in told
    assert "notes.txt: left out" in told
    assert "P1 has no dialogue under rules" in told


def test_the_two_bags_of_a_restarted_manager_are_one_dialogue(evaluate, record, tmp_path):
    record("P1", 1, 2, run="same")
    record("P1", 1, 4, rating=3, run="same")
    result = evaluate(tmp_path, "--json")["automaton"]
    assert (result["dialogues"], result["O7"], result["S1"]) == (1, 4, 3)


def test_simulated_runs_with_goals_are_a_condition_of_their_own(evaluate, record, tmp_path):
    record("P1", 1, 5, simulated_user={})
    record("P1", 1, 2, simulated_user={"goals": True})
    result = evaluate(tmp_path, "--json")
    assert (result["rules"]["O7"], result["goals"]["O7"], result["warnings"]) == (5, 2, [])


@pytest.mark.parametrize(("final", "done"), [("do(move(left))", 1), ("Finish", 0), (None, None)])
def test_a_task_off_the_table_is_judged_by_its_briefing(evaluate, record, tmp_path, final, done):
    record("P1", 1, 2, terminal={"on_table": False, "final_action": final})
    result = evaluate(tmp_path, "--json")["automaton"]
    assert (result["completed"], result["wall_hits"]) == (done, None)


def test_what_is_no_study_is_refused(evaluate, tmp_path):
    assert "holds no recording" in evaluate(tmp_path, status=1)
    assert "No such file" in evaluate(tmp_path / "absent", status=1)
    assert "--domain has no use" in evaluate(tmp_path, "--domain", "nao", status=1)
