import shutil
from pathlib import Path

from dialogue_manager.learning.posterior import Posterior, write_posterior
from dialogue_manager.resources import share
from dialogue_manager.rules.priors import Gaussian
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


def test_the_running_parameters_count_as_the_running_domain_does(tmp_path):
    fearful = Posterior({"theta_wrong_move": Gaussian((1e6,), (1.0,), is_vector=False)})
    write_posterior(fearful, file := tmp_path / "p.json")

    def differing(*parameters):
        events = review(RECORDING, "nao", *parameters)["events"]
        return sum(turn.replayed is not None for turn in turns(events))

    assert differing(str(file)) > differing()
