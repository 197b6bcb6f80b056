"""Learns a domain's parameters from a wizard's actions (section 4.1 of Lison 2015)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from dialogue_manager.errors import InputError
from dialogue_manager.jobs import in_parallel
from dialogue_manager.learning.corpus import Dialogue, Warn
from dialogue_manager.learning.cues import Script, scripts
from dialogue_manager.learning.likelihood import Likelihood
from dialogue_manager.learning.objections import object_to, unknown_actions
from dialogue_manager.learning.passes import hits, probability_axes, probed
from dialogue_manager.learning.posterior import Posterior
from dialogue_manager.learning.reweighing import reweighed
from dialogue_manager.learning.source import Source
from dialogue_manager.learning.space import Space
from dialogue_manager.learning.terms import Terms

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
    seed: int = 0
    jobs: int = -1

    def learn(self, dialogues: Sequence[Dialogue], warn: Warn = lambda _: None) -> Posterior:
        """Return the posterior over every parameter."""
        domain = self.source.read()
        prior, axes = Space.of(domain), probability_axes(domain)
        _, followed = scripts(domain, dialogues)
        point, fit = prior.mean, None
        for number in range(1, self.rounds + 1):
            work = partial(probed, self.source, tuple(point))
            found = self._each(work, followed, f"round {number} of {self.rounds}")
            outcomes = [outcome for script in found for outcome in script]
            if number == 1:
                object_to(domain, followed, outcomes, warn)
            if not (decisions := [each.decision for each in outcomes if each.decision]):
                raise InputError(f"{domain.path} offers none of the actions that the wizard chose")
            likelihood = Likelihood(decisions, point, axes, Terms(self.source, prior))
            fit = likelihood.fit(prior, self.rationality, fit)
            point = fit.centre
            if not axes:
                break
        assert fit
        if unseen := sum(each.is_chosen for turns in dialogues for each in turns) - len(outcomes):
            warn(f"in {unseen:,} turns nothing new is observed, so their actions teach nothing")
        fit = reweighed(fit, prior, partial(likelihood.exact, self.rationality), self.seed)
        turns = f"{len(outcomes):,} turns of a wizard, in {len(dialogues):,} dialogue"
        turns += "s" * (len(dialogues) != 1)
        history = (*(domain.posterior.history if domain.posterior else ()), turns)
        return self.source.with_kept(prior.posterior(fit.centre, fit.covariance, history))

    def agreement(
        self, posterior: Posterior | None, dialogues: Sequence[Dialogue], warn: Warn | None = None
    ) -> Agreement:
        """Run the domain through each dialogue as the wizard led it, and compare each choice."""
        domain = self.source.read()
        _, followed = scripts(domain, dialogues)
        if warn:
            for _, problem in unknown_actions(domain, (cue for each in followed for cue in each)):
                warn(problem)
        counts = self._each(partial(hits, self.source, posterior), followed, "comparing")
        return Agreement(sum(counts), sum(cue.is_test for script in followed for cue in script))

    def _each(self, work: Callable[[Script], T], followed: list[Script], label: str) -> list[T]:
        is_long = sum(cue.is_test for script in followed for cue in script) > _TURNS_WORTH_SHARING
        return in_parallel(work, followed, label, self.jobs if is_long else 1)
