"""Lets an action go on only while everything that could stop it is alive."""

from collections.abc import Callable, Mapping
from threading import Event

from nao_bridge.robot.link import CancelledError, RobotError


class InterruptedActionError(RobotError):
    """An action must not go on, since it is stale or a node is missing."""


class Permit:
    """One action's permit, asked for before each of its parts."""

    def __init__(
        self,
        call_roll: Callable[[Event], Mapping[str, str | None]],
        cancel: Event,
        lateness: Callable[[], float],
    ) -> None:
        self._call_roll = call_roll
        self._cancel = cancel
        self._lateness = lateness
        self._lives: Mapping[str, str | None] | None = None

    def __call__(self) -> None:
        lives = self._call_roll(self._cancel)
        if self._cancel.is_set():
            raise CancelledError
        for node, life in lives.items():
            if life is None:
                raise InterruptedActionError(f"the {node} node does not answer")
            if self._lives and self._lives[node] != life:
                raise InterruptedActionError(f"the {node} node was restarted")
        if self._lives is None and (late := self._lateness()) > 0:
            raise InterruptedActionError(f"it expired {late:.1f} s before it could begin")
        self._lives = lives
