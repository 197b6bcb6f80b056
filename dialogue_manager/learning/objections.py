"""Finds what a corpus holds that its domain cannot learn from."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.learning.corpus import SPEECH, Warn, is_read
from dialogue_manager.learning.cues import Cue, Script
from dialogue_manager.learning.probes import Outcome
from dialogue_manager.learning.space import Space
from dialogue_manager.outline import repertoire
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.effects import Setter
from dialogue_manager.rules.priors import Dirichlet
from dialogue_manager.rules.regexes import SLOT
from dialogue_manager.rules.values import NONE, parse


def object_to(
    domain: Domain, followed: Sequence[Script], outcomes: Sequence[Outcome], warn: Warn
) -> None:
    """Refuse an action that the domain does not have, and warn of whatever teaches nothing."""
    if not _decided(domain):
        raise InputError(
            f"{domain.path}: no utility rule sets {domain.settings.action}; name the variable "
            "that the wizard chooses in <settings>, as in <action>u_m</action>"
        )
    for problem in (*_tested(domain), *_saturated(domain)):
        warn(problem)
    cues = [cue for script in followed for cue in script]
    for cue, problem in unknown_actions(domain, cues, (key for o in outcomes for key in o.offered)):
        if cue.is_test:
            raise InputError(problem)
        warn(problem)
    for outcome in outcomes:
        if not outcome.decision and (outcome.offered or parse(outcome.cue.action) is not NONE):
            cue = outcome.cue
            warn(f"{cue.location}: the rules do not offer {cue.action} here, so it teaches nothing")
    first = {name: cue.location for cue in reversed(cues) for name in cue.observation}
    for name, place in first.items():
        if name not in SPEECH and not is_read(domain, name):
            warn(f"{place}: no rule reads {name[:60]}")


def unknown_actions(
    domain: Domain, cues: Iterable[Cue], offered: Iterable[Hashable] = ()
) -> Iterator[tuple[Cue, str]]:
    """Yield each cue whose action the rules neither name nor have offered, with a message."""
    named = repertoire(domain)
    known = {NONE.key, *offered, *(parse(text).key for text in named)}
    # Such as Book({City}), which takes whatever the user says.
    open_ended = [
        template
        for template in (each.value.template for each in _decided(domain))
        if template.slots
        and all(template.match(text) is None for text in named)
        and not SLOT.fullmatch(template.source)
    ]
    for cue in cues:
        is_open = any(template.match(cue.action) is not None for template in open_ended)
        if not (is_open or parse(cue.action).key in known):
            hint = suggestion(cue.action, named)
            yield cue, f"{cue.location}: the domain has no action '{cue.action[:60]}'{hint}"


def _tested(domain: Domain) -> Iterator[str]:
    """Name each parameter that a rule reads as a value."""
    for name in domain.parameters:
        if any(name in rule.read_names for rule in domain.rules()):
            declared = domain.declarations[name].location
            yield f"{declared}: a rule tests or copies {name}, so it is not learned"


def _saturated(domain: Domain) -> Iterator[str]:
    """Name each probability that starts where it is cut off, so that no slope leads from there."""
    space = Space.of(domain)
    means = {
        name: dict(enumerate(value)) if space.priors[name].is_vector else value[0]
        for name, (value,) in space.values(space.mean[None]).items()
    }
    unbounded = {name for name, prior in space.priors.items() if not isinstance(prior, Dirichlet)}
    for case in (case for rule in domain.rules() if not rule.is_utility for case in rule.cases):
        for effect in case.effects:
            weight = effect.weight
            if isinstance(weight, float) or unbounded.isdisjoint(weight.names):
                continue
            # Several effects are rescaled to add up to 1, so more than that is still of use.
            start = weight.evaluate(means)
            if start is not None and (start <= 0 or (start >= 1 and len(case.effects) == 1)):
                yield (
                    f"{effect.location}: the probability {weight.text} is {start:g} at the prior's "
                    "mean, so it is not learned; have it start between 0 and 1"
                )


def _decided(domain: Domain) -> list[Setter]:
    """Return the assignments to the action in the utility rules."""
    setters = (setter for rule in domain.rules() if rule.is_utility for setter in rule.setters)
    return [each for each in setters if each.variable.match(domain.settings.action) is not None]
