"""A domain at a glance: its text, its actions, and how its variables hang together."""

import codecs
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import islice, product
from pathlib import Path

from dialogue_manager.errors import DialogueError, DomainError
from dialogue_manager.messages import Fault, Outline
from dialogue_manager.referring.lexicon import Lexicon
from dialogue_manager.rules.conditions import All, AnyOf, Condition, Test
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.formulas import Call, Formula
from dialogue_manager.rules.priors import Prior
from dialogue_manager.rules.values import NONE, Value

MAX_VALUES = 500
MAX_PASSES = 10
MAX_TEXT_BYTES = 400_000
MAX_LINKS = 1000


def outline(domain: Domain, files: Mapping[str, bytes], run: str | None = None) -> Outline:
    """Describe a domain, given its files by the names that its rules know them by."""
    texts, room = {}, MAX_TEXT_BYTES
    for name in sorted(files, key=lambda name: len(files[name])):
        if (room := room - len(files[name])) >= 0:
            texts[name] = _text(files[name])
    triggers: dict[tuple[str, str], None] = {}
    reads: dict[tuple[str, str], None] = {}
    for model in domain.models:
        for rule in model.rules:
            for output in dict.fromkeys(setter.variable.text for setter in rule.setters):
                triggers.update({(each.text, output): None for each in model.triggers})
                reads.update({(name.rstrip("'"), output): None for name in rule.read_names})
    return Outline(
        sha256(b"\0".join(files.values())).hexdigest()[:12],
        texts,
        domain.settings.user,
        domain.settings.action,
        repertoire(domain),
        tuple(link for link in triggers if link[0] != link[1])[:MAX_LINKS],
        tuple(link for link in reads if link[0] != link[1])[:MAX_LINKS],
        terms=_terms(domain.lexicon) if domain.lexicon else {},
        run=run,
    )


def _terms(lexicon: Lexicon) -> dict[str, str]:
    jargon = (entity.jargon for entity in lexicon.task.entities)
    return dict(zip(lexicon.variables, jargon, strict=True))


def files_of(domain: Domain) -> dict[str, bytes]:
    """Return the content of a domain's files."""
    return {str(file): file.read_bytes() for file in domain.files}


def fault(error: DialogueError | OSError) -> Fault:
    """Describe why a domain cannot be loaded, with the line at fault."""
    if not isinstance(error, DomainError):
        return Fault(str(error))
    (file, line), text = error.location, ""
    with suppress(OSError, IndexError):
        text = _text(Path(file).read_bytes()).split("\n")[line - 1].strip()[:200] if line else ""
    return Fault(error.problem, file, line, text)


def _text(content: bytes) -> str:
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")


def repertoire(domain: Domain) -> tuple[str, ...]:
    """Return the actions that the rules name, or can make from their variables' known values."""
    known: dict[str, dict[str, Value]] = {
        name: {value.text: value for value, _ in declared.content}
        for name, declared in domain.declarations.items()
        if not isinstance(declared.content, Prior)
    }
    sources: list[tuple[str, Formula, list[Condition]]] = [
        (setter.variable.text, setter.value, [each.condition for each in rule.cases[: number + 1]])
        for rule in domain.rules()
        for number, case in enumerate(rule.cases)
        for effect in case.effects
        for setter in effect.setters
        if not (setter.negated or isinstance(setter.value, Call))
    ]
    for _ in range(MAX_PASSES):
        before = sum(map(len, known.values()))
        for name, formula, conditions in sources:
            values = known.setdefault(name, {})
            for value in list(_values(formula, conditions, known)):
                if len(values) < MAX_VALUES and not value.pattern:
                    values.setdefault(value.text, value)
        if sum(map(len, known.values())) == before:
            break
    return tuple(sorted(known.get(domain.settings.action, {}).keys() - {NONE.text}))


def _values(
    formula: Formula, conditions: list[Condition], known: dict[str, dict[str, Value]]
) -> Iterator[Value]:
    """Yield what a formula can give, under the conditions of its rule's cases up to its own."""
    *earlier, condition = conditions

    def left(name: str) -> Iterator[Value]:
        values = known.get(name, {}).values()
        return (each for each in values if not any(_takes(c, name, each) for c in earlier))

    def choices(slot: str) -> Iterator[Value]:
        values = left(slot) if slot in known else _bound(condition, slot, left)
        return (each for each in dict.fromkeys(values) if _allows(condition, slot, each))

    slots = list(dict.fromkeys(formula.slots))
    for filling in islice(product(*map(choices, slots)), MAX_VALUES):
        if (value := formula.evaluate(dict(zip(slots, filling, strict=True)))) is not None:
            yield value


def _bound(
    condition: Condition, slot: str, known: Callable[[str], Iterator[Value]]
) -> Iterator[Value]:
    """Yield what a free variable takes from a list, or from a match with a known value."""
    for test in condition.tests():
        name = test.variable.text
        if name == slot and test.relation == "in":
            yield from (found[slot] for found in test.groundings({}) if slot in found)
        elif test.relation == "=" and slot in test.value.slots:
            for value in known(name):
                yield from (each[slot] for each in test.groundings({name: value}) if slot in each)


def _takes(condition: Condition, name: str, value: Value) -> bool:
    """Tell whether one variable's value is enough to make a condition hold."""
    is_alone = all(t.variable.text == name and not t.value.slots for t in condition.tests())
    return is_alone and condition.holds({name: value})


def _allows(condition: Condition, name: str, value: Value) -> bool:
    """Tell whether a condition may hold while a variable has a value."""
    if type(condition) is All:
        return all(_allows(child, name, value) for child in condition.children)
    if isinstance(condition, AnyOf):
        return any(_allows(child, name, value) for child in condition.children)
    if not isinstance(condition, Test) or condition.variable.text != name:
        return True
    if isinstance(condition.value, Call) or (condition.value.slots and condition.relation != "="):
        return True
    return bool(condition.groundings({name: value}))
