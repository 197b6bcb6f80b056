"""The errors that a user can cause, each with a message fit to show them."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Location(NamedTuple):
    """A line of a file."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class DialogueError(Exception):
    """Base of every error whose cause is the user's input rather than a bug."""


class DomainError(DialogueError):
    """A domain file cannot be used."""

    def __init__(self, location: Location, problem: str) -> None:
        super().__init__(location, problem)
        self.location = location
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.location}: {self.problem}"


class InputError(DialogueError, ValueError):
    """An observation, message, setting or other input is malformed."""


class LimitError(DialogueError):
    """The work asked for is past a stated limit."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return the end of an error message: the nearest choice, or else all of them."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(word.lower(), by_lower_case, n=1)
    if nearest:
        return f"; did you mean '{by_lower_case[nearest[0]]}'?"
    return f"; expected one of: {', '.join(by_lower_case.values())}" if by_lower_case else ""
