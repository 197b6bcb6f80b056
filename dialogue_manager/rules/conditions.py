"""Conditions, and how they bind the free variables of a rule."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from dialogue_manager.errors import LimitError, Location
from dialogue_manager.rules.formulas import Call, Formula
from dialogue_manager.rules.relations import RELATIONS
from dialogue_manager.rules.templates import Bindings, Template, template
from dialogue_manager.rules.values import NONE, Kind, Value
from dialogue_manager.rules.words import words, words_pattern

MAX_GROUNDINGS = 5000

_SUCCESS: Sequence[Bindings] = ({},)
_FAILURE: Sequence[Bindings] = ()


@dataclass(frozen=True)
class Test:
    """An `<if>`: compares one variable with a value."""

    variable: Template
    relation: str
    value: Formula
    location: Location = field(repr=False)

    def tests(self) -> Iterator["Test"]:
        yield self

    def holds(self, inputs: Bindings) -> bool:
        variable = self.variable.fill(inputs)
        wanted = None if variable.slots else self.value.evaluate(inputs)
        if wanted is None:
            return False
        return RELATIONS[self.relation](inputs.get(variable.text, NONE), wanted)

    def groundings(self, inputs: Bindings) -> Sequence[Bindings]:
        """Return the bindings of free variables that could make this true."""
        variable = self.variable.fill(inputs)
        if variable.slots:
            return _SUCCESS
        wanted = self.value.evaluate(inputs)
        actual = inputs.get(variable.text, NONE)
        if wanted is None:
            return merge(
                {
                    slot: value
                    for slot, value in found.items()
                    if slot not in inputs and value is not NONE
                }
                for found in self._captures(actual, inputs)
            )
        if self.relation == "in" and variable.text not in inputs:
            return merge({variable.text: part} for part in wanted.parts)
        return _SUCCESS if RELATIONS[self.relation](actual, wanted) else _FAILURE

    def _captures(self, actual: Value, inputs: Bindings) -> Iterable[Bindings]:
        if isinstance(self.value, Call):
            return _FAILURE
        pattern = self.value.template.fill(inputs)
        if self.relation in ("=", "!="):
            found = pattern.match(actual.text)
            if found is not None:
                return (found,)
            return _SUCCESS if self.relation == "!=" else _FAILURE
        if self.relation not in ("contains", "says") or actual is NONE:
            return _FAILURE
        if self.relation == "says":
            pattern, actual = template(words_pattern(pattern.source)), words(actual)
        if actual.kind in (Kind.SET, Kind.ARRAY):
            matches = (pattern.match(member.text) for member in actual.items)
            return [found for found in matches if found is not None]
        return pattern.search(actual)


@dataclass(frozen=True)
class _Compound:
    children: tuple["Condition", ...]

    def tests(self) -> Iterator[Test]:
        for child in self.children:
            yield from child.tests()


class All(_Compound):
    """`and`. Each child sees what those before it bound. With no children it is true."""

    def holds(self, inputs: Bindings) -> bool:
        for child in self.children:  # noqa: SIM110 - a generator doubles the cost of this hot loop
            if not child.holds(inputs):
                return False
        return True

    def groundings(self, inputs: Bindings) -> Sequence[Bindings]:
        found = _SUCCESS
        for child in self.children:
            if found is _SUCCESS:
                found = child.groundings(inputs)
            else:
                found = merge(
                    {**earlier, **later}
                    for earlier in found
                    for later in child.groundings({**inputs, **earlier})
                )
            if not found:
                break
        return found


class AnyOf(_Compound):
    """`or`."""

    def holds(self, inputs: Bindings) -> bool:
        return any(child.holds(inputs) for child in self.children)

    def groundings(self, inputs: Bindings) -> Sequence[Bindings]:
        return merge(found for child in self.children for found in child.groundings(inputs))


class NotAll(All):
    """`not`: negates the conjunction of its children."""

    def holds(self, inputs: Bindings) -> bool:
        return not super().holds(inputs)

    def groundings(self, inputs: Bindings) -> Sequence[Bindings]:
        return super().groundings(inputs) or _SUCCESS


Condition = Test | All | AnyOf


def merge(groundings: Iterable[Bindings]) -> Sequence[Bindings]:
    """Drop each binding that an earlier one includes, and the empty one if there is another."""
    kept: dict[frozenset[object], Bindings] = {}
    succeeded, longest = False, 0
    for bindings in groundings:
        succeeded = True
        if not bindings:
            continue
        key = frozenset([(slot, value.key) for slot, value in bindings.items()])
        if len(key) >= longest or not any(key <= earlier for earlier in kept):
            kept.setdefault(key, bindings)
            longest = max(longest, len(key))
            if len(kept) > MAX_GROUNDINGS:
                raise LimitError(f"its free variables have more than {MAX_GROUNDINGS:,} bindings")
    return list(kept.values()) or (_SUCCESS if succeeded else _FAILURE)
