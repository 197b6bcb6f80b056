"""The instruction-giving dialogue with a simulated user (the paper's sections 4.1 and 5)."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from dialogue_manager.referring.behaviour import Behaviour, Timing
from dialogue_manager.referring.policies import Policy
from dialogue_manager.referring.task import Knowledge, Task
from dialogue_manager.referring.user_model import UserModel

MAX_ATTEMPTS = 20


class Exchange(NamedTuple):
    """An instruction and the user's response. `attempts` counts how often it had to be given."""

    jargon: Sequence[int]
    described: Sequence[int]
    asked: Sequence[int]
    complained: Sequence[int]
    words: int
    attempts: int


class Session(NamedTuple):
    """A whole dialogue, simulated or logged, with the jargon known before and after it."""

    before: Knowledge
    after: Knowledge
    exchanges: Sequence[Exchange]
    seconds: float


def effort(exchanges: Sequence[Exchange]) -> tuple[int, int, int]:
    """Count what takes time: instructions given, their words, and clarifications."""
    return (
        sum(each.attempts for each in exchanges),
        sum(each.attempts * each.words for each in exchanges),
        sum(len(each.asked) for each in exchanges),
    )


class Listener:
    """A simulated user, who learns jargon from clarifications and from hearing it again."""

    def __init__(self, task: Task, knows: Knowledge, behaviour: Behaviour, random: Random) -> None:
        self.knows = set(knows)
        self._heard: set[int] = set()
        self._entities = task.entities
        self._behaviour = behaviour
        self._draw = random.random

    def asks_about_jargon(self, place: int) -> bool:
        """Hear a term. Whoever asks is told, and always learns it."""
        behaviour = self._behaviour
        if place in self._heard and self._draw() < behaviour.learn_per_repeat:
            self.knows.add(place)
        self._heard.add(place)
        if place in self.knows:
            return self._draw() < behaviour.ask_known
        if asks := self._draw() < behaviour.ask_unknown(self._entities[place]):
            self.knows.add(place)
        return asks

    def asks_about_description(self) -> bool:
        return self._draw() < self._behaviour.ask_descriptive

    def complains_of_description(self, place: int) -> bool:
        return place in self.knows and self._draw() < self._behaviour.complain_descriptive_known

    def follows(self) -> bool:
        return self._draw() < self._behaviour.follow_instruction


class Simulation(NamedTuple):
    """All that decides how a dialogue goes, but for the policy and the user's knowledge."""

    task: Task
    behaviour: Behaviour = Behaviour()
    timing: Timing = Timing()

    def run(self, policy: Policy, knows: Knowledge, random: Random) -> Session:
        """Give the script's instructions, each until it is carried out.

        The policy learns of questions and responses. It is not told what it has taught, since it
        is judged by what the user knew at the start, nor which term a complaint was about.
        """
        entities = self.task.entities
        listener = Listener(self.task, knows, self.behaviour, random)
        user, exchanges = UserModel.of_stranger(len(entities)), []
        for places, other_words in self.task.script:
            jargon: list[int] = []
            described: list[int] = []
            for place in places:
                (jargon if policy.uses_jargon(user, place) else described).append(place)
            unknown = [place for place in jargon if listener.asks_about_jargon(place)]
            queried = [place for place in described if listener.asks_about_description()]
            complained = [place for place in described if listener.complains_of_description(place)]
            attempts = next((n for n in range(1, MAX_ATTEMPTS) if listener.follows()), MAX_ATTEMPTS)
            if complained:
                user = user.after_complaint()
            for place in unknown:
                user = user.after_question(place)
            user = user.after_response(jargon, described)
            words = other_words + sum(len(entities[place].jargon.split()) for place in jargon)
            words += sum(len(entities[place].descriptive.split()) for place in described)
            exchanges.append(
                Exchange(jargon, described, unknown + queried, complained, words, attempts)
            )
        seconds = self.timing.seconds(*effort(exchanges))
        return Session(knows, frozenset(listener.knows), exchanges, seconds)
