"""Collects the probability rules that fire in a round, and adds their outputs to the network."""

from dialogue_manager.errors import LimitError
from dialogue_manager.inference.chains import chained_node
from dialogue_manager.inference.draws import Firing
from dialogue_manager.inference.elimination import Axes
from dialogue_manager.inference.network import Network
from dialogue_manager.inference.parameters import Parameters
from dialogue_manager.inference.tables import Choice, Source, choice_table, variable_table

# A variable that rules are less likely than this to assign keeps its old value.
_LEAST_CHANCE = 0.01


class Outputs:
    """The variables being written in one round."""

    def __init__(self, network: Network, parameters: Parameters, *, learning: bool) -> None:
        self.firings: dict[str, list[Firing]] = {}
        self._network = network
        self._parameters = parameters
        self._learner = network if learning else None
        self._sources: dict[str, list[Source]] = {}
        self._groups: dict[str, set[str]] = {}
        self._built: dict[str, int] = {}

    def add(self, firing: Firing, parents: Axes) -> None:
        sources = [Source(firing, parents)]
        if firing.is_entangled:
            sources = [choice.as_source() for choice in self._choices(sources[0])]
        for source in sources:
            for name in source.firing.chances:
                self._sources.setdefault(name, []).append(source)
        for name in firing.chances:
            self.firings.setdefault(name, []).append(firing)
            self._built.pop(name, None)
        for together in firing.set_together:
            group = set(together).union(*(self._groups.get(name, ()) for name in together))
            self._groups.update(dict.fromkeys(group, group))

    def names(self) -> list[str]:
        return [
            name
            for name, firings in self.firings.items()
            if sum([firing.chances[name] for firing in firings]) >= _LEAST_CHANCE
        ]

    def build(self, name: str) -> int:
        """Add a variable's node, given all the rules that have assigned it so far."""
        if name in self._built:
            return self._built[name]
        network, sources = self._network, self._sources[name]
        try:
            if found := variable_table(name, sources, network):
                node = found[0].node(found[1], self._parameters, self._learner)
            else:
                choices = [choice for source in sources for choice in self._choices(source)]
                node = chained_node(name, choices, network)
        except LimitError as error:
            raise LimitError(f"too many uncertain effects set '{name}': {error}") from None
        if name in self._groups:
            earlier = (self._built[other] for other in self._groups[name] if other in self._built)
            uncertain = (number for number in earlier if len(network.nodes[number].values) > 1)
            node = node._replace(siblings=tuple(sorted(uncertain)))
        self._built[name] = network.add(node)
        return self._built[name]

    def _choices(self, source: Source) -> list[Choice]:
        shape = tuple(len(self._network.nodes[parent].values) for parent in source.parents)
        choices = []
        for firing in source.firing.one_draw_each():
            table, effects = choice_table(firing, shape)
            node = table.node(source.parents, self._parameters, self._learner)
            choices.append(Choice(effects, (self._network.add(node),) if len(effects) > 1 else ()))
        return choices
