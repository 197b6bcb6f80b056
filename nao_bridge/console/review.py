"""Replays a bag for the page: `python -m nao_bridge.console.review BAG [DOMAIN [FILE]]`."""

import heapq
import os
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec.structs import replace

from dialogue_manager.errors import DialogueError, LimitError
from dialogue_manager.messages import Belief, Outline
from dialogue_manager.outline import files_of, outline
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.dialogue import (
    Dialogue,
    Step,
    decoded,
    namespace_of,
    read_dialogue,
)
from dialogue_manager.recording.replay import Replay
from dialogue_manager.recording.storage import Entry
from dialogue_manager.stages import belief_of
from nao_bridge.console.story import Event, NoteEvent, Story
from nao_bridge.study.baseline_system import recorded_chooser
from nao_bridge.table import Table, WorldState, read_table
from nao_bridge.topics import OUTLOOK, WORLD, Outlook

CANDIDATES = 50
MAX_TURNS = 5000


def review(
    path: Path, domain: str | None = None, parameters: str | None = None
) -> dict[str, object]:
    """Return a recording's table, and its events as the live console would have sent them."""
    events: list[Event] = []
    with closing(Bag(path)) as bag:
        dialogue = read_dialogue(bag)
        if len(dialogue.steps) > MAX_TURNS:
            raise LimitError(f"{path.name} has over {MAX_TURNS:,} turns; use nao-dialogue replay")
        replay = Replay(dialogue, domain, parameters, recorded_chooser(dialogue.setup))
        story = Story(events.append)
        described, known = None, None
        for item in _in_order(bag, dialogue):
            if isinstance(item, Step):
                before = len(replay.report.differences)
                replay.take(item)
                if described is None or replay.domain is not known:
                    known, described = replay.domain, _outline(replay)
                    story.note_outline(described)
                differences = replay.report.differences[before:]
                replayed = differences[0].replayed if differences else None
                story.note_turn(_belief(replay, item, described), item.time, replayed)
            elif item.topic.endswith(WORLD):
                story.note_world(decoded(item, WorldState))
            else:
                story.note_outlook(decoded(item, Outlook))
    warnings = replay.report.warnings
    table = _table(dialogue, warnings)
    for survey in dialogue.surveys:
        ratings = ", ".join(f"{name}={rating}" for name, rating in survey.ratings.items())
        events.append(NoteEvent(f"{survey.participant}'s {survey.kind}: {ratings}"))
    return {"table": table, "events": [*map(NoteEvent, warnings), *events]}


def _in_order(bag: Bag, dialogue: Dialogue) -> Iterable[Step | Entry]:
    prefix = namespace_of(bag)
    views = bag.entries({f"{prefix}{topic}" for topic in (WORLD, OUTLOOK)} & bag.topics.keys())

    def time(item: Step | Entry) -> float:
        return item.time if isinstance(item, Step) else item.nanoseconds / 1e9

    streams: tuple[Iterable[Step | Entry], ...] = (views, dialogue.steps)
    return heapq.merge(*streams, key=time)


def _outline(replay: Replay) -> Outline:
    files = replay.setup.files if replay.setup else files_of(replay.domain)
    return outline(replay.chooser.part(replay.domain), files)


def _belief(replay: Replay, step: Step, described: Outline) -> Belief:
    belief = belief_of(replay.explain(), step.observation, CANDIDATES)
    return replace(belief, turn=step.number, acts=step.acts or (), revision=described.revision)


def _table(dialogue: Dialogue, warnings: list[str]) -> Table:
    name = dialogue.setup and dialogue.setup.settings.get("motion", {}).get("table")
    try:
        return read_table(str(name) if name else None)
    except DialogueError as error:
        warnings.append(f"the shipped table is shown in place of the run's own: {error}")
        return read_table()


if __name__ == "__main__":
    os.nice(10)  # a robot may be at work
    try:
        sys.stdout.buffer.write(msgspec.json.encode(review(Path(sys.argv[1]), *sys.argv[2:4])))
    except DialogueError as problem:
        sys.exit(str(problem))
