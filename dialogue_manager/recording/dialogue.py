"""The dialogue in a bag: each observation that the manager took, and what it then did."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from dialogue_manager.errors import InputError
from dialogue_manager.messages import (
    ACTION,
    BELIEF,
    FORMATS,
    SETUP,
    STATE,
    SURVEY,
    TURN,
    Action,
    Message,
    Observation,
    Setup,
    Survey,
    TurnRecord,
    encode,
)
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.cdr import STRING, pack_text, unpack_text
from dialogue_manager.recording.storage import Entry
from dialogue_manager.recording.writer import BagWriter
from dialogue_manager.turn import Act

VERSION = 1
_DIALOGUE_TOPICS = (TURN, STATE, ACTION, BELIEF, SETUP, SURVEY)

T = TypeVar("T")


class Step(NamedTuple):
    """A turn, at a time in seconds. `acts` is None if the bag does not say what the system did.

    Turn 0 is the opening, and has no observation. `line` is its place in a text file, if any.
    """

    number: int
    time: float
    observation: Observation | None
    acts: tuple[Act, ...] | None
    line: int = 0


@dataclass
class Dialogue:
    """One run's turns, in the order that the manager took them."""

    steps: list[Step]
    setup: Setup | None = None
    warnings: list[str] = field(default_factory=list)
    reloads: list[Setup] = field(default_factory=list)
    surveys: list[Survey] = field(default_factory=list)


class _Envelope(Struct):
    version: int = VERSION


def namespace_of(bag: Bag, wanted: str | None = None) -> str | None:
    """Return the prefix of the bag's dialogue topics, such as `/` or `/sim2/`, if it has any."""
    found = sorted(
        {
            topic.name.removesuffix(name)
            for topic in bag.topics.values()
            for name in (TURN, STATE, BELIEF)
            if topic.messages and topic.kind == STRING and f"/{topic.name}".endswith(f"/{name}")
        }
    )
    if wanted is not None:
        return next((each for each in found if each.strip("/") == wanted.strip("/")), None)
    if len(found) > 1:
        raise bag.error(f"it has dialogues in {' and '.join(found)}; choose with --namespace")
    return found[0] if found else None


def read_dialogue(bag: Bag, namespace: str | None = None) -> Dialogue:
    """Return a bag's dialogue, or raise an error that says why it has none."""
    if (prefix := namespace_of(bag, namespace)) is None:
        total = sum(topic.messages for topic in bag.topics.values())
        where = f" under {namespace}" if namespace else ""
        raise bag.error(
            f"none of its {total} messages is on {STATE} or {TURN}{where}{_hint(bag)}"
            if total
            else "the bag is empty: it has 0 messages"
        )
    present = {
        prefix + name: name
        for name in _DIALOGUE_TOPICS
        if (topic := bag.topics.get(prefix + name)) and topic.messages and topic.kind == STRING
    }
    if prefix + TURN in present:
        present = {full: name for full, name in present.items() if name in (TURN, SETUP, SURVEY)}
    warnings = list(bag.warnings)
    found: dict[str, list[tuple[float, Any]]] = {name: [] for name in _DIALOGUE_TOPICS}
    for entry in bag.entries(present):
        name, time = present[entry.topic], entry.nanoseconds / 1e9
        try:
            found[name].append((time, decoded(entry, FORMATS[name])))
        except InputError as error:
            problem = f"the message on {entry.topic} at {time:.3f} s cannot be read: {error}"
            if name in (TURN, SETUP):
                raise bag.error(problem) from None
            warnings.append(problem)
    runs = {message.run for name in (TURN, SETUP, BELIEF) for _, message in found[name]}
    if len(runs) > 1:
        raise bag.error(f"it holds {len(runs)} runs of the manager; record one run a bag")
    steps = _recorded(found[TURN], warnings) if found[TURN] else _pieced_together(found, warnings)
    if not steps:
        raise bag.error(f"it holds no turn: {warnings[-1]}")
    setups, surveys = ([message for _, message in found[name]] for name in (SETUP, SURVEY))
    return Dialogue(steps, setups[0] if setups else None, warnings, setups[1:], surveys)


