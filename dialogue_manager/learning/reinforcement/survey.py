"""Finds the actions and values of a task, by listening to a few dialogues under the domain."""

from collections.abc import Sequence
from typing import NamedTuple

from dialogue_manager.errors import InputError
from dialogue_manager.inference.predictions import SUFFIX
from dialogue_manager.learning.reinforcement.agents import DomainAgent, Habits, Users
from dialogue_manager.learning.reinforcement.rewards import Range, Rewards
from dialogue_manager.observations import Observation
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.values import NONE, parse
from dialogue_manager.turn import Turn

DIALOGUES = 4


class Survey(NamedTuple):
    """`hidden` has the values of what the rewards read and no sensor gives. `act` is one of it."""

    actions: Range
    hidden: dict[str, Range]
    act: str


def survey(domain: Domain, rewards: Rewards, users: Users, habits: Habits) -> Survey:
    """Return what both models are told of a task. They learn nothing from these dialogues."""
    notes = _Notes(set(), set(), set(), {name: set() for name in rewards.inputs})
    for seed in range(DIALOGUES):
        users.talk_to(_Listener(domain, seed, habits, notes), seed)
    if not notes.heard:
        raise InputError("the simulated users say nothing")
    if not (actions := notes.actions - {NONE.text}):
        raise InputError(
            f"{domain.path}: no rule offers a value of {rewards.action} "
            f"after the users' {', '.join(sorted(notes.heard))}"
        )
    if unknown := [name for name in rewards.required if not notes.values[name]]:
        raise InputError(
            f"{rewards.path}: the rewards depend on {', '.join(unknown)}, which {domain.path} "
            "never sets; give rewards in the domain's own variables"
        )
    if not (acts := [name for name in rewards.inputs if name in notes.heard]):
        heard = " or ".join(sorted(notes.heard))
        raise InputError(f"{rewards.path}: the rewards must depend on the user's act, {heard}")
    hidden = {
        name: _in_order(sorted(values))
        for name, values in notes.values.items()
        if name == acts[0] or (len(values) > 1 and name not in notes.sensed)
    }
    return Survey(_in_order([NONE.text, *sorted(actions)]), hidden, acts[0])


class _Notes(NamedTuple):
    actions: set[str]
    heard: set[str]
    sensed: set[str]
    values: dict[str, set[str]]


class _Listener(DomainAgent):
    def __init__(self, domain: Domain, seed: int, habits: Habits, notes: _Notes) -> None:
        super().__init__(domain, seed)
        self._habits, self._notes = habits, notes

    def observe(self, observation: Observation, **_: object) -> Turn:
        self._notes.sensed.update(observation)
        return super().observe(observation)

    def respond(self, observation: Observation) -> Turn:
        turn = super().respond(observation)
        self._notes.heard.update(self._habits.read(observation))
        self._notes.actions.update(action.text for action in self.candidates())
        for name, values in self._notes.values.items():
            values.update(self.belief(name), self.belief(name + SUFFIX))
            values.discard(NONE.text)
        return turn


def _in_order(texts: Sequence[str]) -> Range:
    return tuple(map(parse, texts))
