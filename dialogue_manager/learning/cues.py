"""A wizard's dialogue as the observations and acts that take a system through it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from dialogue_manager.errors import DialogueError, InputError
from dialogue_manager.learning.corpus import SPEECH, Dialogue, Example
from dialogue_manager.messages import UTTERANCE
from dialogue_manager.recording.transcript import NOTHING, SYSTEM_ACTION
from dialogue_manager.rules.domain import Domain
from dialogue_manager.turn import Act, Distribution
from dialogue_manager.understanding import split

State = dict[str, Distribution]


class Cue(NamedTuple):
    """What the system observes, and what is then done. In a test, the wizard chose it."""

    observation: State
    action: str
    location: str
    is_test: bool

    @property
    def acts(self) -> tuple[Act, ...]:
        return () if self.action == NOTHING else (Act(self.action, None),)

    @contextmanager
    def named(self) -> Iterator[None]:
        """Add the cue's place to an error."""
        try:
            yield
        except DialogueError as error:
            raise InputError(f"{self.location}: {error}") from None


Script = tuple[Cue, ...]


def scripts(domain: Domain, dialogues: Sequence[Dialogue]) -> tuple[Domain, list[Script]]:
    """Return the domain without its understanding, and the dialogues with that applied.

    Where a state has the user's words, the domain reads them afresh, as it would in a live run.
    """
    understanding, rest = split(domain)
    user = domain.settings.user
    reads_words = any(model.is_triggered_by(user) for model in domain.models)

    @lru_cache(None)
    def meaning(words: str) -> State:
        return understanding.interpret(words) if understanding else {}

    def understood(speech: State) -> State:
        if not (reads_words and UTTERANCE in speech):
            return speech
        found: State = {user: speech[UTTERANCE]}
        for words, chance in speech[UTTERANCE].items():
            for name, acts in ({} if words == NOTHING else meaning(words)).items():
                values = found.setdefault(name, {})
                for act, share in acts.items():
                    values[act] = values.get(act, 0.0) + chance * share
        return found

    def cues(dialogue: Dialogue) -> Iterator[Cue]:
        for cue in _cues(dialogue):
            with cue.named():
                yield cue._replace(observation=understood(cue.observation))

    return rest, [tuple(cues(dialogue)) for dialogue in dialogues]


def _cues(dialogue: Dialogue) -> Iterator[Cue]:
    context: State = {}
    last_action = NOTHING
    for example in dialogue:
        place = example.location
        if (earlier := _earlier_action(example)) not in (NOTHING, last_action):
            # The wizard acted between two turns, and only this state tells of it.
            yield Cue({}, last_action := earlier, place, is_test=False)
        speech = {name: example.state[name] for name in SPEECH if name in example.state}
        news = {
            name: values
            for name, values in example.state.items()
            if name not in (*SPEECH, SYSTEM_ACTION) and values != context.get(name)
        }
        context |= news
        if speech and news:
            yield Cue(news, NOTHING, place, is_test=False)
        is_test = example.is_chosen and bool(speech or news)
        yield Cue(speech or news, example.action, place, is_test)
        last_action = last_action if example.action == NOTHING else example.action


def _earlier_action(example: Example) -> str:
    values = example.state.get(SYSTEM_ACTION) or {NOTHING: 1.0}
    return max(values, key=values.__getitem__)
