"""The two ways of following one dialogue. Other processes run these, so they import little."""

from functools import lru_cache

import numpy as np

from dialogue_manager.errors import LimitError
from dialogue_manager.learning.cues import Script, scripts
from dialogue_manager.learning.posterior import Posterior
from dialogue_manager.learning.probes import Outcome, Probes, probe
from dialogue_manager.learning.source import Source
from dialogue_manager.learning.space import Space
from dialogue_manager.recording.transcript import NOTHING
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.values import parse
from dialogue_manager.system import DialogueSystem

MAX_PROBABILITY_AXES = 200


def probability_axes(domain: Domain) -> list[int]:
    """Return the axes of the parameters that probability rules read."""
    read = {
        name
        for rule in domain.rules()
        for effect in rule.effects
        if not (rule.is_utility or isinstance(effect.weight, float))
        for name in effect.weight.names
    }
    space = Space.of(domain)
    axes = space.indices([name for name in domain.parameters if name in read])
    if len(axes) > MAX_PROBABILITY_AXES:
        raise LimitError(
            f"{domain.path}: its probabilities have {len(axes):,} free numbers; "
            f"a wizard can teach at most {MAX_PROBABILITY_AXES}"
        )
    return axes


@lru_cache(2)
def _without_understanding(source: Source) -> Domain:
    return scripts(source.read(), ())[0]


@lru_cache(1)
def _probes(source: Source, point: tuple[float, ...]) -> Probes:
    domain = _without_understanding(source)
    return Probes(domain, Space.of(domain), np.array(point), probability_axes(domain))


def probed(source: Source, point: tuple[float, ...], script: Script) -> list[Outcome]:
    """Return each test's decision, with its slopes at a point."""
    return list(probe(_without_understanding(source), _probes(source, point), script))


def hits(source: Source, posterior: Posterior | None, script: Script) -> int:
    """Count the tests in which the domain itself would have done as the wizard did."""
    domain = _without_understanding(source)
    system = DialogueSystem(domain.with_posterior(posterior) if posterior else domain, acts=())
    count = 0
    for cue in script:
        with cue.named():
            trial = system.copy()
            acts = trial.observe(cue.observation).acts if cue.is_test else ()
            own = [act.action for act in acts if act.action] or [NOTHING]
            is_hit = cue.is_test and parse(own[0]).key == parse(cue.action).key
            count += is_hit
            if is_hit and len(own) == 1:
                system = trial
            else:
                system.observe(cue.observation, acts=cue.acts)
    return count
