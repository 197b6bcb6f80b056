"""The default policy: a Bayesian belief in which each term is evidence about the others.

The user has one of several profiles. Given the profile, each term is known independently.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dialogue_manager.referring.behaviour import Behaviour
from dialogue_manager.referring.policies import Policy
from dialogue_manager.referring.task import Knowledge, Task
from dialogue_manager.referring.user_model import UserModel
from dialogue_manager.rules.priors import Array

# The prior chances that a user is like a training user, is halfway between two, knows terms at
# random, or tends to know just those that the training users do not.
LIKE, BETWEEN, UNLIKE, CONTRARY = 0.38, 0.38, 0.19, 0.05
UNLIKE_SHARES = (1 / 6, 1 / 2, 5 / 6)
SLIP = 0.02  # the chance that a term goes against the profile
CLAIM_ODDS = 50.0
# Some of what a probe would show about other terms will come out anyway.
FORESIGHT = 0.5
QUESTION_COST = 0.03  # in entities named wrongly throughout
_MAX_PASSES = 20
_LEAST_CHANCE = 1e-3


def profiles(users: Collection[Knowledge], entities: int) -> tuple[Array, Array]:
    """Return each profile's chance of knowing each term, and the profiles' prior."""
    ranked = [[place in user for place in range(entities)] for user in sorted(users, key=len)]
    known = np.array(ranked, float).reshape(len(users), entities)
    groups = (
        (known, LIKE),
        ((known[:-1] + known[1:]) / 2, BETWEEN),
        (np.outer(UNLIKE_SHARES, np.ones(entities)), UNLIKE),
        ([1 - known.mean(axis=0)] if users else [], CONTRARY),
    )
    prior = np.array([weight / len(rows) for rows, weight in groups for _ in rows])
    return np.array([row for rows, _ in groups for row in rows]).clip(
        SLIP, 1 - SLIP
    ), prior / prior.sum()


class _Belief(NamedTuple):
    weights: Array  # of the profiles
    given: Array  # each term's chance under each profile
    chances: Array
    asks: Array  # the chance that a user who did not know a term would now ask about it
    left: Array  # the share of each entity's mentions that is still to come
    saved: Array  # the share that suits a user who does not know the term, if jargon comes first

    def worth(self, known: Array, total: float) -> Array:
        """Return each entity's accuracy to come, in outcomes of probability `total`."""
        unknown = total - known
        return np.maximum(unknown * self.left, known * self.left + unknown * self.saved)


class Bayesian(Policy):
    """Uses the jargon that is probably known or was taught, and other jargon as a probe."""

    def __init__(self, task: Task, behaviour: Behaviour) -> None:
        self.behaviour = behaviour
        self._profiles, self._prior = profiles(task.training.values(), len(task.entities))
        self._mentions = np.maximum(task.mentions, 1)
        self._ask_unknown = [_possible(behaviour.ask_unknown(each)) for each in task.entities]
        self._ask_known = _possible(behaviour.ask_known)
        self._last: tuple[UserModel, _Belief] | None = None

    def chances(self, user: UserModel) -> Sequence[float]:
        chances: list[float] = self._belief(user).chances.tolist()
        return chances

    def uses_jargon(self, user: UserModel, place: int) -> bool:
        term = user.terms[place]
        if term.taught:
            return True
        belief = self._belief(user)
        is_likely = bool(belief.chances[place] >= 0.5)
        return is_likely or (not term.asked and self._is_worth_probing(belief, place))

    def _is_worth_probing(self, belief: _Belief, place: int) -> bool:
        """Weigh a mention that is probably wrong against what the response would show."""
        own, chance = belief.given[:, place], belief.chances[place]
        asking = belief.weights * (own * self._ask_known + (1 - own) * belief.asks[place])
        asks, known_if_so = asking.sum(), asking @ belief.given
        gains = (
            belief.worth(known_if_so, asks)
            + belief.worth(belief.chances - known_if_so, 1 - asks)
            - belief.worth(belief.chances, 1)
        )
        # A live dialogue may name an entity more often than its script does.
        left, saved = max(belief.left[place], 1 / self._mentions[place]), belief.saved[place]
        probing = chance * left + (1 - chance) * saved + FORESIGHT * (gains.sum() - gains[place])
        return bool(probing - QUESTION_COST * asks > (1 - chance) * left)

    def _belief(self, user: UserModel) -> _Belief:
        last = self._last
        if last is None or last[0] is not user:
            last = self._last = user, self._infer(user)
        return last[1]

    def _infer(self, user: UserModel) -> _Belief:
        rates = self._ask_known, self.behaviour.learn_per_repeat
        evidence = [
            _evidence(term.passes, term.asked, term.claimed, ask, *rates)
            for term, ask in zip(user.terms, self._ask_unknown, strict=True)
        ]
        odds, asks = np.array(evidence).T
        known = self._profiles * odds
        either = known + 1 - self._profiles
        logs = np.log(either).sum(axis=1)
        weights = self._prior * np.exp(logs - logs.max())
        weights /= weights.sum()
        given = known / either
        coming = np.maximum(self._mentions - [term.mentions for term in user.terms], 0)
        saved = asks * np.maximum(coming - 1, 0) / self._mentions
        return _Belief(weights, given, weights @ given, asks, coming / self._mentions, saved)


def _possible(chance: float) -> float:
    return min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)


@lru_cache(1024)
def _evidence(
    passes: int, asked: bool, claimed: bool, ask_unknown: float, ask_known: float, learn: float
) -> tuple[float, float]:
    """Return the likelihood ratio that a term was known, and the chance of a question if not."""
    known, unknown, learned = 1.0, 1.0, 0.0
    for asks in [False] * min(passes, _MAX_PASSES) + [True] * asked:
        if_known = ask_known if asks else 1 - ask_known
        known, learned = known * if_known, learned * if_known
        unknown *= ask_unknown if asks else 1 - ask_unknown
        unknown, learned = unknown * (1 - learn), learned + unknown * learn
    either = unknown + learned
    odds = known / either * (CLAIM_ODDS if claimed else 1)
    return odds, (unknown * ask_unknown + learned * ask_known) / either
