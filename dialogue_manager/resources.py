"""Finds the domains, configuration and schemas that ship with the package."""

import os
from functools import cache
from pathlib import Path

from dialogue_manager.errors import InputError, suggestion


def at_home(path: str | Path) -> Path:
    """Expand a leading `~`, as no shell does in a launch argument or a parameter file."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - pathlib's fails on `~$draft.xml`


@cache
def share() -> Path:
    """Return the folder that holds `domains/` and `config/`, in a checkout or an installation."""
    # The ament index is of no use here: ROS from wheels does not have one.
    for parent in Path(__file__).resolve().parents:
        for folder in (parent, parent / "share" / "nao_dialogue"):
            if (folder / "package.xml").is_file() and (folder / "domains").is_dir():
                return folder
    raise InputError("the installation lacks share/nao_dialogue; install the package again")


def domain_path(name_or_path: str | Path) -> Path:
    """Return the top file of a domain given by file, by folder or by shipped name."""
    path = at_home(name_or_path)
    for candidate in (path, path / "domain.xml", share() / path):
        if candidate.is_file():
            return candidate
    shipped = {top.parent.name: top for top in sorted(share().glob("domains/*/domain.xml"))}
    if found := shipped.get(str(name_or_path).lower()):
        return found
    if path.is_dir():
        raise InputError(f"the folder '{path}' has no domain.xml; name the domain's top file")
    hint = suggestion(str(name_or_path), shipped) if not path.suffix else ""
    raise InputError(f"no domain file or shipped domain is called '{name_or_path}'{hint}")
