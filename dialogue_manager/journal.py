"""What a node writes down so that, if it is killed, its successor can go on."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import TypeVar

import msgspec

T = TypeVar("T")


class Journal:
    """A private file of JSON lines. With no `key`, it keeps nothing."""

    def __init__(self, key: str | None, node: str, warn: Callable[[str], object] = print) -> None:
        self._path = Path(tempfile.gettempdir()) / f"nao_dialogue-{key}-{node}" if key else None
        self._lock = RLock()
        self._warn = warn

    def read(self, shape: type[T]) -> list[T]:
        """Return the entries, without one that was cut off."""
        if not (self._path and self._path.exists()):
            return []
        *lines, cut_off = self._path.read_bytes().split(b"\n")
        os.truncate(self._path, self._path.stat().st_size - len(cut_off))
        return [msgspec.json.decode(line, type=shape) for line in lines]

    def append(self, entry: object) -> None:
        self._write(entry, replace=False)

    def replace(self, entry: object) -> None:
        """Make this the only entry, in one step."""
        self._write(entry, replace=True)

    def discard(self) -> None:
        with self._lock:
            if self._path:
                for path in self._path, self._path.with_suffix(".new"):
                    with suppress(OSError):
                        path.unlink()
            self._path = None

    def _write(self, entry: object, *, replace: bool) -> None:
        with self._lock:
            if not (path := self._path):
                return
            target = path.with_suffix(".new") if replace else path
            try:
                with open(target, "wb" if replace else "ab", opener=_private) as file:
                    file.write(msgspec.json.encode(entry) + b"\n")
                target.replace(path)
            except OSError as error:
                # No journal is better than one that is out of date.
                self.discard()
                self._warn(f"{path}: {error.strerror}; this node could not go on after a restart")


def _private(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NOFOLLOW, 0o600)
