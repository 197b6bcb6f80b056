"""Infers what the user truly said in a wizard's dialogue, from what the wizard did.

The wizard heard the real speech. A corpus has no transcripts, so this is all an estimate.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.learning.corpus import Dialogue
from dialogue_manager.messages import UTTERANCE
from dialogue_manager.outline import repertoire
from dialogue_manager.recording.transcript import SYSTEM_ACTION
from dialogue_manager.rules.domain import Domain
from dialogue_manager.turn import Distribution
from nao_bridge.moves import STOP
from nao_bridge.study.acts import (
    ACTIONS,
    ASK_REPEAT,
    COURTESIES,
    EXCUSES,
    NONE,
    UNNAMED,
    Scene,
    best,
    likeliest,
    movement,
    parts,
)
from nao_bridge.study.interpreter import Interpreter
from nao_bridge.study.policy import Policy

Verdict = Literal["right", "wrong", "stray", "unclear"]
_OBJECTIONS = ("Stop", "Disconfirm")
_ANSWERED = {answer: act for act, answer in COURTESIES.items()}


class WizardTurn(NamedTuple):
    """A recognition result and the wizard's action. `before` is the last action but None."""

    words: str
    confidence: float
    acts: Distribution
    scene: Scene
    before: str
    last_move: str
    action: str
    is_chosen: bool

    @property
    def heard(self) -> str:
        return best(self.acts)[0]

    @property
    def asked(self) -> str | None:
        """The instruction in the open question."""
        kind, content = parts(self.before)
        return content if kind == "Confirm" else None

    @property
    def wish(self) -> str | None:
        """The instruction that the wizard's action responds to, if it tells."""
        kind, content = parts(self.action)
        if kind in ("Do", "Confirm") and self.action != STOP:
            return content
        return "WhatDoYouSee" if kind == "Describe" else _ANSWERED.get(self.action)

    def means(self, wish: str | None) -> bool:
        """Tell whether what was heard is a way to ask for an instruction."""
        if not wish:
            return False
        if self.heard in UNNAMED:
            return parts(self.heard)[0] == parts(wish)[0]
        return wish == {"RepeatLast": self.last_move, "Confirm": self.asked}.get(
            self.heard, self.heard
        )


class Finding(NamedTuple):
    """A result is right, wrong for the act `said`, stray (noise or chat), or else unclear.

    A repeat asks again for the `wish` that the utterance before it did not get.
    """

    turn: WizardTurn
    verdict: Verdict
    said: str | None = None
    wish: str | None = None
    is_repeat: bool = False


def check_actions(dialogues: Sequence[Dialogue], domain: Domain) -> None:
    """Refuse a corpus with an action that neither the task nor the domain has."""
    known = {*ACTIONS, *repertoire(domain)}
    for example in (each for dialogue in dialogues for each in dialogue):
        if (action := example.action) not in known:
            hint = suggestion(action, sorted(known))
            raise InputError(f"{example.location}: unknown action '{action[:80]}'{hint}")


def wizard_turns(dialogue: Dialogue, interpreter: Interpreter) -> list[WizardTurn]:
    """Return a dialogue's examples in the terms of the task."""
    turns, before, last_move = [], NONE, NONE
    for state, action, _, is_chosen in dialogue:
        # A wizard may act between two turns, and then only the state tells of it.
        if (stated := likeliest(state.get(SYSTEM_ACTION, {}))) != NONE:
            before = stated
        last_move = movement(before) or last_move
        heard = (*best(state.get(UTTERANCE, {})), interpreter.acts_in(state))
        turns.append(WizardTurn(*heard, Scene.of(state), before, last_move, action, is_chosen))
        before = before if action == NONE else action
    return turns


def choices(policy: Policy, turns: Sequence[WizardTurn]) -> Iterator[str]:
    """Yield a policy's choice at each turn, while it goes on from the wizard's."""
    before = NONE
    for turn in turns:
        if turn.before != before:
            policy.follow(before := turn.before)
        yield policy.choose(turn.acts, turn.scene) if turn.acts else NONE
        policy.follow(turn.action)
        before = before if turn.action == NONE else turn.action


def wishes(turns: Sequence[WizardTurn]) -> list[str | None]:
    """Return the instruction that the user had in mind at each turn, where the wizard tells."""
    wish, found = None, []
    for turn in reversed(turns):
        # A result that got no response, or a request to repeat, looks to the next that did.
        wish = wish if turn.action in (NONE, ASK_REPEAT) else turn.wish
        found.append(wish)
    return found[::-1]


def findings(turns: Sequence[WizardTurn]) -> Iterator[Finding]:
    """Judge each result of one dialogue."""
    previous, standing = None, None
    for turn, wish in zip(turns, wishes(turns), strict=True):
        previous = found = _judge(turn, wish, previous)
        if found.verdict in ("right", "wrong"):
            is_repeat = bool(standing) and found.wish == standing and found.said != "Confirm"
            found = found._replace(is_repeat=is_repeat)
            is_open = parts(turn.action)[0] in (NONE, ASK_REPEAT, "Confirm")
            standing = found.wish if is_open else None
        yield found


def _judge(turn: WizardTurn, wish: str | None, previous: Finding | None) -> Finding:
    heard, action = turn.heard, turn.action
    # The wizard also stopped the robot unasked, before a wall.
    if heard == NONE or not turn.is_chosen or (action == STOP and heard not in _OBJECTIONS):
        return Finding(turn, "unclear")
    is_noise = action == NONE and turn.scene.moving
    if action == STOP or (not is_noise and (turn.means(wish) or _is_answered(turn, wish))):
        return Finding(turn, "right", heard, wish)
    if action == NONE:
        return Finding(turn, "stray")
    if not wish:
        return Finding(turn, "unclear")
    # A slow wizard answers the result before this one.
    is_late = previous and previous.turn.action == NONE and previous.turn.means(wish)
    if is_late and action != ASK_REPEAT:
        return Finding(turn, "stray", wish=wish)
    return Finding(turn, "wrong", "Confirm" if wish == turn.asked else wish, wish)


def _is_answered(turn: WizardTurn, wish: str | None) -> bool:
    kind = parts(turn.heard)[0]
    if kind == "Disconfirm":
        return turn.asked not in (None, wish)
    if kind == "Confirm" and turn.asked and movement(turn.action):
        return True  # even if the wizard then made a shorter move than the one asked about
    if turn.action in EXCUSES:
        return kind in ("PickUp", "Release", "Confirm")
    return kind == "DoYouSee" and (
        turn.action in ("Say(Confirm)", "Say(Disconfirm)") or turn.wish == "WhatDoYouSee"
    )
