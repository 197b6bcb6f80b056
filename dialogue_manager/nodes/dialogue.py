"""Bases for the nodes that take part in a dialogue: sensors, actuators and users."""

import time
from collections.abc import Callable, Mapping
from threading import Lock
from typing import Any

from dialogue_manager.errors import InputError
from dialogue_manager.gate import ActionGate
from dialogue_manager.messages import (
    ACTION,
    STATE,
    UTTERANCE,
    Action,
    Observation,
    Phase,
    Variables,
    checked,
)
from dialogue_manager.nodes.base import GraphNode
from dialogue_manager.settings import S


class DialogueNode(GraphNode[S]):
    """A node that publishes observations, and may follow observations and actions."""

    def __init__(self, name: str, parameters: Mapping[str, Any]) -> None:
        super().__init__(name, parameters)
        self.send_observation = self.publisher(STATE)
        self.sent[STATE] = 0
        self._numbering = Lock()

    def observe(self, variables: Variables) -> None:
        """Publish one observation, from any thread."""
        with self._numbering:
            seq = self.sent[STATE] + 1
            observation = Observation(variables, self.name, seq, self.now(), run=self.settings.run)
            self.send_observation(checked(observation))
            self.sent[STATE] = seq

    def follow_observations(self, callback: Callable[[Observation], object]) -> None:
        """In `prepare`, ask for each observation as its source sent it."""

        def take(observation: Observation) -> None:
            if observation.run in (None, self.settings.run) and not observation.via:
                callback(observation)
                self.mark_taken(STATE, observation.run, observation.source, observation.seq)

        self.taken[STATE] = {}
        self.subscribe(STATE, Observation, take)

    def follow_actions(self, callback: Callable[[Action], object]) -> None:
        """In `prepare`, ask for each action that is of this run, new and not expired."""
        gate = ActionGate(self.settings.run, time.time)

        def take(action: Action) -> None:
            self.mark_taken(ACTION, action.run, action.source, action.id)
            try:
                gate.admit(action)
            except InputError as error:
                self.on_dropped(action, error)
            else:
                callback(action)

        self.taken[ACTION] = {}
        self.subscribe(ACTION, Action, take)

    def on_dropped(self, action: Action, reason: InputError) -> None:
        """Learn of an action that `follow_actions` held back."""

    def mark_taken(self, topic: str, run: str | None, source: str | None, number: int) -> None:
        """Record for the status that a message from one of the run's nodes is dealt with."""
        if run == self.settings.run and source and source in (self.name, *self.settings.nodes):
            self.taken[topic][source] = max(number, self.taken[topic].get(source, 0))


class ActionNode(DialogueNode[S]):
    """A node that carries out actions. Override `is_busy` if they outlast `perform`."""

    def __init__(self, name: str, parameters: Mapping[str, Any]) -> None:
        super().__init__(name, parameters)
        self.follow_actions(self._offer)

    def handles(self, action: Action) -> bool:
        """Tell whether an action is this node's to carry out, or else to call unknown."""
        raise NotImplementedError

    def perform(self, action: Action) -> None:
        """Begin an action without waiting for its end. Raise `InputError` if it is unknown."""
        raise NotImplementedError

    def on_dropped(self, action: Action, reason: InputError) -> None:
        # The manager speaks for actions of other runs, which may be any node's or none's.
        if action.run == self.settings.run and self.handles(action):
            self.complain(f"dropped: {reason}")

    def _offer(self, action: Action) -> None:
        try:
            if self.handles(action):
                self.perform(action)
        except InputError as error:
            self.complain(error)


class UserNode(DialogueNode[S]):
    """A node that speaks for a user, and knows when the robot has dealt with all that was said."""

    watches_status = True

    def __init__(self, name: str, parameters: Mapping[str, Any]) -> None:
        super().__init__(name, parameters)
        self.idle = False
        self.follow_actions(self.on_action)

    def say(self, utterance: str | Mapping[str, float]) -> None:
        """Publish an utterance or an N-best list. `on_idle` follows, even if it is ignored."""
        self.idle = False
        nbest = {utterance: 1.0} if isinstance(utterance, str) else dict(utterance)
        self.observe({UTTERANCE: nbest})

    def on_action(self, action: Action) -> None:
        """Learn what the robot does and says."""

    def on_idle(self) -> None:
        """Learn that the graph has become idle, follow-up actions included."""

    def step(self) -> None:
        super().step()
        was_idle = self.idle
        self.idle = self.phase == Phase.RUNNING and self.roster.idle()
        if self.idle and not was_idle:
            self.on_idle()
            super().step()
