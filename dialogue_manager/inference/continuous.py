"""Gives a table to each continuous variable whose value a rule tests or copies."""

from itertools import pairwise

from dialogue_manager.rules.domain import Domain, Table
from dialogue_manager.rules.priors import Dirichlet, Prior, particles
from dialogue_manager.rules.values import Kind, array, number


def discretised(domain: Domain, name: str, prior: Prior) -> Table | None:
    """Return a table that stands for a continuous variable, or None if no rule needs one."""
    rules = list(domain.rules())
    if not any(
        name in rule.read_names or any(each.match(name) is not None for each in rule.name_patterns)
        for rule in rules
    ):
        return None
    count = domain.settings.discretisation
    if isinstance(prior, Dirichlet) or prior.is_vector:
        points = particles(name, prior, count).tolist()
        return tuple((array(map(number, point)), 1 / count) for point in points)
    # A cut at each number that the variable is compared with makes those tests exact.
    tests = (test for rule in rules for test in rule.tests)
    bounds = (
        t.value.evaluate({})
        for t in tests
        if t.variable.match(name) is not None and not t.value.slots
    )
    cuts = {
        prior.share_below(bound.number) for bound in bounds if bound and bound.kind is Kind.NUMBER
    }
    # A sliver between such a cut and the even grid would be pruned, so the grid gives way.
    grid = (index / count for index in range(1, count))
    cuts |= {0, 1, *(share for share in grid if all(abs(share - cut) > 0.01 for cut in cuts))}
    return tuple(
        (number(prior.quantile((low + high) / 2)), high - low)
        for low, high in pairwise(sorted(cuts))
        if high - low > 1e-12
    )
