"""Holds the user's turns until a person has chosen the action for each."""

from collections import deque
from collections.abc import Collection

from dialogue_manager.errors import InputError, LimitError
from dialogue_manager.messages import USER_ACT, UTTERANCE, Observation, WizardChoice
from dialogue_manager.stages import ManagerStage
from dialogue_manager.turn import Act, Turn

MAX_WAITING = 20


class Wizard:
    """Takes turns on a stage with a person's actions, in place of the rules'.

    What the robot senses is taken at once, with no action, so the state that a choice is paired
    with is the one that the wizard saw. `reflexes` are actions that wait for nobody.
    """

    def __init__(self, stage: ManagerStage, reflexes: Collection[str], first_ticket: int) -> None:
        self._stage = stage
        self._reflexes = {Act(action, None).gist for action in reflexes}
        self._ticket = first_ticket
        self.waiting: deque[Observation] = deque()

    @property
    def ticket(self) -> int | None:
        """The number of the turn that waits, so that a double click cannot answer two."""
        return self._ticket if self.waiting else None

    def observe(self, observation: Observation) -> Turn | None:
        """Return the observation's turn, or None if it now waits for the wizard."""
        advice = self._stage.copy().observe(observation).acts
        if reflexes := [act for act in advice if act.gist in self._reflexes]:
            return self._stage.observe(observation, reflexes)
        if observation.variables.keys().isdisjoint({UTTERANCE, USER_ACT}):
            return self._stage.observe(observation, ())
        if len(self.waiting) >= MAX_WAITING:
            raise LimitError(f"{MAX_WAITING} utterances already wait for the wizard")
        self.waiting.append(observation)
        return None

    def preview(self) -> ManagerStage:
        """Return the stage as it would be if the rules took the turn that waits."""
        trial = self._stage.copy()
        trial.observe(self.waiting[0])
        return trial

    def choose(self, choice: WizardChoice) -> tuple[Turn, Observation]:
        """Take the turn that waits, or else act unprompted. Return the turn and its cause."""
        if choice.ticket != self.ticket:
            raise InputError("it was made for a turn that has passed")
        if self.waiting:
            cause = self.waiting.popleft()
            self._ticket += 1
        elif choice.action:
            cause = Observation({}, "wizard", run=choice.run)
        else:
            raise InputError("no utterance waits for it")
        return self._stage.observe(cause, [Act(choice.action, None)]), cause
