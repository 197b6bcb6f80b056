"""What has been learned about a domain's parameters, and the file that keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from dialogue_manager.errors import InputError
from dialogue_manager.files import Header, read_versioned, write_text
from dialogue_manager.rules.priors import Array, Dirichlet, Gaussian, Prior

FORMAT = "nao_dialogue parameters"
VERSION = 1
MAX_BYTES = 20_000_000

_Number = Annotated[float, Meta(ge=-1e100, le=1e100)]
_Positive = Annotated[float, Meta(gt=0, le=1e100)]
_Coefficient = Annotated[float, Meta(ge=-1, le=1)]


@dataclass(frozen=True, eq=False)
class Posterior:
    """Each parameter's own distribution, and how they vary together.

    `correlation` has a row for each free axis, in order: see `free_axes`. None is no correlation.
    `history` says what the parameters were learned from.
    """

    marginals: Mapping[str, Gaussian | Dirichlet]
    correlation: Array | None = None
    history: tuple[str, ...] = ()


def free_axes(prior: Prior) -> int:
    """Count a parameter's numbers. A Dirichlet's are the logs of its items over its last."""
    return prior.axes - isinstance(prior, Dirichlet)


class _Gaussian(Struct, tag="gaussian", forbid_unknown_fields=True):
    mean: _Number | list[_Number]
    variance: _Positive | list[_Positive]


class _Dirichlet(Struct, tag="dirichlet", forbid_unknown_fields=True):
    alphas: Annotated[list[_Positive], Meta(min_length=2)]


class _File(Header, forbid_unknown_fields=True):
    history: list[str]
    parameters: dict[str, _Gaussian | _Dirichlet]
    correlation: tuple[list[_Coefficient], ...] = ()  # below the diagonal: the first row is empty


def read_posterior(path: Path) -> Posterior:
    """Read a parameter file."""
    file = read_versioned(path, _File, "parameter file", Header(FORMAT, VERSION), MAX_BYTES)
    try:
        marginals = {name: _marginal(name, each) for name, each in file.parameters.items()}
        correlation = _whole(file.correlation, sum(map(free_axes, marginals.values())))
    except InputError as error:
        raise InputError(f"{path}: not a parameter file of version {VERSION}: {error}") from None
    return Posterior(marginals, correlation, tuple(file.history))


def write_posterior(posterior: Posterior, path: Path) -> None:
    """Write a parameter file, a line for each parameter and for each row of the correlation."""

    def line(item: object) -> str:
        return msgspec.json.format(msgspec.json.encode(item), indent=0).decode()

    def block(lines: list[str]) -> str:
        return ",".join(f"\n    {each}" for each in lines) + "\n  "

    rows = [] if posterior.correlation is None else (posterior.correlation.round(3) + 0).tolist()
    parameters = [f"{line(n)}: {line(_stored(each))}" for n, each in posterior.marginals.items()]
    write_text(
        path,
        f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n'
        f'  "history": [{block([line(each) for each in posterior.history])}],\n'
        f'  "parameters": {{{block(parameters)}}},\n'
        f'  "correlation": [{block([line(row[:n]) for n, row in enumerate(rows)])}]\n}}\n',
    )


def _marginal(name: str, stored: _Gaussian | _Dirichlet) -> Gaussian | Dirichlet:
    if isinstance(stored, _Dirichlet):
        return Dirichlet(tuple(stored.alphas))
    means, variances = (tuple(np.ravel(each).tolist()) for each in (stored.mean, stored.variance))
    if not means or len(means) != len(variances):
        raise InputError(f"{name} needs a variance for each mean")
    return Gaussian(means, variances, is_vector=isinstance(stored.mean, list))


def _stored(marginal: Gaussian | Dirichlet) -> _Gaussian | _Dirichlet:
    def short(numbers: tuple[float, ...]) -> list[float]:
        return [float(f"{number:.6g}") for number in numbers]

    if isinstance(marginal, Dirichlet):
        return _Dirichlet(short(marginal.alphas))
    means, variances = short(marginal.means), short(marginal.variances)
    return _Gaussian(means, variances) if marginal.is_vector else _Gaussian(*means, *variances)


def _whole(rows: tuple[list[float], ...], size: int) -> Array | None:
    if not rows:
        return None
    if list(map(len, rows)) != list(range(size)):
        raise InputError(f"the correlation needs {size} rows, of 0 to {size - 1} numbers")
    below = np.zeros((size, size))
    below[np.tril_indices(size, -1)] = [number for row in rows for number in row]
    return below + below.T + np.eye(size)
