"""Has the system take acts that a recording or a wizard chose, in place of its own."""

from collections.abc import Sequence

import numpy as np

from dialogue_manager.planning import Choice
from dialogue_manager.rules.domain import Settings
from dialogue_manager.rules.values import NONE, Value, verbatim
from dialogue_manager.turn import Act


class ImposedActs:
    """The acts of one turn. Decisions that set neither action nor wording stay with the rules."""

    def __init__(self, acts: Sequence[Act], settings: Settings) -> None:
        self._given = [act for act in acts if act.action or act.wording]
        self._waiting = list(self._given)
        self._action, self._wording = settings.action, settings.system
        self._unworded: Act | None = None
        self._noted = 0
        self._expected = 0

    def wording_due(self, taken: Sequence[Act]) -> str | None:
        """Return the given wording of the last action taken, if it has none yet."""
        if not 0 < len(taken) <= len(self._given) or taken[-1].wording:
            return None
        given = self._given[len(taken) - 1]
        return given.wording if given.gist == taken[-1].gist else None

    def note(self, taken: Sequence[Act]) -> None:
        """Tick off acts that came about with no decision, as a probability rule's do."""
        for act in taken[self._noted :]:
            if self._expected:
                self._expected -= 1
            elif self._waiting and self._waiting[0].gist == act.gist:
                self._unworded = self._waiting.pop(0)
        self._noted = len(taken)
        if taken and taken[-1].wording and not self._expected:
            self._unworded = None

    def overrule(self, choice: Choice) -> tuple[Choice, dict[str, Value]]:
        """Return the best candidate that has the act that is due, or else that act alone."""
        actions = choice.actions
        own = actions.action(choice.chosen)
        wanted = self._wanted(own)
        if all(own.get(name, NONE).key == value.key for name, value in wanted.items()):
            return choice, own
        if any(value is not NONE for value in wanted.values()):
            for index in np.argsort(-choice.totals, kind="stable").tolist():
                values = actions.action(index)
                if all(values.get(name, NONE).key == value.key for name, value in wanted.items()):
                    return choice._replace(chosen=index), values
        return choice._replace(chosen=0), actions.action(0) | wanted

    def next_unoffered(self) -> dict[str, Value]:
        """Return the next wording or act, now that no decision is left to take it."""
        act, self._unworded = self._unworded, None
        if act and act.wording:
            return {self._wording: verbatim(act.wording)}
        return self._take() if self._waiting else {}

    def _wanted(self, offered: dict[str, Value]) -> dict[str, Value]:
        due = self._waiting[0] if self._waiting else None
        if self._action in offered:
            return self._take() if due and due.action else {self._action: NONE}
        if self._wording not in offered:
            return {}
        if act := self._unworded:
            self._unworded = None
            return {self._wording: verbatim(act.wording)} if act.wording else {}
        return self._take() if due and not due.action else {self._wording: NONE}

    def _take(self) -> dict[str, Value]:
        act = self._waiting.pop(0)
        self._expected += 1
        self._unworded = act if act.action else None
        return {
            self._action if act.action else self._wording: verbatim(act.action or act.wording or "")
        }
