"""A node's settings: a typed view of its ROS parameters."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from dialogue_manager.errors import InputError, suggestion

MAX_DEPTH = 3


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What every node is told: the id of its run, and the nodes to wait for at start-up.

    `patience` is how many seconds it waits for them. `journal` is a key that a restart keeps.
    """

    run: str | None = None
    nodes: tuple[str, ...] = ()
    use_sim_time: bool = False
    patience: Annotated[float, Meta(gt=0)] = 30.0
    journal: Annotated[str, Meta(pattern=r"^\w+\Z")] | None = None


S = TypeVar("S", bound=Settings)


def flatten(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Return nested values under the dotted names that ROS gives them."""
    if prefix.count(".") > MAX_DEPTH:
        raise InputError(f"the settings under '{prefix[:-1]}' are nested too deeply")
    flat = {}
    for name, value in values.items():
        if isinstance(value, dict):
            flat.update(flatten(value, f"{prefix}{name}."))
        else:
            flat[f"{prefix}{name}"] = value
    return flat


def read_settings(parameters: Mapping[str, Any], shape: type[S]) -> S:
    """Check ROS parameters against a type. A dotted name fills a nested struct."""
    nested: dict[str, Any] = {}
    for name, value in parameters.items():
        *groups, last = name.split(".")
        if (top := name.partition(".")[0]) not in shape.__struct_fields__:
            own = [f for f in shape.__struct_fields__ if f not in Settings.__struct_fields__]
            raise InputError(f"unknown setting '{top}'{suggestion(top, own)}")
        group = nested
        for step in groups:
            group = group.setdefault(step, {})
            if not isinstance(group, dict):
                raise InputError(f"the setting '{step}' is both a value and a group of settings")
        group[last] = value
    try:
        return msgspec.convert(nested, shape, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"bad setting: {error}".replace("`$.", "`")) from None
