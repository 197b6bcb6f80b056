"""Puts what is heard or seen afresh in the place of a dialogue's recorded observations."""

import math
from collections.abc import Iterable
from dataclasses import replace

import msgspec

from dialogue_manager.messages import UTTERANCE, Observation, Variables
from dialogue_manager.recording.dialogue import Dialogue, Step

# A live utterance reaches the manager after its end, and on a busy computer long after.
EARLIEST, LATEST = -1.0, 15.0

Timed = tuple[float, Variables]


def heard_again(dialogue: Dialogue, utterances: Iterable[Timed]) -> Dialogue:
    """Replace the recorded utterances by new ones, each given with the time of its end.

    A new one takes the turn of a recorded one soon after it, and so is compared with its acts: one
    with the same words or, failing that, one that came before the next new utterance.
    """
    steps, heard = list(dialogue.steps), list(utterances)
    unmatched = {
        index: _words(step.observation.variables)
        for index, step in enumerate(steps)
        if step.observation and UTTERANCE in step.observation.variables
    }
    extra = dict(enumerate(heard))
    following = [*(end for end, _ in heard[1:]), math.inf]
    for by_words in (True, False):
        for number, (end, variables) in list(extra.items()):
            near = [
                index
                for index, words in unmatched.items()
                if EARLIEST <= steps[index].time - end <= LATEST
                and (
                    words == _words(variables)
                    if by_words
                    else steps[index].time < following[number]
                )
            ]
            if near:
                steps[near[0]] = steps[near[0]]._replace(
                    observation=Observation(variables, "replay")
                )
                del unmatched[near[0]], extra[number]
    return _merged(dialogue, steps, set(unmatched), extra.values())


def _words(variables: Variables) -> str:
    said = variables[UTTERANCE]
    return said if isinstance(said, str) else max(said, key=said.__getitem__, default="")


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
