"""The data-driven simulated user, for a running dialogue: wordings in, English out."""

from random import Random

from dialogue_manager.referring.behaviour import Behaviour
from dialogue_manager.referring.lexicon import Lexicon, taught_by
from dialogue_manager.referring.simulation import Listener
from dialogue_manager.referring.task import Knowledge
from dialogue_manager.turn import Act


class Talker:
    """Asks about jargon until it is explained, and then carries the instruction out."""

    def __init__(self, lexicon: Lexicon, knows: Knowledge, random: Random) -> None:
        self._lexicon = lexicon
        self._listener = Listener(lexicon.task, knows, Behaviour(), random)
        self._instruction: str | None = None
        self._weighed: set[int] = set()
        self._questions: list[int] = []

    def hear(self, act: Act) -> None:
        mentions = self._lexicon.mentions(act.wording or "")
        if taught := taught_by(mentions):
            self._questions = [place for place in self._questions if place not in taught]
        elif mentions:
            if act.gist != self._instruction:
                self._instruction, self._weighed = act.gist, set()
            for place, is_jargon in mentions:
                if is_jargon and place not in self._weighed:
                    self._weighed.add(place)
                    self._questions += [place] * self._listener.asks_about_jargon(place)

    def reply(self) -> str:
        if self._questions:
            return f"what is the {self._lexicon.task.entities[self._questions[0]].jargon}"
        return "yes" if self._listener.follows() else "say that again"
