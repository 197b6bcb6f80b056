"""Checks what programs pass to the dialogue system, and turns it into tables."""

from collections.abc import Callable, Hashable, Mapping
from itertools import product
from numbers import Real
from operator import attrgetter
from typing import cast

import numpy as np

from dialogue_manager.errors import InputError, LimitError
from dialogue_manager.inference.draws import COMPLETE
from dialogue_manager.inference.network import Node
from dialogue_manager.inference.predictions import SUFFIX
from dialogue_manager.rules.domain import Table
from dialogue_manager.rules.formulas import authored
from dialogue_manager.rules.values import NONE, Value, from_python, tidied, verbatim

MAX_VARIABLES = 1000
MAX_HYPOTHESES = 2000
MAX_CHARACTERS = 10_000
MAX_CHARACTERS_IN_ALL = 200_000

# A certain value (text, a number, a boolean, a list, a set or None), or values with probabilities.
Content = object
Observation = Mapping[str, Content]


def read_observation(observation: Observation, user: str) -> dict[str, Table]:
    """Return each variable's table. Whatever comes with the user's words keeps its spelling."""
    if not isinstance(observation, Mapping):
        raise InputError(
            f"an observation maps variables to values; got {type(observation).__name__}"
        )
    if len(observation) > MAX_VARIABLES:
        raise LimitError(f"an observation may set at most {MAX_VARIABLES:,} variables")
    tables = {}
    for name, content in observation.items():
        if not isinstance(name, str) or not name.strip() or name.strip().endswith("'"):
            raise InputError(f"{name!r:.60} cannot be the name of a variable")
        _check_text("a variable's name", name)
        read = (
            authored if name.endswith(SUFFIX) else verbatim if user in observation else from_python
        )
        tables[name.strip()] = _table(name, content, read)
    return tables


def node_of(table: Table) -> Node:
    """Return a node without parents. Repeated values add up, and missing mass goes to None."""
    values: dict[Hashable, Value] = {}
    masses: dict[Hashable, float] = {}
    total = sum(probability for _, probability in table)
    for value, probability in (*table, (NONE, 1 - total if total < COMPLETE else 0)):
        if probability > 0:
            values.setdefault(value.key, value)
            masses[value.key] = masses.get(value.key, 0.0) + probability
    # In a fixed order, the same values with new probabilities reuse the rules' cached tables.
    ordered = tuple(sorted(values.values(), key=attrgetter("text")))
    return Node(ordered, np.array([masses[value.key] for value in ordered]) / sum(masses.values()))


def joined(first: Table, second: Table) -> Table:
    """Return the distribution of two independent stretches of speech put together."""
    left, right = node_of(first), node_of(second)
    if len(left.values) * len(right.values) > MAX_HYPOTHESES:
        raise LimitError(f"the utterance so far would have over {MAX_HYPOTHESES:,} hypotheses")
    values = [
        verbatim(" ".join(part.text for part in pair if part is not NONE) or NONE.text)
        for pair in product(left.values, right.values)
    ]
    _check_text("the utterance so far", max((value.text for value in values), key=len))
    return tuple(zip(values, np.outer(left.table, right.table).ravel().tolist(), strict=True))


def _table(name: str, content: Content, read: Callable[[str], Value]) -> Table:
    entries = content.items() if isinstance(content, Mapping) else [(content, 1.0)]
    if len(entries) > MAX_HYPOTHESES:
        raise LimitError(f"'{name}' has {len(entries):,} values; the limit is {MAX_HYPOTHESES:,}")
    table, characters = [], 0
    for thing, score in entries:
        if not isinstance(thing, str | Real | np.bool_ | list | tuple | set | frozenset | None):
            raise InputError(f"a value of '{name}' cannot be of type {type(thing).__name__}")
        _check_text(f"a value of '{name}'", text := str(thing))
        if (characters := characters + len(text)) > MAX_CHARACTERS_IN_ALL:
            raise LimitError(f"'{name}' has over {MAX_CHARACTERS_IN_ALL:,} characters in all")
        if not isinstance(score, float | Real) or not 0 <= cast("float", score) < 1e30:
            raise InputError(f"{thing!r:.60} of '{name}' has {score!r:.20} as its probability")
        if isinstance(thing, str):
            value = read(tidied(thing)) if thing.strip() else NONE
        else:
            value = from_python(thing)
        table.append((value, float(score)))
    return tuple(table)


def _check_text(what: str, text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"{what} has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"{what} is not valid Unicode: {text!r:.60}") from None
