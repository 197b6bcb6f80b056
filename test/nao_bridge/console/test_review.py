import shutil
from pathlib import Path

from dialogue_manager.resources import share
from nao_bridge.console.review import review
from nao_bridge.console.story import DomainEvent, TurnEvent

RECORDING = Path(__file__).parents[2] / "data" / "recording-v1"


def turns(events):
    return [event for event in events if isinstance(event, TurnEvent)]


def test_a_recording_shows_its_own_sources_and_the_table_of_each_turn():
    events = review(RECORDING)["events"]
    (outline,) = [event.outline for event in events if isinstance(event, DomainEvent)]
    cited = {
        part.reason.file
        for turn in turns(events)
        for decision in turn.belief.decisions
        for part in decision.candidates[0].contributions
    }
    assert {"utilities.xml"} <= cited <= outline.files.keys()
    assert all(turn.replayed is None for turn in turns(events))
    assert len({turn.world.robot for turn in turns(events) if turn.world}) > 1


def test_an_edited_domain_marks_just_the_turns_that_differ(tmp_path):
    domain = shutil.copytree(share() / "domains" / "nao", tmp_path / "nao")
    rules = domain / "utilities.xml"
    rules.write_text(rules.read_text().replace("Say(Greet)", "Say(Goodbye)"))
    marked = [turn for turn in turns(review(RECORDING, str(domain))["events"]) if turn.replayed]
    assert {(turn.belief.acts[0].action, turn.replayed[0].action) for turn in marked} == {
        ("Say(Greet)", "Say(Goodbye)")
    }
