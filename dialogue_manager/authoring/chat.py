"""A typed dialogue with a domain, which shows the reasons behind each answer."""

import sys
from collections.abc import Iterator

from dialogue_manager.authoring.nbest import parse_nbest
from dialogue_manager.authoring.report import explanation_lines, reply_lines
from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.rules.domain import Domain
from dialogue_manager.system import DialogueSystem
from dialogue_manager.turn import Distribution, Turn

HELP = """\
Type what the user says, or an N-best list:  turn left (0.6); turn right (0.2)
  /set NAME = VALUES   observe a variable, as in: /set perceived = [RedObj] (0.9); [] (0.1)
  /why                 show every belief and candidate
  /reset               start again
  /quit                leave, as does Ctrl-D"""

_SHOWN = 3


class Chat:
    """Turns typed lines into lines to print."""

    def __init__(self, domain: Domain, *, seed: int = 0, brief: bool = False) -> None:
        self._seed = seed
        self._brief = brief
        self._system = DialogueSystem(domain, seed=seed)
        self._shown: dict[str, Distribution] = self._system.beliefs()
        self.is_over = False

    def opening(self) -> Iterator[str]:
        return reply_lines(self._system.opening)

    def answer(self, line: str) -> list[str]:
        """Take one line. Bad input raises a DialogueError, and the chat can go on."""
        if not line.strip():
            return []
        if not line.lstrip().startswith("/"):
            return self._report(self._system.hear(parse_nbest(line)))
        command, _, argument = line.strip().partition(" ")
        commands = {
            "/set": lambda: self._set(argument),
            "/why": self._why,
            "/reset": self._reset,
            "/help": lambda: [HELP],
            "/quit": self._quit,
        }
        if command.lower() not in commands:
            raise InputError(
                f"there is no command {command[:40]}{suggestion(command[:40], commands)}"
            )
        return commands[command.lower()]()

    def _set(self, argument: str) -> list[str]:
        name, equals, values = argument.partition("=")
        if not equals:
            raise InputError("write it as: /set NAME = VALUE")
        return self._report(self._system.observe({name.strip(): parse_nbest(values)}))

    def _why(self) -> list[str]:
        explanation = self._system.explain()
        return list(explanation_lines(explanation, explanation.beliefs, sys.maxsize))

    def _reset(self) -> list[str]:
        self._system = DialogueSystem(self._system.domain, seed=self._seed)
        self._shown = self._system.beliefs()
        return list(self.opening())

    def _quit(self) -> list[str]:
        self.is_over = True
        return []

    def _report(self, turn: Turn) -> list[str]:
        reply = list(reply_lines(turn)) or ["system: (does nothing)"]
        if self._brief:
            return reply
        explanation = self._system.explain()
        decided = {name for decision in explanation.decisions for name in decision.chosen}
        changed = [
            name
            for name, distribution in explanation.beliefs.items()
            if distribution != self._shown.get(name) and name not in decided
        ]
        self._shown = explanation.beliefs
        return [*explanation_lines(explanation, changed, _SHOWN), *reply]
