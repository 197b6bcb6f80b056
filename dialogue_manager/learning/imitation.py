"""Learns a domain's parameters from a wizard's actions (section 4.1 of Lison 2015)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

import numpy as np

from dialogue_manager.errors import InputError, LimitError, Location
from dialogue_manager.jobs import in_parallel
from dialogue_manager.learning.corpus import Dialogue, Warn
from dialogue_manager.learning.cues import Script, scripts
from dialogue_manager.learning.likelihood import Likelihood
from dialogue_manager.learning.objections import object_to, unknown_actions
from dialogue_manager.learning.posterior import Posterior
from dialogue_manager.learning.probes import STEP, Outcome, Probes, Term, probe
from dialogue_manager.learning.source import Source
from dialogue_manager.learning.space import Space
from dialogue_manager.recording.transcript import NOTHING
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.effects import Quantity, Unknown
from dialogue_manager.rules.expressions import parse_expression
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import parse
from dialogue_manager.system import DialogueSystem

MAX_PROBABILITY_AXES = 200
# Starting other processes takes as long as following this many turns.
_TURNS_WORTH_SHARING = 400

T = TypeVar("T")


class Agreement(NamedTuple):
    """In how many of the wizard's turns a manager would have done the same."""

    hits: int
    turns: int

    @property
    def share(self) -> float:
        return self.hits / max(self.turns, 1)


@dataclass(frozen=True)
class Learner:
    """`rationality` is the p of eq. 8. Each round follows the dialogues once, and fits again."""

    source: Source
    rationality: float = 0.5
    rounds: int = 2
    jobs: int = -1

    def learn(self, dialogues: Sequence[Dialogue], warn: Warn = lambda _: None) -> Posterior:
        """Return the posterior over every parameter. It involves no random choice."""
        domain = self.source.read()
        prior, axes = Space.of(domain), _probability_axes(domain)
        _, followed = scripts(domain, dialogues)
        point, fit = prior.mean, None
        for number in range(1, self.rounds + 1):
            work = partial(_probed, self.source, tuple(point))
            found = self._each(work, followed, f"round {number} of {self.rounds}")
            outcomes = [outcome for script in found for outcome in script]
            if number == 1:
                object_to(domain, followed, outcomes, warn)
            if not (decisions := [each.decision for each in outcomes if each.decision]):
                raise InputError(f"{domain.path} offers none of the actions that the wizard chose")
            likelihood = Likelihood(decisions, point, axes, _Utilities(self.source, prior))
            fit = likelihood.fit(prior, self.rationality, fit)
            point = fit.mode
            if not axes:
                break
        assert fit
        turns = f"{len(outcomes):,} turns of a wizard, in {len(dialogues):,} dialogues"
        history = (*(domain.posterior.history if domain.posterior else ()), turns)
        return prior.posterior(point, fit.covariance, history)

    def agreement(
        self, posterior: Posterior | None, dialogues: Sequence[Dialogue], warn: Warn | None = None
    ) -> Agreement:
        """Run the domain through each dialogue as the wizard led it, and compare each choice."""
        domain = self.source.read()
        _, followed = scripts(domain, dialogues)
        if warn:
            for _, problem in unknown_actions(domain, (cue for each in followed for cue in each)):
                warn(problem)
        hits = self._each(partial(_hits, self.source, posterior), followed, "comparing")
        return Agreement(sum(hits), sum(cue.is_test for script in followed for cue in script))

    def _each(self, work: Callable[[Script], T], followed: list[Script], label: str) -> list[T]:
        is_long = sum(cue.is_test for script in followed for cue in script) > _TURNS_WORTH_SHARING
        return in_parallel(work, followed, label, self.jobs if is_long else 1)


def _probability_axes(domain: Domain) -> list[int]:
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


def _probed(source: Source, point: tuple[float, ...], script: Script) -> list[Outcome]:
    domain = _without_understanding(source)
    probes = Probes(domain, Space.of(domain), np.array(point), _probability_axes(domain))
    return list(probe(domain, probes, script))


def _hits(source: Source, posterior: Posterior | None, script: Script) -> int:
    domain = _without_understanding(source)
    system = DialogueSystem(domain.with_posterior(posterior) if posterior else domain, acts=())
    hits = 0
    for cue in script:
        with cue.named():
            trial = system.copy()
            acts = trial.observe(cue.observation).acts if cue.is_test else ()
            own = [act.action for act in acts if act.action] or [NOTHING]
            is_hit = cue.is_test and parse(own[0]).key == parse(cue.action).key
            hits += is_hit
            if is_hit and len(own) == 1:
                system = trial
            else:
                system.observe(cue.observation, acts=cue.acts)
    return hits


class _Utilities:
    """Gives the terms' values at a point, and their gradients."""

    def __init__(self, source: Source, space: Space) -> None:
        self._source, self._space = source, space
        self._quantity = lru_cache(None)(self._read)

    def __call__(self, terms: Sequence[Term], point: Array) -> tuple[Array, Array]:
        probes = Probes(self._source.read(), self._space, point, list(range(len(point))))
        values = np.array([probes.at_each(self._quantity(term)) for term in terms])
        return values[:, 0], (values[:, 1:] - values[:, :1]) / STEP

    def _read(self, term: Term) -> Quantity:
        if isinstance(term, float):
            return term
        known = tuple((name, parse(text)) for name, text in term[1])
        place = Location(str(self._source.domain), 0)
        return Unknown(parse_expression(term[0], self._source.functions), known, place)
