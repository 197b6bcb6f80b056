"""Reads and writes the versioned YAML files that hold a study's numbers."""

from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

from dialogue_manager.errors import InputError
from dialogue_manager.files import read_yaml, write_text
from dialogue_manager.resources import share

VERSION = 1


class Stored(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What each file has. `source` says where its numbers come from."""

    version: int
    source: str = ""

    def __post_init__(self) -> None:
        if self.version != VERSION:
            raise InputError(f"it is in format {self.version}, and this release reads {VERSION}")


S = TypeVar("S", bound=Stored)


def read_stored(shape: type[S], path: str | Path | None, shipped: str) -> S:
    """Read a file, or with no path the one in `config/` that has the name `shipped`."""
    return read_yaml(Path(path) if path else share() / "config" / shipped, shape)


def write_stored(content: Stored, path: Path, comment: str) -> None:
    """Write a file that begins with a comment."""
    plain = msgspec.json.decode(msgspec.json.encode(content))
    ordered = {key: plain[key] for key in (*Stored.__struct_fields__, *plain)}
    text = yaml.safe_dump(ordered, sort_keys=False, default_flow_style=None, width=96)
    write_text(path, f"# {comment}\n{text}")
