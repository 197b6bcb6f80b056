"""What `doctor` finds."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from dialogue_manager.errors import DialogueError


class Finding(NamedTuple):
    """The state of one thing, and how to mend it unless it is ok."""

    check: str
    status: Literal["ok", "warning", "failure"]
    detail: str
    remedy: str | None = None

    def __str__(self) -> str:
        line = f"{self.status:8}{self.check}: {self.detail}"
        return f"{line}\n{'':8}-> {self.remedy}" if self.remedy else line


def examine(check: str, test: Callable[[], str], remedy: str, *, vital: bool = True) -> Finding:
    """Run a test, which describes what it found or else raises."""
    try:
        return Finding(check, "ok", test())
    except (DialogueError, ImportError, OSError) as error:
        return Finding(check, "failure" if vital else "warning", str(error), remedy)
