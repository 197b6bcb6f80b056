"""The recordings that the page may open."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

MAX_LISTED = 500


class Shelf(NamedTuple):
    """A folder of recordings, and the running domain, against which they can be replayed."""

    folder: Path
    domain: str
    parameters: str | None = None

    def names(self) -> list[str]:
        """Return the bags in the folder, newest first. A page can name no other path."""
        dated: dict[str, float] = {}
        for pattern in ("*/*.mcap*", "*/*.db3*", "*.mcap", "*.db3"):
            for file in self.folder.glob(pattern):
                with suppress(OSError):
                    dated[file.relative_to(self.folder).parts[0]] = file.stat().st_mtime
        return sorted(dated, key=dated.__getitem__, reverse=True)[:MAX_LISTED]
