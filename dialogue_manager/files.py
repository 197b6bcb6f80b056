"""Reads the text and YAML files that people write."""

from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

from dialogue_manager.errors import InputError

MAX_FILE_BYTES = 1_000_000

T = TypeVar("T")


def read_text(path: Path) -> str:
    """Return a UTF-8 file's text, whatever its line ends and with no byte-order mark."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path}: the file is larger than {MAX_FILE_BYTES:,} bytes")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from None


def read_yaml(path: Path, shape: type[T]) -> T:
    """Return a YAML file's content, checked against a type."""
    try:
        return msgspec.convert(yaml.safe_load(read_text(path)), shape, strict=False)
    except (yaml.YAMLError, msgspec.ValidationError, RecursionError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from None
