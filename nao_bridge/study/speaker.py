"""The voice of a simulated user who speaks aloud."""

from collections.abc import Callable

CHARACTERS_A_SECOND = 12
PATIENCE = 1.5
"""The seconds that the user waits for a reaction after their last word."""


class Speaker:
    """Hands words to whatever voices them, and knows how long that takes."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send
        self._silent_until = 0.0

    def is_ready(self, time: float) -> bool:
        return time >= self._silent_until

    def say(self, words: str | None, time: float) -> None:
        if words:
            self._silent_until = time + len(words) / CHARACTERS_A_SECOND + PATIENCE
            self._send(words)
