"""The Bayesian network that holds the dialogue state."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dialogue_manager.inference.elimination import Axes, Factor, contract
from dialogue_manager.inference.parameters import Lesson
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import Value

if TYPE_CHECKING:
    from dialogue_manager.inference.tables import SparseTable

CERTAIN: Array = np.ones(1)
_SCALAR: Array = np.ones(())
_SAFE_EVIDENCE = 10  # so few likelihoods cannot underflow


class Node(NamedTuple):
    """A random variable. `table` has an axis for each parent, then one for its own values.

    A node with one value has no parent and no child.
    """

    values: tuple[Value, ...]
    table: Array
    parents: Axes = ()
    # Until the next reduction, a table too large to write out may be given as a product.
    factors: tuple[Factor, ...] = ()
    # Earlier nodes set by the same effect; the reduction keeps the correlation with them.
    siblings: Axes = ()
    lessons: tuple[Lesson, ...] = ()
    # How the table depends on parameters, if it does. Pruning does not keep this up to date.
    formula: "SparseTable | None" = None


@dataclass
class Network:
    """Nodes by number, parents first. `names` maps `x`, and its next version `x'`, to numbers.

    Nodes are never changed, so a copy is cheap. A node without a name is latent.
    """

    nodes: dict[int, Node] = field(default_factory=dict)
    names: dict[str, int] = field(default_factory=dict)
    primed: dict[str, int] = field(default_factory=dict)
    evidence: list[Factor] = field(default_factory=list)
    used_predictions: list[str] = field(default_factory=list)
    count: int = 0
    _answers: dict[Axes, Array] = field(default_factory=dict)

    def copy(self) -> "Network":
        return replace(
            self,
            nodes=dict(self.nodes),
            names=dict(self.names),
            primed=dict(self.primed),
            evidence=list(self.evidence),
            used_predictions=list(self.used_predictions),
            _answers={},
        )

    def new_number(self) -> int:
        self.count += 1
        return self.count

    def add(self, node: Node) -> int:
        number = self.new_number()
        self.nodes[number] = node if len(node.values) > 1 else Node(node.values, CERTAIN)
        return number

    def prime(self, name: str, number: int) -> None:
        """Make a node the next version of a variable."""
        self.primed[name] = self.names[f"{name}'"] = number

    def observe(self, likelihood: Factor) -> bool:
        """Add evidence, unless its probability is zero."""
        if not likelihood[1].all() and not (self.joint(likelihood[0]) * likelihood[1]).any():
            return False
        if likelihood[0]:
            self.evidence.append(likelihood)
            self._answers = {}
        return True

    def ancestors(self, numbers: Iterable[int]) -> set[int]:
        """Return the nodes, with all that lies above them."""
        found = set(numbers)
        pending = list(found)
        while pending:
            for parent in self.nodes[pending.pop()].parents:
                if parent not in found:
                    found.add(parent)
                    pending.append(parent)
        return found

    def factors(self, numbers: Iterable[int]) -> list[Factor]:
        """Return the tables of some nodes."""
        found: list[Factor] = []
        for number in sorted(numbers):
            node = self.nodes[number]
            found += node.factors or [((*node.parents, number), node.table)]
        return found

    def joint(self, query: Axes) -> Array:
        """Return the joint distribution of some nodes given the evidence, an axis for each."""
        answer = self._answers.get(query)
        if answer is None:
            answer = self._answers[query] = self._joint(query, self.evidence)
        return answer

    def prior(self, query: Axes) -> Array:
        """Return the same without the evidence."""
        return self._joint(query, [])

    def by_value(self, root: int, query: Axes) -> Array:
        """Return a query given each value of a root in it, one at a time, from smaller tables."""
        factors, rest = (
            self._bearing_on(query, self.evidence)[0],
            tuple(n for n in query if n != root),
        )

        def fixed(axes: Axes, table: Array, value: int) -> Factor:
            part = np.asarray(table.take(value, axes.index(root))) if root in axes else table
            return tuple(axis for axis in axes if axis != root), part

        parts = [
            contract([fixed(*factor, value) for factor in factors], rest, rescale=True)
            for value in range(len(self.nodes[root].values))
        ]
        return np.stack([part / part.sum() for part in parts], axis=query.index(root))

    def likeliest(self, name: str) -> Value | None:
        if (number := self.names.get(name)) is None:
            return None
        values = self.nodes[number].values
        return values[0] if len(values) == 1 else values[self.joint((number,)).argmax()]

    def _joint(self, query: Axes, evidence: list[Factor]) -> Array:
        if not query:
            return _SCALAR
        factors, weights = self._bearing_on(query, evidence)
        if len(factors) == 1:
            return factors[0][1]
        table = contract(factors, query, rescale=weights > _SAFE_EVIDENCE)
        return table / table.sum() if weights else table

    def _bearing_on(self, query: Axes, evidence: list[Factor]) -> tuple[list[Factor], int]:
        """Return the factors that a query needs, and how many of them are evidence."""
        relevant = self.ancestors(query)
        factors = []
        apart = [(factor, self.ancestors(factor[0])) for factor in evidence]
        while touching := [pair for pair in apart if not relevant.isdisjoint(pair[1])]:
            apart = [pair for pair in apart if relevant.isdisjoint(pair[1])]
            for factor, above in touching:
                factors.append(factor)
                relevant |= above
        return factors + self.factors(relevant), len(factors)
