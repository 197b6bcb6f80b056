"""Stores a domain and a run's settings in a recording, and takes the domain out again."""

import os
from collections.abc import Mapping
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec.structs import replace

from dialogue_manager.errors import DomainError, InputError
from dialogue_manager.messages import Setup
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.reader import PRIORS, read_domain

# What the other nodes read beside a domain's top file.
COMPANIONS = ("briefing.yaml", "grammar.jsgf", "calibration-*.yaml")
GIVEN_PARAMETERS = "given-parameters.json"


def describe(
    domain: Domain | None,
    seed: int,
    settings: Mapping[str, dict[str, Any]],
    now: datetime,
    run: str | None = None,
) -> Setup:
    """Return all that it takes to start the same manager again."""
    top, files, parameters = None, {}, None
    if domain:
        given = domain.given_parameters
        own = list(domain.files)
        # A parameter file may lie anywhere, and the way to it is nobody else's business.
        outside = {GIVEN_PARAMETERS: own.pop().read_bytes()} if given and domain.posterior else {}
        parameters = GIVEN_PARAMETERS if outside else PRIORS if given else None
        beside = (file for pattern in COMPANIONS for file in domain.path.parent.glob(pattern))
        used = (*own, *sorted(filter(Path.is_file, beside)))
        names = {file: os.path.abspath(file) for file in used}  # noqa: PTH100
        root = os.path.commonpath([Path(name).parent for name in names.values()])
        files = {os.path.relpath(name, root): file.read_bytes() for file, name in names.items()}
        top, files = os.path.relpath(names[domain.path], root), files | outside
    started = now.isoformat(timespec="seconds")
    release = version("nao_dialogue")
    setup = Setup(release, started, seed, top, files, dict(settings), 0, parameters, run=run)
    return replace(setup, learning=bool(domain and domain.settings.learning))


def unpack_domain(setup: Setup, folder: Path) -> Path:
    """Write the recorded domain into an empty folder, and return its top file."""
    if setup.domain not in setup.files:
        raise InputError("the recording holds no domain")
    for name, content in setup.files.items():
        if Path(name).is_absolute() or ".." in Path(name).parts or "\0" in name:
            raise InputError(f"the recorded domain has a file outside its folder: {name!r:.80}")
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content)
        except OSError as error:
            raise InputError(f"cannot unpack {name!r:.80}: {error.strerror}") from None
    return folder / setup.domain


def recorded_domain(setup: Setup, parameters: str | None = None) -> tuple[Domain, str]:
    """Return the recorded domain, and the passing folder with which its files' names begin."""
    with TemporaryDirectory() as folder:
        try:
            top, given = unpack_domain(setup, Path(folder)), setup.parameters
            recorded = Path(folder, given) if given and given in setup.files else given and PRIORS
            domain = read_domain(top, parameters=parameters or recorded)
        except DomainError as error:
            raise InputError(f"the recorded domain: {error}".replace(f"{folder}/", "")) from None
    for file in domain.files:
        if not (file.is_relative_to(folder) or file == Path(parameters or "").expanduser()):
            raise InputError(f"the recorded domain imports {file} by its full path; give --domain")
    return domain.with_learning() if setup.learning else domain, f"{folder}/"
