"""Turns a replay into a timed stream of messages that no robot will obey."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

import msgspec

from dialogue_manager.messages import BELIEF, encode
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.cdr import pack_text
from dialogue_manager.recording.dialogue import Dialogue, Step, messages_of
from dialogue_manager.recording.replay import CANDIDATES, Replay
from dialogue_manager.stages import belief_of

MIN_RATE, MAX_RATE = 0.01, 1e6
TICK_SECONDS = 0.02


class Cue(NamedTuple):
    """A serialised message, and its time in the recording, in seconds."""

    time: float
    topic: str
    data: bytes


def cues(
    bag: Bag, dialogue: Dialogue, replay: Replay, shown: dict[str, str], run: str
) -> Iterator[Cue]:
    """Yield the dialogue with the manager's new beliefs, and the topics in `shown` by new names.

    Each message of the dialogue names `run`, which is no live graph's, and each action has expired.
    """
    others = (
        Cue(entry.nanoseconds / 1e9, shown[entry.topic], entry.data) for entry in bag.entries(shown)
    )
    ids = count(1)
    events: Iterable[Step | Cue] = heapq.merge(dialogue.steps, others, key=lambda each: each.time)
    for event in events:
        if isinstance(event, Cue):
            yield event
            continue
        replay.take(event)
        belief = belief_of(replay.explain(), event.observation, CANDIDATES)
        for topic, message in (*messages_of(event, ids), (BELIEF, belief)):
            text = encode(msgspec.structs.replace(message, run=run))
            yield Cue(event.time, topic, pack_text(text))


def paced(
    stream: Iterable[Cue], rate: float, clock: Callable[[], float], wait: Callable[[float], bool]
) -> Iterator[Cue | float]:
    """Yield each cue when it is due, and between them the recording's time, which never goes back.

    `wait` sleeps for some seconds, and returns true to end the stream.
    """
    began: tuple[float, float] | None = None
    told = -1.0
    for cue in stream:
        start, origin = began = began or (clock(), cue.time)
        while True:
            now = min(cue.time, origin + (clock() - start) * rate)
            if now > told:
                yield (told := now)
            if wait(min(TICK_SECONDS, (cue.time - now) / rate)):
                return
            if now == cue.time:
                break
        yield cue
