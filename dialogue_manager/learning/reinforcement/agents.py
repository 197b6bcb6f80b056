"""The two ways to hold a dialogue for rewards: by planning, and by the domain's own utilities."""

from random import Random
from typing import Protocol

import numpy as np

from dialogue_manager.inference.actions import Actions
from dialogue_manager.learning.reinforcement.planner import choose
from dialogue_manager.learning.reinforcement.rewards import Range, Rewards
from dialogue_manager.learning.reinforcement.tracker import Model, Slopes, Tracker, View
from dialogue_manager.observations import Observation, read_observation
from dialogue_manager.rules.domain import Domain, Table
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import NONE, Value, parse
from dialogue_manager.system import DialogueSystem
from dialogue_manager.turn import Act, Turn
from dialogue_manager.understanding import split

HEARD_WEIGHT = 0.1  # of what was heard, beside the reward
TURNS_A_STEP = 5  # a model's tables are filled again after each step of learning
_SURPRISE = 1e-6  # the likelihood of a reward that is not due, for when nothing explains it
_REMEMBERED_TURNS = 10_000


class Agent(Protocol):
    """What users talk to. Each `respond` is followed by one `rewarded`."""

    def observe(self, observation: Observation, /) -> Turn:
        """Take news of anything but the user's turn."""

    def respond(self, observation: Observation, /) -> Turn:
        """Take what was heard of the user."""

    def rewarded(self, reward: float, /) -> None: ...


class Users(Protocol):
    """Simulated users, one for each seed."""

    def talk_to(self, agent: Agent, seed: int, /) -> None:
        """Hold one dialogue."""


class Habits:
    """What a planner leaves to the domain: understanding, wording, and reactions to other news.

    A reaction is that of a new dialogue in which only the last action has been taken.
    """

    def __init__(self, domain: Domain) -> None:
        self._understanding = split(domain)[0]
        self._settings = domain.settings
        self._new = DialogueSystem(domain)
        self._turns: dict[tuple[Value, str], Turn] = {}

    def read(self, observation: Observation) -> dict[str, Table]:
        user = self._settings.user
        if self._understanding and isinstance(words := observation.get(user), str | dict):
            observation = {name: each for name, each in observation.items() if name != user}
            observation |= self._understanding.interpret(words)
        return read_observation(observation, user)

    def worded(self, action: Value) -> Turn:
        if action is NONE:
            return Turn()
        return Turn((Act(action.text, self.react(NONE, self._doing(action)).wording),))

    def react(self, last: Value, observation: Observation) -> Turn:
        if (key := (last, repr(observation))) not in self._turns:
            if len(self._turns) > _REMEMBERED_TURNS:
                self._turns = {}
            system = self._new.copy()
            system.observe(self._doing(last))
            self._turns[key] = system.observe(observation)
        return self._turns[key]

    def _doing(self, action: Value) -> Observation:
        return {self._settings.action: action.text}


class Hindsight:
    """A belief that is also told each reward. It teaches the model, and never chooses an action."""

    def __init__(self, model: Model, rewards: Rewards) -> None:
        self.tracker = Tracker(model, rewards)
        self._rewards = rewards

    def weigh(self, action: Value, reward: float) -> tuple[View, Array]:
        """End a turn. Return its view, and the likelihood of the reward in each of its cells."""
        view = self.tracker.view()
        due = self._rewards.table(view.ranges, (action,))[..., 0]
        likelihood = np.where(np.abs(due - reward) < 1e-6, 1.0, _SURPRISE)
        self.tracker.absorb(view, likelihood)
        self.tracker.act(action)
        return view, likelihood


def lesson(view: View, likelihood: Array) -> Slopes:
    """Return the slopes of the log probability of a turn's reward and of what was heard.

    What was heard counts for less. Confidences are no model of the recogniser, and to fit them in
    full would teach that its noise is speech.
    """
    joint = view.sweep.joint
    with_reward, without = likelihood / (joint * likelihood).sum(), 1 / joint.sum()
    return view.sweep.slopes(with_reward - (1 - HEARD_WEIGHT) * without)


class PlanningAgent:
    """Holds one dialogue by planning with a model."""

    def __init__(
        self, model: Model, rewards: Rewards, actions: Range, habits: Habits, random: Random
    ) -> None:
        self.earned: list[float] = []
        self.tracker = Tracker(model, rewards)
        self.hindsight = Hindsight(model, rewards)
        self._rewards, self._actions, self._habits = rewards, actions, habits
        self._model, self._random = model, random
        self._lessons: list[Slopes] = []
        self._chosen = self._last = NONE

    def observe(self, observation: Observation) -> Turn:
        self._take(observation)
        turn = self._habits.react(self._last, observation)
        if turn.action:
            self._last = parse(turn.action)
            self.tracker.act(self._last)
            self.hindsight.tracker.act(self._last)
        return turn

    def respond(self, observation: Observation) -> Turn:
        self._take(observation)
        view = self.tracker.view()
        self.tracker.absorb(view)
        self._chosen = choose(self.tracker, view, self._rewards, self._actions, self._random)
        self.tracker.act(self._chosen)
        if self._chosen is not NONE:
            self._last = self._chosen
        return self._habits.worded(self._chosen)

    def rewarded(self, reward: float) -> None:
        self.earned.append(reward)
        self._lessons.append(lesson(*self.hindsight.weigh(self._chosen, reward)))
        if len(self._lessons) == TURNS_A_STEP:
            self.learn()

    def learn(self) -> None:
        """Teach the model the turns that it has not had yet. Call this at the end, too."""
        self._model.learn(self._lessons)
        self._lessons = []

    def _take(self, observation: Observation) -> None:
        tables = self._habits.read(observation)
        self.tracker.observe(tables)
        self.hindsight.tracker.observe(tables)


class DomainAgent(DialogueSystem):
    """Holds one dialogue as any run would. `offer` has the candidates of the user's last turn."""

    def __init__(self, domain: Domain, seed: int) -> None:
        super().__init__(domain, seed=seed)
        self.earned: list[float] = []
        self.offer: Actions | None = None

    def respond(self, observation: Observation) -> Turn:
        turn = DialogueSystem.observe(self, observation)
        offers = (choice.actions for choice in self._choices)
        self.offer = next((o for o in offers if self.domain.settings.action in o.names), None)
        return turn

    def rewarded(self, reward: float) -> None:
        self.earned.append(reward)

    def candidates(self) -> Range:
        """Return the action that each entry of the offer stands for."""
        offer, name = self.offer, self.domain.settings.action
        return tuple(offer.action(i)[name] for i in range(offer.utilities.size)) if offer else ()
