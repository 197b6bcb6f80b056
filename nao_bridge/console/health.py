"""Each node's health, from its answers to the roll call and from its diagnostics."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

Level = Literal["ok", "warning", "error"]

LEVELS: tuple[Level, ...] = ("ok", "warning", "error")
SILENT_SECONDS = 3.0


class NodeHealth(Struct, frozen=True):
    """One line of the page's list."""

    name: str
    level: Level
    text: str


class HealthBoard:
    """A node is well if it answers, and none of its parts says otherwise."""

    def __init__(self, nodes: Iterable[str], clock: Callable[[], float]) -> None:
        self._clock = clock
        self._asked: dict[str, float | None] = dict.fromkeys(nodes)
        self._parts: dict[str, dict[str, tuple[int, str]]] = {name: {} for name in self._asked}

    def note_call(self) -> None:
        now = self._clock()
        self._asked = {name: now if at is None else at for name, at in self._asked.items()}

    def note_answer(self, node: str) -> None:
        if node in self._asked:
            self._asked[node] = None

    def note_part(self, node: str, part: str, level: int, message: str) -> None:
        if node in self._parts:
            self._parts[node][part] = (min(level, len(LEVELS) - 1), f"{part}: {message}")

    def view(self) -> list[NodeHealth]:
        return [self._health(name, asked) for name, asked in self._asked.items()]

    def _health(self, name: str, asked: float | None) -> NodeHealth:
        if asked is not None and self._clock() - asked > SILENT_SECONDS:
            return NodeHealth(name, "error", "does not answer")
        parts = self._parts[name].values()
        worst = max((level for level, _ in parts), default=0)
        text = "; ".join(text for level, text in parts if level == worst)
        return NodeHealth(name, LEVELS[worst], text or "running")
