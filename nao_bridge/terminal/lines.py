"""Typed lines and scripts, and when each is said."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Lock
from typing import TextIO

from dialogue_manager.authoring.nbest import parse_nbest
from dialogue_manager.errors import DialogueError, InputError, LimitError
from dialogue_manager.files import read_text
from dialogue_manager.messages import UTTERANCE, Observation, checked
from dialogue_manager.turn import Distribution

MAX_LINE_CHARACTERS = 2000
MAX_WAITING_LINES = 10_000


def parse_line(line: str) -> Distribution | None:
    """Return a line's N-best list, or None for a blank line or a comment."""
    if len(line) > MAX_LINE_CHARACTERS:
        raise LimitError(f"the line is longer than {MAX_LINE_CHARACTERS:,} characters")
    if not line.strip() or line.lstrip().startswith("#"):
        return None
    nbest = parse_nbest(line)
    checked(Observation({UTTERANCE: nbest}))
    return nbest


def read_script(path: Path) -> list[Distribution]:
    """Return all of a script's utterances, so that a bad line is found before the robot moves."""
    utterances = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if nbest := parse_line(line):
                utterances.append(nbest)
        except DialogueError as error:  # noqa: PERF203
            raise InputError(f"{path}:{number}: {error}") from None
    if not utterances:
        raise InputError(f"{path}: the script has no utterance")
    return utterances


def bounded_lines(stream: TextIO) -> Iterator[str]:
    """Yield a stream's lines, each cut just past the limit, so that memory stays bounded."""
    while line := stream.readline(MAX_LINE_CHARACTERS + 1):
        yield line.removesuffix("\n")
        rest = line
        while len(rest) > MAX_LINE_CHARACTERS and not rest.endswith("\n"):
            rest = stream.readline(MAX_LINE_CHARACTERS + 1)


class LineQueue:
    """Utterances that wait until the robot is idle, unless they interrupt it."""

    def __init__(self, interrupting_words: Iterable[str]) -> None:
        self._words = {word.casefold() for word in interrupting_words}
        self._waiting: deque[Distribution] = deque()
        self._urgent = False
        self._lock = Lock()

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, nbest: Distribution, *, robot_at_work: bool = False) -> int:
        """Queue an utterance, from any thread, and return how many earlier ones it cancels."""
        with self._lock:
            cancelled = 0
            if robot_at_work and self.interrupts(nbest):
                cancelled, self._urgent = len(self._waiting), True
                self._waiting.clear()
            if len(self._waiting) >= MAX_WAITING_LINES:
                raise LimitError(f"more than {MAX_WAITING_LINES:,} lines are waiting to be said")
            self._waiting.append(nbest)
            return cancelled

    def cancel(self) -> int:
        """Drop all that waits, and return how many utterances that was."""
        with self._lock:
            cancelled, self._urgent = len(self._waiting), False
            self._waiting.clear()
            return cancelled

    def take(self, *, idle: bool, moving: bool) -> Distribution | None:
        """Return the utterance to say now, if there is one."""
        with self._lock:
            if not self._waiting:
                return None
            if not (idle or self._urgent or (moving and self.interrupts(self._waiting[0]))):
                return None
            self._urgent = False
            return self._waiting.popleft()

    def interrupts(self, nbest: Distribution) -> bool:
        words = re.findall(r"\w+(?:'t)?", " ".join(nbest).casefold())
        return not self._words.isdisjoint(words)
