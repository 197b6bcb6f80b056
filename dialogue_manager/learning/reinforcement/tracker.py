"""Follows a dialogue under a learner's model, with the engine's rounds but far less work."""

import copy
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from dialogue_manager.errors import LimitError
from dialogue_manager.inference.network import CERTAIN
from dialogue_manager.inference.predictions import SUFFIX, agreements
from dialogue_manager.learning.reinforcement.rewards import Range, Rewards
from dialogue_manager.learning.reinforcement.sweep import Learnable, Sweep, Variable, distinct
from dialogue_manager.observations import node_of
from dialogue_manager.rules.domain import Table
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.relations import matches
from dialogue_manager.rules.values import NONE, Value
from dialogue_manager.state import MAX_ROUNDS

Names = Mapping[str, Variable]
Slopes = Sequence[tuple[Learnable, Array]]

_UNSET = Variable((NONE,), CERTAIN)


class Model(Protocol):
    """What a learner believes about how a dialogue goes."""

    def initial(self) -> Names:
        """Return the variables at the start."""

    def round(self, updated: tuple[str, ...], names: Names) -> Names:
        """Return the variables that change because others have."""

    def fill(self, table: Learnable) -> Array:
        """Return a table at the mean of the present belief."""

    def learn(self, turns: Sequence[Slopes]) -> None:
        """Take the slopes of each turn's log likelihood along the cells of the tables it used."""


class View(NamedTuple):
    """The joint distribution of what the rewards depend on. Each variable is an axis."""

    sweep: Sweep
    variables: tuple[Variable, ...]
    ranges: tuple[Range, ...]  # of every input of the rewards, certain or not
    joint: Array


class Tracker:
    """A belief that is exact within a turn. `absorb` keeps each variable's marginal alone."""

    def __init__(self, model: Model, rewards: Rewards) -> None:
        self._model, self._rewards = model, rewards
        self.names: dict[str, Variable] = {}
        self._evidence: list[Variable] = []
        self._truths: dict[str, Variable] = {}
        self._run(model.initial())

    def observe(self, tables: Mapping[str, Table]) -> None:
        self._run({name: root(table) for name, table in tables.items()})

    def act(self, action: Value) -> None:
        self._run({self._rewards.action: Variable((action,), CERTAIN)})

    def view(self) -> View:
        """Weigh all that has been observed. Evidence that cannot be is ignored."""
        drawn = [v for v in self.names.values() if v.parents or isinstance(v.table, Learnable)]
        view = self._view(self._evidence + drawn)
        if self._evidence and not view.joint.any():
            self._evidence, self._truths = [], {}
            return self.view()
        return view

    def absorb(self, view: View, likelihood: Array | None = None) -> None:
        """End the turn, given any more evidence about its view."""
        weights = np.ones_like(view.joint) if likelihood is None else likelihood
        marginals = view.sweep.marginals(weights)
        for name, variable in self.names.items():
            if variable in marginals:
                self.names[name] = _possible(variable.values, marginals[variable])
        self._evidence, self._truths = [], {}

    def foresee(self, action: Value) -> tuple[View, int] | None:
        """Return the view after an action and the user's reply, and the axis of that reply.

        None means that the model does not predict the reply.
        """
        twin = copy.copy(self)
        twin.names, twin._evidence, twin._truths = dict(self.names), [], {}  # noqa: SLF001
        twin.act(action)
        return twin._reply()  # noqa: SLF001

    def _reply(self) -> tuple[View, int] | None:
        for name in self._rewards.inputs:
            reply = self.names.pop(name + SUFFIX, _UNSET)
            if len(reply.values) > 1:
                self._run({name: reply})
                self._truths[name] = reply
                view = self._view([reply])
                return view, view.variables.index(reply)
        return None

    def _view(self, targets: list[Variable]) -> View:
        known = self.names | self._truths
        inputs = [known.get(name, _UNSET) for name in self._rewards.inputs]
        query = distinct(each for each in inputs if len(each.values) > 1)
        sweep = Sweep(targets, query, self._model.fill)
        ranges = tuple([each.values for each in inputs])
        return View(sweep, query, ranges, sweep.joint / (sweep.joint.sum() or 1))

    def _run(self, fresh: Names) -> None:
        names = self.names
        for _ in range(MAX_ROUNDS):
            if not fresh:
                return
            for name in fresh:
                if prediction := names.pop(name + SUFFIX, None):
                    self._link(name, prediction, fresh[name])
            for name in [name for name in names if name.endswith(("^t", "^o"))]:
                del names[name]
            for name, variable in fresh.items():
                names.pop(name, None)  # so that the order is that in which they were set
                if variable.values != _UNSET.values:
                    names[name] = variable
            fresh = self._model.round(tuple(fresh), names)
        raise LimitError(f"models trigger each other without end, at {', '.join(fresh)}")

    def _link(self, name: str, prediction: Variable, heard: Variable) -> None:
        parents = distinct(each for each in (prediction, heard) if len(each.values) > 1)
        if parents:
            self._evidence.append(
                Variable((), agreements(prediction.values, heard.values), parents)
            )
        if (truth := _truth(prediction.values, heard.values)) is None:
            self._truths[name] = prediction
        elif len(truth[0]) > 1:
            self._truths[name] = Variable(*truth, parents)


def root(table: Table) -> Variable:
    """Return a variable that depends on nothing."""
    node = node_of(table)
    return Variable(node.values, node.table)


def _possible(values: Range, marginal: Array) -> Variable:
    if marginal.all():
        return Variable(values, marginal)
    return root(tuple(zip(values, marginal.tolist(), strict=True)))


@lru_cache(1024)
def _truth(predicted: Range, heard: Range) -> tuple[Range, Array] | None:
    """What was said is what was heard where the prediction is vague. None if it never is."""

    def said(one: Value, other: Value) -> Value:
        return other if one is NONE or (one.pattern and matches(other, one)) else one

    cells = [[said(one, other) for other in heard] for one in predicted]
    if cells == [[one] * len(heard) for one in predicted]:
        return None
    values = {value.key: value for row in cells for value in row}
    table = np.array([[[value.key == key for key in values] for value in row] for row in cells])
    return tuple(values.values()), table.squeeze().astype(float)
