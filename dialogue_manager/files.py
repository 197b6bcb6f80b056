"""Reads the text and YAML files that people write, and writes files whole."""

import os
import re
import shutil
from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

from dialogue_manager.errors import InputError, Location
from dialogue_manager.resources import at_home

MAX_FILE_BYTES = 1_000_000


class Header(msgspec.Struct):
    """How a stored JSON file begins."""

    format: str
    version: int


T = TypeVar("T")
H = TypeVar("H", bound=Header)


class _Loader(yaml.SafeLoader):
    """Reads the marker `064` as people do, and not as the octal 52."""


# Ahead of YAML's own resolvers, which `add_implicit_resolver` cannot be.
_Loader.yaml_implicit_resolvers = _Loader.yaml_implicit_resolvers | {
    "0": [("!padded", re.compile(r"0[0-9]+\Z")), *_Loader.yaml_implicit_resolvers["0"]]
}
_Loader.add_constructor("!padded", lambda _, node: int(node.value))


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """Return a UTF-8 file's text, whatever its line ends and with no byte-order mark."""
    path = at_home(path)
    try:
        if path.stat().st_size > limit:
            raise InputError(f"{path}: the file is larger than {limit:,} bytes")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from None
    if (at := text.find("\0")) >= 0:  # as in UTF-16 with no byte-order mark
        line = text.count("\n", 0, at) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8")
    return text


def write_text(path: Path, text: str) -> None:
    """Write a file in one step, so that a crash or a full disk leaves the old one whole."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise InputError(f"cannot write {path}: it is not a plain file")
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        try:
            draft.write_text(text, encoding="utf-8")
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def yaml_text(path: Path) -> str:
    """Return a YAML file's text. YAML would take a web page's no-break spaces for letters."""
    return read_text(path).replace("\N{NO-BREAK SPACE}", " ")


def read_yaml(path: Path, shape: type[T], *, as_text: bool = False) -> T:
    """Return a YAML file's content, checked against a type.

    With `as_text`, scalars stay as typed unless the type asks for a number: `no` is not false.
    """
    loader = yaml.BaseLoader if as_text else _Loader
    text, root = yaml_text(path), None
    try:
        _refuse_repeats(root := yaml.compose(text, loader))
        return msgspec.convert(yaml.load(text, loader), shape, strict=False)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        hint = "; indent with spaces, not tabs" if "'\\t'" in str(error.problem) else ""
        raise InputError(f"{Location(str(path), line)}: {error.problem}{hint}") from None
    except msgspec.ValidationError as error:
        problem = str(error) if root else "the file is empty, or holds only comments"
        raise InputError(f"{path}: {' '.join(problem.split())}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from None


def read_versioned(path: Path, shape: type[H], what: str, expected: Header, limit: int) -> H:
    """Return a JSON file's content, once its header shows it to be of the expected kind."""
    text = read_text(path, limit)
    try:
        if (header := msgspec.json.decode(text, type=Header)) != expected:
            raise InputError(f"it is {header.format!r:.40}, version {header.version}")
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError, InputError) as error:
        raise InputError(f"{path}: not a {what} of version {expected.version}: {error}") from None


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
