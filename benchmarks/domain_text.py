"""Writes domain XML from Python, for generated domains and for tests."""

from collections.abc import Mapping
from xml.sax.saxutils import escape, quoteattr


def element(tag: str, *children: str, **attributes: object) -> str:
    """Return an element whose children are XML."""
    listed = "".join(f" {name}={quoteattr(str(value))}" for name, value in attributes.items())
    return f"<{tag}{listed}>{''.join(children)}</{tag}>"


def when(variable: str, value: object, relation: str = "=") -> str:
    """Return a test."""
    return element("if", var=variable, value=value, relation=relation)


def put(variable: str, value: object, **attributes: object) -> str:
    """Return an assignment."""
    return element("set", var=variable, value=value, **attributes)


def effect(*assignments: str, **weight: object) -> str:
    """Return an effect, with its `prob` or `util`."""
    return element("effect", *assignments, **weight)


def case(*parts: str) -> str:
    """Return a case from its tests and effects. Loose assignments form one certain effect."""
    tests = [part for part in parts if not part.startswith(("<effect", "<set"))]
    effects = [part for part in parts if part.startswith("<effect")]
    if loose := [part for part in parts if part.startswith("<set")]:
        effects.append(effect(*loose))
    return element("case", element("condition", *tests), *effects)


def rule(*parts: str, **attributes: object) -> str:
    """Return a rule from its cases, or from the parts of its only case."""
    cases = parts if parts[0].startswith("<case") else [case(*parts)]
    return element("rule", *cases, **attributes)


def model(trigger: str, *rules: str, **attributes: object) -> str:
    """Return a model."""
    return element("model", *rules, trigger=trigger, **attributes)


def initial(name: str, table: Mapping[str, float]) -> str:
    """Return a variable of the initial state."""
    values = (element("value", escape(value), prob=p) for value, p in table.items())
    return element("initialstate", element("variable", *values, id=name))


def parameter(name: str, kind: str, **fields: object) -> str:
    """Return a continuous parameter. A tuple repeats its field, as a Dirichlet's `alpha` needs."""
    children = (
        element(field, str(each))
        for field, given in fields.items()
        for each in (given if isinstance(given, tuple) else (given,))
    )
    distribution = element("distrib", *children, type=kind)
    return element("parameters", element("variable", distribution, id=name))


def settings(**values: object) -> str:
    """Return settings."""
    return element("settings", *(element(name, str(value)) for name, value in values.items()))
