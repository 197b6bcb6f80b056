"""Predictions: `x^p` is a prior for the next value of `x`."""

from functools import lru_cache

import numpy as np

from dialogue_manager.inference.elimination import check_size
from dialogue_manager.inference.network import Network
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.relations import matches
from dialogue_manager.rules.values import NONE, Kind, Value, equal

SUFFIX = "^p"
_AGREEMENT_WITH_NONE = 0.02
_MAX_CACHED_CELLS = 2000


def link_prediction(network: Network, name: str) -> bool:
    """Weigh the new version of a variable by its prediction. False if the two cannot agree."""
    prediction = network.names.get(name + SUFFIX)
    if prediction is None or SUFFIX in name:
        return True
    network.used_predictions.append(name + SUFFIX)
    pair = (prediction, network.primed[name])
    predicted, actual = (network.nodes[number].values for number in pair)
    is_small = len(predicted) * len(actual) <= _MAX_CACHED_CELLS
    table = (agreements if is_small else agreements.__wrapped__)(predicted, actual)
    uncertain = tuple(number for number in pair if len(network.nodes[number].values) > 1)
    return network.observe((uncertain, table))


@lru_cache(256)
def agreements(predicted: tuple[Value, ...], actual: tuple[Value, ...]) -> Array:
    """Return the weight of each pair of values, with no axis for a side that is certain."""
    check_size(len(predicted) * len(actual))
    table = np.zeros((len(predicted), len(actual)))
    # Most values are plain strings, which agree only if equal: no need to try every pair.
    plain = {value.key: column for column, value in enumerate(actual) if _is_plain(value)}
    others = [column for column, value in enumerate(actual) if not _is_plain(value)]
    for row, value in enumerate(predicted):
        if _is_plain(value) and value.key in plain:
            table[row, plain[value.key]] = 1
        for column in others if _is_plain(value) else range(len(actual)):
            table[row, column] = _agreement(value, actual[column])
    return table.squeeze()


def _is_plain(value: Value) -> bool:
    return value.kind is Kind.STRING and not value.pattern


def _agreement(predicted: Value, actual: Value) -> float:
    if predicted is NONE or actual is NONE:
        return _AGREEMENT_WITH_NONE
    if equal(predicted, actual):
        return 1.0
    if predicted.kind is Kind.STRING is actual.kind:
        return float(matches(actual, predicted) or matches(predicted, actual))
    parts = predicted.parts
    shared = {part.key for part in parts} & {part.key for part in actual.parts}
    return len(shared) / len(parts) if parts else 0.0
