"""Puts what is heard or seen afresh in the place of a dialogue's recorded observations."""

from collections.abc import Iterable
from dataclasses import replace

import msgspec

from dialogue_manager.messages import UTTERANCE, Observation, Variables
from dialogue_manager.recording.dialogue import Dialogue, Step

# A live utterance reaches the manager after its end: the pause, then the recognition.
EARLIEST, LATEST = -1.0, 3.0

Timed = tuple[float, Variables]


def heard_again(dialogue: Dialogue, utterances: Iterable[Timed]) -> Dialogue:
    """Replace the recorded utterances by new ones, each given with the time of its end.

    A new one takes the turn of the recorded one that followed it, and so is compared with its acts.
    """
    steps = list(dialogue.steps)
    unmatched = [index for index, step in enumerate(steps) if _observes(step, UTTERANCE)]
    extra = []
    for end, variables in utterances:
        near = [index for index in unmatched if EARLIEST <= steps[index].time - end <= LATEST]
        if near:
            index = min(near, key=lambda index: (steps[index].time < end, steps[index].time))
            unmatched.remove(index)
            steps[index] = steps[index]._replace(observation=Observation(variables, "replay"))
        else:
            extra.append((end, variables))
    return _merged(dialogue, steps, set(unmatched), extra)


def seen_again(dialogue: Dialogue, variable: str, views: Iterable[Timed]) -> Dialogue:
    """Replace the recorded observations of a variable by new ones."""
    old = {index for index, step in enumerate(dialogue.steps) if _observes(step, variable)}
    return _merged(dialogue, dialogue.steps, old, views)


def _observes(step: Step, variable: str) -> bool:
    return step.observation is not None and variable in step.observation.variables


def _merged(
    dialogue: Dialogue, steps: list[Step], gone: set[int], new: Iterable[Timed]
) -> Dialogue:
    # Where an observation is gone, the acts that it caused still stand: the user answered them.
    kept = [
        step._replace(observation=None) if index in gone else step
        for index, step in enumerate(steps)
        if index not in gone or step.acts
    ]
    acts = () if any(step.acts is not None for step in steps) else None
    added = [Step(1, time, Observation(variables, "replay"), acts) for time, variables in new]
    opening = [step for step in kept if step.number == 0]
    turns = sorted((step for step in (*kept, *added) if step.number), key=lambda step: step.time)
    numbered = [step._replace(number=number) for number, step in enumerate(turns, 1)]

    def renumbered(old: int) -> int:
        return next(
            (new for new, step in enumerate(turns, 1) if step.number >= old), len(turns) + 1
        )

    reloads = [
        msgspec.structs.replace(setup, from_turn=renumbered(setup.from_turn))
        for setup in dialogue.reloads
    ]
    return replace(dialogue, steps=[*opening, *numbered], reloads=reloads)
