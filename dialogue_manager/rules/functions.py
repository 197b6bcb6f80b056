"""Python functions that a program lends to a domain."""

from collections.abc import Callable, Sequence

from dialogue_manager.errors import DialogueError
from dialogue_manager.rules.values import Value, from_python

# Takes each argument as text; returns text, a number, a boolean, a list, a set or None.
Function = Callable[..., object]


class FunctionError(DialogueError):
    """A registered function raised an exception."""


def call(function: Function, arguments: Sequence[str]) -> Value:
    """Call a registered function."""
    try:
        return from_python(function(*arguments))
    except Exception as error:
        name = getattr(function, "__name__", "a function")
        raise FunctionError(f"{name}({', '.join(arguments)}) raised {error!r}") from error
