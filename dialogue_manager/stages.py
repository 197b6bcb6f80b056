"""The two stages between an observation and an action, as messages in and messages out."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from dialogue_manager.errors import InputError
from dialogue_manager.messages import (
    USER_ACT,
    UTTERANCE,
    Action,
    Belief,
    Observation,
    TurnRecord,
    Variables,
    checked,
)
from dialogue_manager.rules.domain import Domain
from dialogue_manager.system import DialogueSystem
from dialogue_manager.turn import Act, Explanation, Turn
from dialogue_manager.understanding import split


def variables_for(domain: Domain, observation: Observation) -> Variables:
    """Return an observation's variables, with the utterance under the domain's name for it."""
    return {
        domain.settings.user if name == UTTERANCE else name: value
        for name, value in observation.variables.items()
    }


def belief_of(
    why: Explanation, cause: Observation | None, candidates: int, run: str | None = None
) -> Belief:
    """Return an explanation as a message, with just the best candidates of each decision."""
    decisions = (replace(each, candidates=each.candidates[:candidates]) for each in why.decisions)
    return Belief(why.beliefs, why.reasons, tuple(decisions), cause, why.edges, run=run)


class Chooser:
    """What chooses the actions: the domain's rules. Another kind of manager subclasses this.

    `numbers` is what a recording must hold, beside the domain, to make the same choices again.
    """

    numbers: str | None = None

    def part(self, domain: Domain) -> Domain:
        """Return as much of a domain as is used."""
        return domain

    def start(self, domain: Domain, seed: int, acts: Sequence[Act] | None = None) -> DialogueSystem:
        """Return a system at the start of a dialogue."""
        return DialogueSystem(domain, seed=seed, acts=acts)


class NluStage:
    """Adds the user's act to each observation that holds an utterance alone."""

    def __init__(self, domain: Domain) -> None:
        self._understanding, self.rest = split(domain)

    def wants(self, observation: Observation) -> bool:
        """Tell whether an observation passes through this stage before the manager takes it."""
        return (
            self._understanding is not None
            and observation.via is None
            and UTTERANCE in observation.variables
            and self._understanding.variable not in observation.variables
        )

    def as_heard(self, observation: Observation) -> Observation:
        """Return an observation without what this stage added to it."""
        if observation.via is None:
            return observation
        added = self._understanding.variable if self._understanding else USER_ACT
        variables = {name: value for name, value in observation.variables.items() if name != added}
        return msgspec.structs.replace(observation, variables=variables, via=None)

    def interpret(self, observation: Observation, via: str) -> Observation:
        assert self._understanding
        acts = self._understanding.interpret(observation.variables[UTTERANCE])
        variables = {**observation.variables, **acts}
        return checked(msgspec.structs.replace(observation, variables=variables, via=via))


class ManagerStage:
    """Turns observations into numbered actions that expire."""

    def __init__(
        self,
        domain: Domain,
        seed: int,
        run: str | None,
        expiry: Callable[[], float],
        chooser: Chooser | None = None,
    ) -> None:
        self._nlu = NluStage(domain)
        self._run = run
        self._expiry = expiry
        self.last_id = 0
        self.system = (chooser or Chooser()).start(self._nlu.rest, seed)

    def wants(self, observation: Observation) -> bool:
        """Tell whether an observation is for the manager, rather than for the NLU first."""
        return observation.run not in (None, self._run) or not self._nlu.wants(observation)

    def observe(self, observation: Observation, acts: Sequence[Act] | None = None) -> Turn:
        """Take a turn, with the given acts or else with those of the rules."""
        if observation.run not in (None, self._run):
            raise InputError(f"it is of {observation.run}, and this is {self._run}")
        variables = variables_for(self.system.domain, observation)
        return self.system.observe(variables, acts=acts) if variables or acts else Turn()

    def copy(self) -> "ManagerStage":
        """Return a stage on which to try a turn."""
        twin = copy.copy(self)
        twin.system = self.system.copy()
        return twin

    def switch(self, domain: Domain) -> None:
        """Go on under another domain."""
        nlu = NluStage(domain)
        self.system.switch(nlu.rest)
        self._nlu = nlu

    def actions(self, turn: Turn, cause: Observation | None) -> list[Action]:
        first, self.last_id = self.last_id + 1, self.last_id + len(turn.acts)
        return [
            Action(number, self._expiry(), act.action, act.wording, cause=cause, run=self._run)
            for number, act in enumerate(turn.acts, first)
        ]

    def redo(self, record: TurnRecord) -> None:
        """Take a past turn again, with the acts that were taken then."""
        self.last_id += len(record.acts)
        if record.cause:
            self.system.observe(variables_for(self.system.domain, record.cause), acts=record.acts)

    def belief(self, cause: Observation | None, candidates: int) -> Belief:
        """Explain the last turn, with just the best candidates of each decision."""
        return belief_of(self.system.explain(), cause, candidates, self._run)
