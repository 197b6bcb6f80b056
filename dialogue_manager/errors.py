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


class UnregisteredFunctionError(DomainError):
    """A domain declares a function that the program has not lent it."""

    def __init__(self, location: Location, name: str) -> None:
        super().__init__(
            location,
            f"the function '{name}' is not registered; a domain file cannot name code, so pass it "
            f"as DialogueSystem.load(..., functions={{'{name}': your_function}})",
        )
        self.name = name


class InputError(DialogueError, ValueError):
    """An observation, message, setting or other input is malformed."""


class LimitError(DialogueError):
    """The work asked for is past a stated limit."""


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that a word may be a misspelling of."""
    by_lower_case = {choice.lower(): choice for choice in sorted(choices)}
    matches = get_close_matches(word.lower(), by_lower_case, n=1)
    return by_lower_case[matches[0]] if matches else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return the end of an error message: the nearest choice, or else all of them."""
    listed = list(choices)
    if close := nearest(word, listed):
        return f"; did you mean '{close}'?"
    return f"; expected one of: {', '.join(listed)}" if listed else ""


def printable(text: str) -> str:
    """Return anyone's text without the control characters that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
