"""A domain's language understanding, run once for each phrase."""

from collections.abc import Mapping
from functools import lru_cache

from dialogue_manager.errors import InputError
from dialogue_manager.messages import USER_ACT, UTTERANCE
from dialogue_manager.rules.domain import Domain
from dialogue_manager.turn import Distribution
from dialogue_manager.understanding import split
from nao_bridge.study.acts import NONE

MAX_PHRASES = 10_000


class Interpreter:
    """Gives what the NLU node would. `rest` is the domain without its understanding."""

    def __init__(self, domain: Domain) -> None:
        understanding, self.rest = split(domain)
        if not understanding or understanding.variable != USER_ACT:
            raise InputError(
                f"{domain.path}: a study needs rules that set {USER_ACT} from the user's words "
                "alone, and no other rule that reads the words"
            )
        self._meaning = lru_cache(MAX_PHRASES)(understanding.interpret)

    def acts(self, hypotheses: Mapping[str, float]) -> Distribution:
        """Return the distribution of the user's act. What is missing from it is None."""
        acts: Distribution = {}
        for words, chance in hypotheses.items():
            meaning = {} if words == NONE else self._meaning(words).get(USER_ACT, {})
            for act, share in meaning.items():
                if act != NONE:
                    acts[act] = acts.get(act, 0.0) + chance * share
        return acts

    def acts_in(self, state: Mapping[str, Distribution]) -> Distribution:
        """Return the user's act in a stored state, read afresh from the words if it has them."""
        return self.acts(state[UTTERANCE]) if UTTERANCE in state else state.get(USER_ACT, {})
