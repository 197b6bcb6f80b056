"""Finds what a corpus holds that its domain cannot learn from."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.learning.corpus import SPEECH, Warn
from dialogue_manager.learning.cues import Cue, Script
from dialogue_manager.learning.probes import Outcome
from dialogue_manager.outline import repertoire
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.values import NONE, parse


def object_to(
    domain: Domain, followed: Sequence[Script], outcomes: Sequence[Outcome], warn: Warn
) -> None:
    """Refuse an action that the domain does not have, and warn of whatever teaches nothing."""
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
        if name not in SPEECH and not _is_read(domain, name):
            warn(f"{place}: no rule reads {name[:60]}")


def unknown_actions(
    domain: Domain, cues: Iterable[Cue], offered: Iterable[Hashable] = ()
) -> Iterator[tuple[Cue, str]]:
    """Yield each cue whose action the rules neither name nor have offered, with a message."""
    named = repertoire(domain)
    known = {NONE.key, *offered, *(parse(text).key for text in named)}
    for cue in cues:
        if parse(cue.action).key not in known:
            hint = suggestion(cue.action, named)
            yield cue, f"{cue.location}: the domain has no action '{cue.action[:60]}'{hint}"


def _is_read(domain: Domain, name: str) -> bool:
    return bool(domain.triggered_by((name,))) or any(
        name in rule.input_names or any(each.match(name) is not None for each in rule.name_patterns)
        for rule in domain.rules()
    )
