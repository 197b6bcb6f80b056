"""Reads logs of real dialogues, and files that list kinds of user."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.files import read_text
from dialogue_manager.referring.simulation import Exchange, Session
from dialogue_manager.referring.task import MAX_KINDS, Knowledge, Task

MAX_LOG_BYTES = 20_000_000


class _Instruction(Struct, forbid_unknown_fields=True):
    words: Annotated[int, Meta(ge=0, le=10_000)]
    jargon: list[str] = []
    described: list[str] = []
    asked: list[str] = []
    complained: list[str] = []
    attempts: Annotated[int, Meta(ge=1, le=1000)] = 1


class _Dialogue(Struct, forbid_unknown_fields=True):
    version: Literal[1]
    knew: list[str]
    knows: list[str]
    seconds: Annotated[float, Meta(gt=0, le=1e6)]
    instructions: Annotated[list[_Instruction], Meta(min_length=1, max_length=10_000)]


def read_logs(path: Path, task: Task) -> list[Session]:
    """Read a file of JSON Lines, a dialogue to a line."""
    sessions = []
    for number, line in enumerate(read_text(path, MAX_LOG_BYTES).split("\n"), 1):
        if not line.strip():
            continue
        try:
            logged = msgspec.json.decode(line, type=_Dialogue, strict=False)
            exchanges = [_exchange(each, task) for each in logged.instructions]
            before, after = task.knowledge(logged.knew), task.knowledge(logged.knows)
        except (msgspec.DecodeError, RecursionError, InputError) as error:
            raise InputError(f"{path}:{number}: {error}") from None
        sessions.append(Session(before, after, exchanges, logged.seconds))
    if not sessions:
        raise InputError(f"{path}: the log holds no dialogue")
    return sessions


def _exchange(logged: _Instruction, task: Task) -> Exchange:
    lists = logged.jargon, logged.described, logged.asked, logged.complained
    jargon, described, asked, complained = map(task.knowledge, lists)
    for places, problem in (
        (jargon & described, "is both jargon and described in one instruction"),
        (asked - jargon - described, "is asked about in an instruction that does not name it"),
        (complained - described, "is complained of in an instruction that does not describe it"),
    ):
        if places:
            raise InputError(f"{task.names[min(places)]} {problem}")
    return Exchange(
        sorted(jargon),
        sorted(described),
        sorted(asked),
        sorted(complained),
        logged.words,
        logged.attempts,
    )


def read_users(path: Path, task: Task) -> dict[str, Knowledge]:
    """Read a JSON object that gives each kind of user the entities whose jargon they know."""
    text = read_text(path)
    try:
        listed = msgspec.convert(json.loads(text, object_pairs_hook=_once), dict[str, list[str]])
        if not 0 < len(listed) <= MAX_KINDS:
            raise InputError(f"it must list 1 to {MAX_KINDS} kinds of user")
        return {name: task.knowledge(known) for name, known in listed.items()}
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: this is not JSON: {error.msg}") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: {error}") from None


def _once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    spellings = set()
    for name, value in pairs:
        if _key(name) in spellings:
            raise InputError(f"{name!r:.80} is listed twice")
        spellings.add(_key(name))
        found[name.strip()] = value
    return found


def _key(name: str) -> str:
    return name.strip().casefold()


def with_users(task: Task, users: dict[str, Knowledge], training: Sequence[str] = ()) -> Task:
    """Return a task with other users. Those named by `training`, or else as before, train it."""
    names = {_key(name): name for name in users}
    for name in training:
        if _key(name) not in names:
            raise InputError(f"there is no user '{name}' to train on{suggestion(name, users)}")
    wanted = dict.fromkeys(map(_key, training or task.training))
    chosen = {names[key]: users[names[key]] for key in wanted if key in names}
    return replace(task, users=users, training=chosen)
