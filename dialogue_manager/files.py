"""Reads the text and YAML files that people write, and writes files whole."""

import os
from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

from dialogue_manager.errors import InputError, Location

MAX_FILE_BYTES = 1_000_000

T = TypeVar("T")


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """Return a UTF-8 file's text, whatever its line ends and with no byte-order mark."""
    try:
        if path.stat().st_size > limit:
            raise InputError(f"{path}: the file is larger than {limit:,} bytes")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from None


def write_text(path: Path, text: str) -> None:
    """Write a file in one step, so that a crash or a full disk leaves the old one whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        try:
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def read_yaml(path: Path, shape: type[T], *, as_text: bool = False) -> T:
    """Return a YAML file's content, checked against a type.

    With `as_text`, scalars stay as typed unless the type asks for a number: `no` is not false.
    """
    loader = yaml.BaseLoader if as_text else yaml.SafeLoader
    text = read_text(path)
    try:
        _refuse_repeats(yaml.compose(text, loader))
        return msgspec.convert(yaml.load(text, loader), shape, strict=False)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        raise InputError(f"{Location(str(path), line)}: {error.problem}") from None
    except (yaml.YAMLError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from None


def _refuse_repeats(root: yaml.Node | None) -> None:
    """YAML lets a second key overwrite the first in silence, and aliases multiply without end."""
    pending = [root]
    for _ in range(MAX_FILE_BYTES):
        if not pending:
            return
        node = pending.pop()
        if isinstance(node, yaml.SequenceNode):
            pending += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if isinstance(key, yaml.ScalarNode) and key.value in seen:
                    problem = f"'{key.value}' is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value if isinstance(key, yaml.ScalarNode) else None)
                pending.append(value)
        if len(pending) > MAX_FILE_BYTES:
            break
    raise yaml.YAMLError("its aliases make it too large")
