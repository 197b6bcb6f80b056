"""Chooses the action with the best expected reward, now and after the user's reply."""

from random import Random
from string import ascii_lowercase

import numpy as np

from dialogue_manager.learning.reinforcement.rewards import Range, Rewards
from dialogue_manager.learning.reinforcement.tracker import Tracker, View
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import NONE, Value

BEAM = 3  # the best actions that are followed into the future, besides doing nothing
EXPLORATION = 0.5  # how often an action that would teach nothing gives way to silence


def plan(tracker: Tracker, view: View, rewards: Rewards, actions: Range) -> dict[Value, float]:
    """Return the value of each promising action. The tracker has absorbed the turn's view.

    Where look-ahead cannot change their order, the values are those of this turn alone.
    """
    table = rewards.table(view.ranges, actions)
    now = expected(view.joint, table)
    beam = {*np.argsort(-now, kind="stable")[:BEAM].tolist(), actions.index(NONE)}
    # An action that trails by more than the next turn could bring has no chance.
    least = now.max() - rewards.discount * max(table.max(), 0)
    values = {actions[index]: float(now[index]) for index in sorted(beam) if now[index] >= least}
    if rewards.horizon == 1 or len(values) == 1:
        return values
    totals = {}
    for action, value in values.items():
        if (foreseen := tracker.foresee(action)) is None:
            return values  # or else an action would gain just by being predictable
        totals[action] = value + rewards.discount * _after_the_reply(*foreseen, rewards, actions)
    return totals


def choose(tracker: Tracker, view: View, rewards: Rewards, actions: Range, random: Random) -> Value:
    """Return the best action. If its reward would teach nothing, sometimes do nothing instead.

    A learner that always asks to repeat would never find out that silence is right.
    """
    values = plan(tracker, view, rewards, actions)
    best = max(values, key=values.__getitem__)
    is_foregone = not np.ptp(rewards.table(view.ranges, (best,)))
    return NONE if is_foregone and random.random() < EXPLORATION else best


def expected(joint: Array, table: Array) -> Array:
    """Return each action's expected reward."""
    return np.asarray(joint.ravel() @ table.reshape(joint.size, -1))


def _after_the_reply(view: View, axis: int, rewards: Rewards, actions: Range) -> float:
    """Return the expected reward of the best action after each thing that may be heard.

    A reply that is best ignored is no turn of the user's. Or else it would pay to make them talk.
    """
    axes = ascii_lowercase[: view.joint.ndim]
    table = rewards.table(view.ranges, actions)
    by_reply = np.einsum(f"{axes},{axes}A->{axes[axis]}A", view.joint, table)
    is_turn = by_reply.argmax(axis=1) != actions.index(NONE)
    chance = np.einsum(f"{axes}->{axes[axis]}", view.joint)[is_turn].sum()
    if not chance:
        return 0.0
    by_reply = by_reply[is_turn] / chance
    unheard = by_reply.sum(axis=0)
    right, wrong, empty = rewards.recognition
    heard = right * by_reply + wrong * (unheard - by_reply) / max(len(by_reply) - 1, 1)
    return float(heard.max(axis=1).sum() + empty * unheard.max())
