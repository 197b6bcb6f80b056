"""The first baseline of Lison (2015): a finite-state automaton with confidence thresholds."""

from dialogue_manager.errors import InputError
from dialogue_manager.messages import Probability
from dialogue_manager.turn import Distribution
from nao_bridge.study.acts import (
    ASK_REPEAT,
    ASK_WHICH,
    INSTRUCTIONS,
    NONE,
    OBJECTS,
    PHYSICAL,
    UNNAMED,
    Scene,
    best,
    parts,
    resolved,
    response,
)
from nao_bridge.study.policy import Policy
from nao_bridge.study.stored import Stored

READY, ASKED_AGAIN, ASKED_WHICH = "Ready", "AskedAgain", "AskedWhich"
STATES = (READY, ASKED_AGAIN, ASKED_WHICH, *(f"Asked({each})" for each in PHYSICAL))


class Thresholds(Stored, frozen=True):
    """The content of `config/automaton.yaml`: the lowest confidence for each reaction."""

    heed: Probability
    heed_while_moving: Probability
    confirm: Probability
    act: Probability

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.heed <= self.confirm <= self.act:
            raise InputError("the thresholds must rise from heed over confirm to act")


class Automaton(Policy):
    """Follows the likeliest act. Its edges also read the act before that one, and the scene."""

    VARIABLES = ("state",)

    def __init__(self, thresholds: Thresholds) -> None:
        self._thresholds = thresholds
        self.state = READY
        self._unclear = NONE  # the act that the open question is about

    def beliefs(self) -> dict[str, Distribution]:
        return {"state": {self.state: 1.0}}

    def _choose(self, acts: Distribution, scene: Scene) -> str:
        limits = self._thresholds
        act, confidence = best(self._as_answers(acts) if self.state == ASKED_WHICH else acts)
        if confidence < (limits.heed_while_moving if scene.moving else limits.heed):
            return NONE
        meant = self._meant(act, scene)
        if not meant and confidence >= limits.confirm:
            self.state = READY if act == "Disconfirm" else self.state
            return NONE
        # A "yes" needs no confirmation in turn, nor does the same instruction heard again.
        is_repeated = self.state != READY and meant == self._unclear
        self._unclear = meant or NONE
        if confidence < limits.confirm or not meant or meant == "Other":
            return ASK_REPEAT
        action = response(meant, scene)
        if confidence >= limits.act or is_repeated:
            return action
        # Only a movement has a question of its own.
        return f"Confirm({meant})" if action == f"Do({meant})" else ASK_REPEAT

    def _follow(self, action: str) -> None:
        kind, content = parts(action)
        if kind == "Confirm" and content in PHYSICAL:
            self.state, self._unclear = f"Asked({content})", content
        elif action != NONE:
            self.state = {ASK_REPEAT: ASKED_AGAIN, ASK_WHICH: ASKED_WHICH}.get(action, READY)

    def _meant(self, act: str, scene: Scene) -> str | None:
        """Return the instruction that an act stands for here, or None if no edge takes it."""
        if act == "Confirm":
            return parts(self.state)[1] or None
        if act == "RepeatLast":
            return "Other" if self.last_move == NONE else self.last_move
        if act in ("Stop", "Disconfirm", "Grounding"):
            return None
        return resolved(act, scene) if act in (*INSTRUCTIONS, *UNNAMED) else "Other"

    def _as_answers(self, acts: Distribution) -> Distribution:
        """Take "the red one" as the object of the instruction that was ambiguous."""
        answers: Distribution = {}
        for act, chance in acts.items():
            what = parts(act)[1]
            answer = self._unclear.replace("Other", what) if what in OBJECTS else act
            answers[answer] = answers.get(answer, 0.0) + chance
        return answers
