"""Reads ROS parameter files, more strictly than ROS, which ignores a misspelt node."""

import math
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.files import read_yaml
from dialogue_manager.settings import flatten

EVERY_NODE = "**"
SECTION = "ros__parameters"


def read_parameters(path: Path, nodes: Mapping[str, Collection[str]]) -> dict[str, dict[str, Any]]:
    """Return each node's parameters, given the names of those that it shares with other nodes.

    A section is `NAME`, `/NAME` or `/**/NAME` for one node, or `/**` for shared parameters.
    """
    found: dict[str, dict[str, Any]] = {name: {} for name in (EVERY_NODE, *nodes)}
    sections: dict[str, Any] = read_yaml(path, dict[str, Any] | None) or {}  # type: ignore[arg-type]
    for key, section in sections.items():
        name = key.removeprefix("/").removeprefix(f"{EVERY_NODE}/")
        if name not in found:
            raise InputError(f"{path}: there is no node '{key}'{suggestion(name, nodes)}")
        match section:
            case {"ros__parameters": dict() | None as values, **others} if not others:
                for setting, value in flatten(values or {}).items():
                    found[name][setting] = _ros_value(value, f"{path}: {name}: {setting}")
            case _:
                raise InputError(f"{path}: {key} must hold just '{SECTION}:' and its settings")
    shared = found.pop(EVERY_NODE)
    for setting, value in shared.items():
        takers = [name for name in nodes if setting in nodes[name]]
        if not takers:
            hint = suggestion(setting, sorted({key for keys in nodes.values() for key in keys}))
            raise InputError(f"{path}: '{setting}' is not a setting that nodes share{hint}")
        for name in takers:
            found[name].setdefault(setting, value)
    return found


def _ros_value(value: object, place: str) -> object:
    items: list[Any] = value if isinstance(value, list) else [value]
    kinds = {type(item) for item in items}
    if not (kinds <= {int, float} or kinds in ({bool}, {str})):
        raise InputError(f"{place} must be a number, text, true or false, or a list of one kind")
    if kinds <= {int, float} and not all(
        abs(item) < 2**63 and math.isfinite(item) for item in items
    ):
        raise InputError(f"{place} is out of range")
    return [float(item) for item in items] if kinds == {int, float} else value
