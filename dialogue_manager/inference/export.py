"""Exports the belief network to pgmpy, and through it to the Bayesian Interchange Format."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from dialogue_manager.errors import DialogueError, InputError
from dialogue_manager.inference.network import Network

if TYPE_CHECKING:
    from pgmpy.models import DiscreteBayesianNetwork


def to_pgmpy(network: Network) -> "DiscreteBayesianNetwork":
    """Return the network, with variables and values named as in `beliefs`."""
    return _model(network, str)


def to_bif(network: Network) -> str:
    """Return the network as BIF, whose names hold only letters, digits, `_` and `-`."""
    model = _model(network, _bif_name)
    from pgmpy.readwrite import BIFWriter

    return str(BIFWriter(model))


def _model(network: Network, spell: Callable[[str], str]) -> "DiscreteBayesianNetwork":
    try:
        from pgmpy.factors.discrete import TabularCPD
        from pgmpy.models import DiscreteBayesianNetwork
    except ImportError:
        raise DialogueError('exporting needs pgmpy: pip install ".[pgmpy]"') from None
    if network.primed or len(network.nodes) > len(network.names):
        raise InputError("the network can be exported between turns, not from a module")
    names = dict(zip(network.names.values(), _distinct(map(spell, network.names)), strict=True))
    states = {
        names[number]: _distinct(spell(value.text) for value in node.values)
        for number, node in network.nodes.items()
    }
    model = DiscreteBayesianNetwork()
    model.add_nodes_from(states)
    for number, node in network.nodes.items():
        name, parents = names[number], [names[parent] for parent in node.parents]
        model.add_edges_from((parent, name) for parent in parents)
        table = TabularCPD(
            name,
            len(node.values),
            node.table.reshape(-1, len(node.values)).T,
            evidence=parents,
            evidence_card=node.table.shape[:-1],
            state_names={each: states[each] for each in (name, *parents)},
        )
        model.add_cpds(table)
    return model


def _bif_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "_", text, flags=re.ASCII).strip("_") or "_"


def _distinct(texts: Iterable[str]) -> list[str]:
    found: dict[str, None] = {}
    for text in texts:
        unused = text
        while unused in found:
            unused += "_"
        found[unused] = None
    return list(found)
