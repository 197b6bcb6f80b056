"""The manager node with a person in charge."""

import time

from dialogue_manager.errors import DialogueError, InputError
from dialogue_manager.messages import CHOICE, PROMPT, Observation, Prompt, WizardChoice
from dialogue_manager.nodes.manager import ManagerNode
from dialogue_manager.turn import Turn
from dialogue_manager.wizard import Wizard


class WizardNode(ManagerNode):
    """Keeps the beliefs by the rules, and takes each action from `dialogue/choice`."""

    def prepare(self) -> None:
        super().prepare()
        # Tickets follow the clock, so that none comes again after a restart.
        self._wizard = Wizard(self.stage, self.settings.reflexes, round(time.time() * 1000))
        self._send_prompt = self.publisher(PROMPT)
        self.subscribe(CHOICE, WizardChoice, self._choose, report=True)

    def is_busy(self) -> bool:
        return bool(self._wizard.waiting)

    def take_turn(self, observation: Observation) -> None:
        if (turn := self._wizard.observe(observation)) is None:
            self._prompt()
        elif observation.variables:
            self.publish_turn(turn, observation)

    def publish_turn(self, turn: Turn, cause: Observation | None) -> None:
        super().publish_turn(turn, cause)
        self._prompt()

    def publish_outline(self) -> None:
        super().publish_outline()
        self._prompt()

    def _choose(self, choice: WizardChoice) -> None:
        try:
            if choice.run != self.settings.run:
                raise InputError(f"it is of {choice.run}, and this is {self.settings.run}")
            turn, cause = self._wizard.choose(choice)
        except DialogueError as error:
            self.complain(f"ignored the wizard's choice: {error}")
            self._prompt()
        else:
            self.publish_turn(turn, cause)

    def _prompt(self) -> None:
        wizard, belief = self._wizard, None
        try:
            if wizard.waiting:
                belief = self.belief(wizard.preview(), Turn(), wizard.waiting[0])
        except DialogueError as error:
            self.complain(f"the rules have no advice: {error}")
        self._send_prompt(
            Prompt(wizard.ticket, tuple(wizard.waiting), belief, run=self.settings.run)
        )
