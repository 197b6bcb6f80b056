"""Figures that need no display."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from dialogue_manager.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@contextmanager
def figure(path: Path, width: float = 7.0, height: float = 4.5) -> Iterator["Figure"]:
    """Yield an empty figure, in inches, and then save it in the format that its suffix names."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # Labels come from users' files, in which a dollar sign is no formula.
    with rc_context({"text.parse_math": False}):
        drawing = Figure((width, height), layout="constrained")
        yield drawing
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            drawing.savefig(path, dpi=120)
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None
