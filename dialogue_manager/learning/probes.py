"""Runs a dialogue under many nearby values of the parameters at once.

A root node of the network says which value holds, and every table that reads a parameter has it as
a parent. So one pass gives each decision's beliefs, and their slope along every parameter.
"""

from collections.abc import Hashable, Iterator
from dataclasses import fields, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import structs
from numpy.typing import NDArray
from scipy.sparse import csr_array

from dialogue_manager.inference.actions import Actions
from dialogue_manager.inference.parameters import Parameters, Shares
from dialogue_manager.inference.utilities import Offer, Scores
from dialogue_manager.learning.cues import Cue, Script
from dialogue_manager.learning.space import Space
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.effects import Quantity, Unknown
from dialogue_manager.rules.priors import Array, Prior, particles
from dialogue_manager.rules.values import NONE, parse
from dialogue_manager.state import DialogueState
from dialogue_manager.system import DialogueSystem

STEP = 1e-4
_PROBE = "which parameters"

Indices = NDArray[np.intp]
# A utility that can be sent to another process: a number, or an expression with its known inputs.
Term = float | tuple[str, tuple[tuple[str, str], ...]]


class Probes(Parameters):
    """The parameters at a point and a small step along each of some axes, or at several points."""

    def __init__(self, domain: Domain, space: Space, point: Array, axes: list[int]) -> None:
        points = np.repeat(np.atleast_2d(point), len(axes) + 1, axis=0)
        points[range(1, len(axes) + 1), axes] += STEP
        self.count = len(points)
        declared = {name: each.content for name, each in domain.declarations.items()}
        super().__init__({n: p for n, p in declared.items() if isinstance(p, Prior)}, self.count)
        self._values = space.values(points)
        self._samples = domain.settings.samples
        self._matrices: dict[tuple[Shares, ...], Array] = {}

    def at_each(self, quantity: Quantity) -> Array:
        """Return a utility at the point, and then after each step."""
        amount = self._evaluate(quantity) if isinstance(quantity, Unknown) else quantity
        return np.zeros(self.count) + amount

    def expected_each(self, products: tuple[Shares, ...]) -> Array:
        if products not in self._matrices:
            each = np.stack([np.ones(self.count) * self._product(one) for one in products], axis=1)
            self._matrices[products] = each if self.given else each[0]
        return self._matrices[products]

    def _particles(self, name: str) -> Array:
        if name in self._values:
            return self._values[name]
        mean = particles(name, self._priors[name], self._samples).mean(axis=0)
        return np.tile(mean, (self.count, 1))


class Decision(NamedTuple):
    """Action `actions[i]` gains the utility `terms[i]`, with probability `weights[i]`.

    `weights` has a column for each probe. Action 0 is to do nothing.
    """

    candidates: int
    chosen: int
    actions: Indices
    terms: list[Term]
    weights: Array


class Outcome(NamedTuple):
    """What became of a test. It has no decision if the rules did not offer the wizard's action."""

    cue: Cue
    decision: Decision | None
    offered: frozenset[Hashable]


def probe(domain: Domain, probes: Probes, script: Script) -> Iterator[Outcome]:
    """Follow the wizard through a dialogue."""
    system = _ProbedSystem(domain, probes)
    for cue in script:
        with cue.named():
            system.observe(cue.observation, acts=cue.acts)
        if cue.is_test:
            yield system.outcome(cue)


class _ProbedActions(Actions):
    def __init__(self, offers: list[tuple[Offer, Array]], probes: Probes) -> None:
        joints = [rows.reshape(probes.count, -1) for _, rows in offers]
        self._rows = [joint / joint.sum(axis=1, keepdims=True) for joint in joints]
        pairs = zip(offers, self._rows, strict=True)
        super().__init__([(offered, rows[0]) for (offered, _), rows in pairs], probes)

    def decision(self, chosen: int) -> Decision:
        actions, terms, weights = [], list[Term](), []
        for (scores, columns), rows in zip(self.tables(), self._rows, strict=True):
            column_of, named, summing = _summed(scores, rows.shape[1])
            action, entry = np.nonzero(columns[:, None] == column_of)
            actions.append(action)
            terms += map(named.__getitem__, entry.tolist())
            weights.append((summing @ rows.T)[entry])
        size = self.utilities.size
        return Decision(size, chosen, np.concatenate(actions), terms, np.concatenate(weights))


@lru_cache(512)
def _summed(scores: Scores, rows: int) -> tuple[Indices, list[Term], csr_array]:
    """Return a table's pairs of column and term, and the matrix that adds up the rows of each."""
    terms = max(len(scores.terms), 1)
    pairs, pair_of = np.unique(scores.actions * terms + scores.term_of, return_inverse=True)
    matrix = csr_array((np.ones(len(pair_of)), (pair_of, scores.rows)), (len(pairs), rows))
    return pairs // terms, [_term(scores.terms[n][1]) for n in pairs % terms], matrix


def _term(quantity: Quantity) -> Term:
    if isinstance(quantity, float):
        return quantity
    return quantity.expression.text, tuple((name, value.text) for name, value in quantity.known)


class _ProbedState(DialogueState):
    def _weighed(self, offers: list[tuple[Offer, Array]]) -> Actions:
        assert isinstance(self.parameters, Probes)
        return _ProbedActions(offers, self.parameters)


class _ProbedSystem(DialogueSystem):
    def __init__(self, domain: Domain, probes: Probes) -> None:
        self._probes = probes
        # A wizard's utilities already hold what comes after an action.
        settings = structs.replace(domain.settings, horizon=1, learning=False)
        super().__init__(replace(domain, settings=settings, notes=()), acts=())

    def _initial_state(self, seed: int) -> DialogueState:
        plain = super()._initial_state(seed)
        state = _ProbedState(**{each.name: getattr(plain, each.name) for each in fields(plain)})
        state.parameters = probes = self._probes
        if probes.count > 1:
            state.add({_PROBE: tuple((parse(str(n)), 1.0) for n in range(probes.count))})
            probes.given = (state.network.primed[_PROBE],)
        return state

    def outcome(self, cue: Cue) -> Outcome:
        name = self.domain.settings.action
        for actions, _, chosen in self._choices:
            if name in actions.names and isinstance(actions, _ProbedActions):
                offered = frozenset(each.key for each in actions.ranges[actions.names.index(name)])
                is_offered = actions.action(chosen).get(name, NONE).key == parse(cue.action).key
                return Outcome(cue, actions.decision(chosen) if is_offered else None, offered)
        return Outcome(cue, None, frozenset())
