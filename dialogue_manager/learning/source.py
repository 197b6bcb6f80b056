"""Names a domain so that any process can read it. A domain itself cannot be sent to one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from uuid import UUID, uuid4

import numpy as np

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.learning.posterior import Posterior, free_axes
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.functions import Function
from dialogue_manager.rules.reader import PRIORS, read_domain


@dataclass(frozen=True)
class Source:
    """A domain, the parameters that learning starts from, and those that it must leave alone."""

    domain: str | Path
    parameters: str | Path = PRIORS
    keep: tuple[str, ...] = ()
    functions: Mapping[str, Function] = field(default_factory=dict, compare=False)
    _reading: UUID = field(default_factory=uuid4)  # a new source reads its files again

    def read(self) -> Domain:
        """Return the domain, which each process reads once."""
        return _read(self)

    def with_kept(self, new: Posterior) -> Posterior:
        """Add the parameters that were learned before, and have been left alone."""
        from scipy.linalg import block_diag

        old = self.read().posterior
        kept = (
            {name: each for name, each in old.marginals.items() if name in self.keep} if old else {}
        )
        correlation = block_diag(new.correlation, np.eye(sum(map(free_axes, kept.values()))))
        return Posterior({**new.marginals, **kept}, correlation, new.history)


@lru_cache(2)
def _read(source: Source) -> Domain:
    domain = read_domain(source.domain, source.functions, parameters=source.parameters)
    domain = keeping(domain, source.keep)
    if not domain.parameters:
        raise InputError(f"{domain.path}: no continuous parameter is left to learn")
    return domain


def keeping(domain: Domain, names: Collection[str]) -> Domain:
    """Return a domain in which some parameters are plain variables, which nothing learns."""
    declarations = dict(domain.declarations)
    for name in names:
        if name not in domain.parameters:
            hint = suggestion(name, domain.parameters)
            raise InputError(f"{domain.path} has no parameter '{name}'{hint}")
        declarations[name] = replace(declarations[name], is_parameter=False)
    return replace(domain, declarations=declarations)
