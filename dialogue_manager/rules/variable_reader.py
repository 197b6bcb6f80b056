"""Reads the `<variable>` elements of an initial state or of parameters."""

from dialogue_manager.errors import suggestion
from dialogue_manager.rules.domain import Table
from dialogue_manager.rules.expressions import MAX_MAGNITUDE
from dialogue_manager.rules.formulas import authored
from dialogue_manager.rules.markup import Element
from dialogue_manager.rules.priors import Dirichlet, Gaussian, Prior, Uniform
from dialogue_manager.rules.values import Kind, parse

MAX_AXES = 1000
_MAX_TOTAL_PROBABILITY = 1.01
_FIELDS = {"gaussian": ("mean", "variance"), "uniform": ("min", "max"), "dirichlet": ("alpha",)}


def read_variable(element: Element) -> tuple[str, Table | Prior]:
    """Return a variable's name, and its table or continuous distribution."""
    name = element.attributes("id")["id"] or element.fail("'id' is empty")
    if name.endswith("'"):
        element.fail(f"{name} is the next version of a variable; declare it without the '")
    children = [
        child for child in element.children("value", "distrib", "feature") if child.tag != "feature"
    ]
    if not any(child.tag == "distrib" for child in children):
        return name, _table(element, children)
    if len(children) > 1:
        element.fail("a variable holds either <value> elements or one <distrib>")
    return name, _prior(children[0])


def _table(variable: Element, values: list[Element]) -> Table:
    entries = []
    for element in values:
        (probability,) = _numbers(element, element.attributes(optional=("prob",)).get("prob", "1"))
        if probability < 0:
            element.fail(f"the probability {probability:g} is negative")
        text = element.text() or element.fail("<value> is empty; write None for no value")
        entries.append((authored(text), probability))
    total = sum(probability for _, probability in entries)
    if total > _MAX_TOTAL_PROBABILITY:
        variable.fail(f"the probabilities add up to {total:g}; a value without 'prob' counts as 1")
    return tuple(entries)


def _prior(element: Element) -> Prior:
    kind = element.attributes("type")["type"].lower()
    if kind not in _FIELDS:
        element.fail(f"there is no distribution '{kind}'{suggestion(kind, _FIELDS)}")
    fields: dict[str, list[Element]] = {name: [] for name in _FIELDS[kind]}
    for child in element.children(*fields):
        child.attributes()
        fields[child.tag].append(child)
    if kind == "dirichlet":
        alphas = tuple(_numbers(alpha, alpha.text())[0] for alpha in fields["alpha"])
        if not 2 <= len(alphas) <= MAX_AXES or min(alphas) <= 0:
            element.fail(f"a Dirichlet needs 2 to {MAX_AXES} <alpha> elements, each above 0")
        return Dirichlet(alphas)
    if any(len(found) != 1 for found in fields.values()):
        element.fail(f"a {kind} distribution needs one <{'> and one <'.join(fields)}>")
    first, second = (
        _numbers(found[0], found[0].text(), arrays=kind == "gaussian") for found in fields.values()
    )
    if kind == "uniform":
        return Uniform(*first, *second) if first < second else element.fail("min is not below max")
    if len(first) != len(second) or len(first) > MAX_AXES or min(second) <= 0:
        element.fail(f"a Gaussian needs a variance above 0 for each of at most {MAX_AXES} means")
    return Gaussian(first, second, is_vector=fields["mean"][0].text().startswith("["))


def _numbers(element: Element, text: str, *, arrays: bool = False) -> tuple[float, ...]:
    value = parse(text)
    if value.kind is not Kind.NUMBER and not (arrays and value.kind is Kind.ARRAY):
        hint = "; write decimals with a point" if "," in text else ""
        element.fail(f"'{text[:40]}' is not a number{hint}")
    numbers = tuple(item.number for item in value.items or (value,))
    if max(map(abs, numbers)) > MAX_MAGNITUDE:
        element.fail(f"'{text[:40]}' is too large")
    return numbers
