"""Keeps late, repeated and replayed actions away from a robot."""

from collections.abc import Callable

from dialogue_manager.errors import InputError
from dialogue_manager.messages import Action


class ActionGate:
    """Admits each action of one run once, until it expires."""

    def __init__(self, run: str | None, unix_time: Callable[[], float]) -> None:
        self._run = run
        self._unix_time = unix_time
        self._last_ids: dict[str, int] = {}

    def admit(self, action: Action) -> None:
        """Raise an error that says why, unless the action may be carried out."""
        if action.run != self._run:
            raise InputError(f"{action}, is not of this run, which is {self._run}")
        if action.id <= (last := self._last_ids.get(action.source, 0)):
            raise InputError(f"{action}, is a repeat: {action.source} has reached action {last}")
        self._last_ids[action.source] = action.id
        if (late := self._unix_time() - action.expires) > 0:
            raise InputError(f"{action}, expired {late:.1f} s ago")