def _hint(bag: Bag) -> str:
    kinds = " ".join(topic.kind for topic in bag.topics.values() if topic.messages)
    ways = [way for kind, way in (("Audio", "sound"), ("Image", "images")) if kind in kinds]
    return f"; try replay {' '.join(f'--from-{way}' for way in ways)}" if ways else ""


def decoded(entry: Entry, shape: type[T]) -> T:
    """Return the JSON message in an entry."""
    text = unpack_text(entry.data)
    try:
        if (version := msgspec.json.decode(text, type=_Envelope).version) > VERSION:
            raise InputError(f"it is in format {version}, which needs a newer nao_dialogue")
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(str(error)) from None


def write_dialogue(dialogue: Dialogue, folder: Path, run: str) -> None:
    """Fill an empty folder with a recording of a dialogue."""
    bag = BagWriter(folder)
    for topic, time, message in _messages(dialogue):
        text = encode(msgspec.structs.replace(message, run=run))
        bag.write(topic, STRING, round(time * 1e9), pack_text(text))
    bag.close()


def _messages(dialogue: Dialogue) -> Iterator[tuple[str, float, Message]]:
    ids = count(1)
    if dialogue.setup:
        yield SETUP, dialogue.steps[0].time, dialogue.setup
    for step in dialogue.steps:
        for topic, message in messages_of(step, ids):
            yield topic, step.time, message


def messages_of(step: Step, action_ids: Iterator[int]) -> Iterator[tuple[str, Message]]:
    """Yield the messages of a turn, each with its topic. The actions have long expired."""
    cause, acts = step.observation, step.acts or ()
    if cause:
        yield STATE, cause
    for act in acts:
        yield ACTION, Action(next(action_ids), 0.0, act.action, act.wording, cause=cause)
    yield TURN, TurnRecord(step.number, cause, acts)


def _recorded(turns: Iterable[tuple[float, TurnRecord]], warnings: list[str]) -> list[Step]:
    steps = {turn.number: Step(turn.number, time, turn.cause, turn.acts) for time, turn in turns}
    if missing := max(steps) + 1 - len(steps):
        first = next(number for number in count() if number not in steps)
        warnings.append(f"turns are missing ({missing}, from turn {first}), so beliefs may differ")
    return [steps[number] for number in sorted(steps)]


def _pieced_together(found: dict[str, list[tuple[float, Any]]], warnings: list[str]) -> list[Step]:
    """Return the turns of a bag without `dialogue/turn`."""
    taken = [(time, belief.cause) for time, belief in found[BELIEF] if belief.cause]
    if not taken:
        taken = _without_relayed(found[STATE])
        if taken and found[ACTION]:
            warnings.append(f"without {TURN}, the order of observations is the bag's own")
    if not taken:
        return []
    if not found[ACTION]:
        return [Step(number, *each, None) for number, each in enumerate(taken, 1)]
    turns: list[tuple[float, Observation | None]] = [(taken[0][0], None), *taken]
    by_cause: dict[str, list[int]] = {}
    for number, (_, cause) in enumerate(turns):
        by_cause.setdefault(_identity(cause), []).append(number)
    acts: list[list[Act]] = [[] for _ in turns]
    for time, action in found[ACTION]:
        if numbers := by_cause.get(_identity(action.cause)):
            nearest = min((abs(turns[number][0] - time), number) for number in numbers)[1]
            acts[nearest].append(Act(action.action, action.wording))
        else:
            warnings.append(f"the bag lacks the observation behind {action}")
    return [Step(number, *turn, tuple(acts[number])) for number, turn in enumerate(turns)]


def _without_relayed(states: list[tuple[float, Observation]]) -> list[tuple[float, Observation]]:
    """Drop each utterance that the NLU sent on again with its act."""

    def origin(observation: Observation) -> str:
        words = observation.variables.get("u_u")
        return encode((observation.source, observation.seq, observation.stamp, words))

    relayed = {origin(each) for _, each in states if each.via}
    return [
        (time, each)
        for time, each in states
        if each.variables and (each.via or origin(each) not in relayed)
    ]


def _identity(cause: Observation | None) -> str:
    return encode(cause and msgspec.structs.replace(cause, run=None))
