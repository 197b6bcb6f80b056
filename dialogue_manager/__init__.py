"""A dialogue manager built on probabilistic rules (Lison 2015)."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dialogue_manager.system import DialogueSystem

__all__ = ["DialogueSystem"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that nodes and commands without an engine do not load NumPy.
    if name == "DialogueSystem":
        from dialogue_manager.system import DialogueSystem

        return DialogueSystem
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
