"""Pools the assignments to one variable, and says what value they give it (eq. 4)."""

import sys
from collections.abc import Iterable
from typing import NamedTuple

from dialogue_manager.rules.effects import Assignment
from dialogue_manager.rules.values import NONE, Kind, Value, set_of


class Tally(NamedTuple):
    """All that matters of the assignments so far. Their order does not."""

    priority: int = sys.maxsize
    votes: tuple[tuple[Value, int], ...] = ()
    banned: frozenset[object] = frozenset()
    builds_set: bool = False
    has_exclusive: bool = False

    def plus(self, assignments: Iterable[Assignment]) -> "Tally":
        priority, _, banned, builds_set, has_exclusive = self
        votes = dict(self.votes)
        for _, value, negated, exclusive, strength in assignments:
            if strength < priority:
                priority, votes = strength, {}
            builds_set |= not exclusive
            if negated:
                banned |= {value.key}
            elif value is not NONE:
                has_exclusive |= exclusive and (value.kind is Kind.STRING or value.length > 0)
                if strength == priority:
                    votes[value] = votes.get(value, 0) + 1
        ordered = sorted(votes.items(), key=lambda vote: vote[0].text)
        return Tally(priority, tuple(ordered), banned, builds_set, has_exclusive)

    def uncounted(self) -> "Tally":
        """Forget how often each value was assigned, which makes no difference to a set."""
        return self._replace(votes=tuple((value, 1) for value, _ in self.votes))

    def outcomes(self) -> list[tuple[Value, float]]:
        """Return the variable's distribution."""
        votes = [
            (self._allowed(value), n) for value, n in self.votes if value.key not in self.banned
        ]
        if self.builds_set and not self.has_exclusive:
            return [(set_of(value for value, _ in votes), 1.0)]
        total = sum(count for _, count in votes)
        return [(value, count / total) for value, count in votes] or [(NONE, 1.0)]

    def _allowed(self, value: Value) -> Value:
        if value.kind is not Kind.SET or not self.banned:
            return value
        return set_of(member for member in value.items if member.key not in self.banned)
