"""Runs a domain's language understanding apart from the rest, as the NLU node does."""

from collections.abc import Mapping
from dataclasses import replace

from dialogue_manager.inference.predictions import SUFFIX
from dialogue_manager.referring.lexicon import LAST_JARGON
from dialogue_manager.rules.domain import Declaration, Domain, Model
from dialogue_manager.rules.regexes import SLOT
from dialogue_manager.rules.values import parse
from dialogue_manager.system import DialogueSystem
from dialogue_manager.turn import Distribution


class Understanding:
    """Maps N-best lists to the distribution of one variable, usually the user's act."""

    def __init__(self, domain: Domain, variable: str) -> None:
        self.variable = variable
        self._domain = domain

    def interpret(self, hypotheses: str | Mapping[str, float]) -> dict[str, Distribution]:
        """Return the variable's distribution, or nothing if no rule gives it a value."""
        updated: set[str] = set()
        system = DialogueSystem(self._domain, modules=[lambda _, names: updated.update(names)])
        system.hear(hypotheses)
        return {self.variable: system.belief(self.variable)} if self.variable in updated else {}


def split(domain: Domain) -> tuple[Understanding | None, Domain]:
    """Return the understanding and the rest, or None and the whole if parting changes beliefs."""
    user = domain.settings.user
    own = tuple(model for model in domain.models if model.is_triggered_by(user))
    rest = replace(domain, models=tuple(model for model in domain.models if model not in own))
    outputs = {setter.variable for model in own for rule in model.rules for setter in rule.setters}
    if len(outputs) != 1 or not (output := outputs.pop()).is_plain:
        return None, domain
    if (
        output.text in (domain.settings.system, domain.settings.action)
        or any(_sets(domain, name) for name in (user, user + SUFFIX))
        or any(rule.reads(user) for rule in rest.rules())
        or not all(_needs_only(user, model, domain) for model in own)
    ):
        return None, domain
    # While a prediction waits no hypothesis is pruned, which leaves that to the rest.
    waiting = Declaration(((parse("true"), 1.0),), is_parameter=False, location=own[0].location)
    apart = replace(domain, models=own, declarations={SUFFIX: waiting}, notes=(), lexicon=None)
    return Understanding(apart, output.text), rest


def _sets(domain: Domain, name: str) -> bool:
    targets = (setter.variable for rule in domain.rules() for setter in rule.setters)
    named = (target for target in targets if not SLOT.fullmatch(target.source))
    return name in domain.declarations or any(each.match(name) is not None for each in named)


def _needs_only(user: str, model: Model, domain: Domain) -> bool:
    written = {setter.variable.text for rule in domain.rules() for setter in rule.setters}
    written |= domain.declarations.keys()
    if domain.lexicon:
        written |= {LAST_JARGON, *domain.lexicon.variables}
    return (
        not model.blocking
        and [trigger.text for trigger in model.triggers] == [user]
        and all(
            not (rule.is_utility or rule.is_volatile or rule.name_patterns)
            and all(
                name == user
                or (name not in written and any(name in c.bindable for c in rule.cases))
                for name in rule.input_names
            )
            for rule in model.rules
        )
    )
