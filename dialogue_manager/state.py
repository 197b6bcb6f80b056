"""The dialogue state, and the rounds in which a domain's models update it."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from dialogue_manager.errors import LimitError
from dialogue_manager.inference.actions import Actions
from dialogue_manager.inference.continuous import discretised
from dialogue_manager.inference.draws import Firing, fire
from dialogue_manager.inference.elimination import Axes
from dialogue_manager.inference.instances import instances
from dialogue_manager.inference.lessons import learn
from dialogue_manager.inference.network import CERTAIN, Network, Node
from dialogue_manager.inference.outputs import Outputs
from dialogue_manager.inference.parameters import Parameters, initial_parameters
from dialogue_manager.inference.predictions import SUFFIX, link_prediction
from dialogue_manager.inference.reduction import reduce
from dialogue_manager.inference.utilities import Offer, offer
from dialogue_manager.observations import node_of
from dialogue_manager.referring.audience import Audience
from dialogue_manager.rules.domain import Domain, Table
from dialogue_manager.rules.functions import FunctionError
from dialogue_manager.rules.priors import Array, Prior
from dialogue_manager.rules.rule import Rule
from dialogue_manager.rules.values import Value

MAX_UPDATES_OF_A_VARIABLE = 10
MAX_ROUNDS = 200
MAX_VARIABLES = 10_000


class _Pending(NamedTuple):
    """A utility rule that awaits a decision, with its inputs as they were when it applied."""

    offered: Offer
    parents: Axes
    rows: Array


@dataclass
class DialogueState:
    """Beliefs, parameters and the actions on offer. A copy is cheap and independent.

    `imposed_wording` stands in for the next wording that names entities.
    """

    domain: Domain
    seed: int
    parameters: Parameters
    network: Network = field(default_factory=Network)
    origins: dict[str, list[Firing]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    audience: Audience | None = None
    imposed_wording: str | None = None
    _draws: int = 0
    _pending: dict[Hashable, list[_Pending]] = field(default_factory=dict)

    @staticmethod
    def initial(domain: Domain, seed: int) -> "DialogueState":
        """Return the declared state, with every variable yet to trigger its models."""
        contents = {name: declared.content for name, declared in domain.declarations.items()}
        priors = tuple((name, each) for name, each in contents.items() if isinstance(each, Prior))
        state = DialogueState(domain, seed, initial_parameters(priors, domain.settings.samples))
        for name, content in contents.items():
            table = discretised(domain, name, content) if isinstance(content, Prior) else content
            state.add({name: table or ()})
        if domain.lexicon:
            state.audience = Audience.of_stranger(domain.lexicon)
            state.add(state.audience.tables)
        return state

    def copy(self) -> "DialogueState":
        return replace(
            self,
            network=self.network.copy(),
            origins=dict(self.origins),
            warnings=[],
            imposed_wording=None,
            _pending=dict(self._pending),
        )

    def under(self, domain: Domain) -> "DialogueState":
        """Return these beliefs under other rules. Parameters and new variables are as declared."""
        fresh, network = DialogueState.initial(domain, self.seed), self.network.copy()
        network.nodes = {
            number: node._replace(lessons=()) for number, node in network.nodes.items()
        }
        for name in (*self.domain.hidden_names, *(self.audience.tables if self.audience else ())):
            network.names.pop(name, None)
        known = (self.domain.declarations.keys() | network.names.keys()) - self.domain.hidden_names
        for name, number in fresh.network.primed.items():
            if name in domain.hidden_names or name not in known:
                network.names[name] = network.add(fresh.network.nodes[number])
        if self.audience and domain.lexicon:
            fresh.audience = self.audience.under(domain.lexicon)
            for name, table in fresh.audience.tables.items():
                network.names[name] = network.add(node_of(table))
        return replace(fresh, network=network, _draws=self._draws)

    def random(self) -> float:
        """Return a number from 0 to 1. Drawing from a copy leaves the original's next one alone."""
        self._draws += 1
        return Random(f"{self.seed} {self._draws}").random()

    def add(self, tables: Mapping[str, Table]) -> None:
        """Give variables new distributions. The next round takes them in."""
        for name, table in tables.items():
            self._prime(name, self.network.add(node_of(table)))
            self.origins.pop(name, None)

    def assign(self, values: Mapping[str, Value]) -> None:
        """Give variables certain values."""
        for name, value in values.items():
            self._prime(name, self.network.add(Node((value,), CERTAIN)))
            self.origins.pop(name, None)

    def rounds(self) -> Iterator[tuple[str, ...]]:
        """Run rounds until nothing changes, yielding the variables that each one took in."""
        counts: Counter[str] = Counter()
        rounds = 0
        while updated := tuple(self.network.primed):
            if self.network.evidence:
                self.parameters = learn(self.network, self.parameters)
            self.network = reduce(self.network, self.parameters.given)
            for name in self.origins.keys() - self.network.names.keys():
                del self.origins[name]
            if len(self.network.names) > MAX_VARIABLES:
                raise LimitError(f"the state would hold more than {MAX_VARIABLES:,} variables")
            if self.audience:
                self._follow(self.audience, updated)
            counts.update(updated)
            rounds += 1
            looping = [name for name in updated if counts[name] > MAX_UPDATES_OF_A_VARIABLE]
            if looping or rounds > MAX_ROUNDS:
                names = ", ".join(looping or updated)
                self.warnings.append(f"models trigger each other without end; stopped at {names}")
                return
            self.apply_models(updated)
            yield updated

    def take_actions(self) -> Actions | None:
        """Remove the actions on offer, and return them with their expected utilities."""
        groups = self._pending.values() if self._has_actions() else ()
        offers = [(one.offered, self._rows(one)) for group in groups for one in group]
        self._pending = {}
        return self._weighed(offers) if offers else None

    def _weighed(self, offers: list[tuple[Offer, Array]]) -> Actions:
        return Actions(offers, self.parameters)

    def _follow(self, before: Audience, updated: tuple[str, ...]) -> None:
        after = before.follow(self.network, updated, self.domain.settings, self.imposed_wording)
        if after is not before:
            self.audience, old = after, before.tables
            self.add({name: table for name, table in after.tables.items() if table != old[name]})

    def _has_actions(self) -> bool:
        return any(one.offered.candidates for group in self._pending.values() for one in group)

    def _rows(self, pending: _Pending) -> Array:
        nodes = self.network.nodes
        shape = tuple([len(nodes[p].values) if p in nodes else 0 for p in pending.parents])
        return self.network.joint(pending.parents) if shape == pending.rows.shape else pending.rows

    def _prime(self, name: str, number: int) -> None:
        self.network.prime(name, number)
        if not link_prediction(self.network, name):
            self.warnings.append(
                f"no value of {name} is possible under {name}{SUFFIX}; the prediction is ignored"
            )

    def apply_models(self, updated: tuple[str, ...]) -> None:
        """Apply the models that some variables trigger. What they set is left primed."""
        outputs = Outputs(self.network, self.parameters, learning=self.domain.settings.learning)
        for model in self.domain.triggered_by(updated):
            for index, rule in enumerate(model.rules):
                self._try(rule, (model, index), outputs)
            if model.blocking and (outputs.names() or self._has_actions()):
                break
        for name in outputs.names():
            self._prime(name, outputs.build(name))
            self.origins[name] = outputs.firings[name]

    def _try(self, rule: Rule, place: Hashable, outputs: Outputs) -> None:
        try:
            self._apply(rule, place, outputs)
        except FunctionError as error:
            self.warnings.append(f"{rule.location}: rule {rule.name} is skipped: {error}")
        except LimitError as error:
            raise LimitError(f"{rule.location}: rule {rule.name}: {error}") from None

    def _apply(self, rule: Rule, place: Hashable, outputs: Outputs) -> None:
        network = self.network
        for primed in rule.primed_names:
            if primed[:-1] in outputs.names():
                network.prime(primed[:-1], outputs.build(primed[:-1]))
        found = instances(rule, network, self.random)
        if rule.is_utility:
            given = self.parameters.given
            offers = [
                _Pending(offered, given + parents, network.joint(given + parents))
                for instance, parents in found
                if (offered := offer(instance))
            ]
            if offers:
                self._pending[place] = offers
        else:
            for firing, parents in [(fire(instance), parents) for instance, parents in found]:
                if firing:
                    outputs.add(firing, parents)
