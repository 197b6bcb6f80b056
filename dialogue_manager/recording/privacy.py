"""Keeps passwords and the user's home folder out of a recording's settings."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_SECRET = re.compile("password|passphrase|secret|token|credential", re.IGNORECASE)
_LOGIN = re.compile(r"^([A-Za-z][\w+.-]*://)?.*@", re.DOTALL)


def shareable(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Return a node's parameters without those that are secret, and its URLs without a login."""
    return {
        name: _cleaned(name, value)
        for name, value in parameters.items()
        if not _SECRET.search(name)
    }


def _cleaned(name: str, value: object) -> object:
    if isinstance(value, list | tuple):
        return [_cleaned(name, item) for item in value]
    if not isinstance(value, str | Path):
        return value
    text, home = str(value), f"{Path.home()}/"
    if "://" in text or "url" in name:
        return _LOGIN.sub(r"\1", text).partition("?")[0]
    return f"~/{text.removeprefix(home)}" if text.startswith(home) else text
