"""The simulated user's words for each dialogue act."""

import re
from random import Random

_WALK = ("move", "go", "walk")
_TURN = ("turn", "turn", "rotate", "go", "move")
_A_BIT = ("a bit", "a little", "a little bit", "slightly")
_THING = ("object", "cylinder", "one", "can")
_OPENERS = ("", "", "", "", "now", "and", "and now", "please", "could you")

# A phrase is a sequence of parts, and a part is a choice of words.
Phrase = tuple[str | tuple[str, ...], ...]


def _steps(*directions: str) -> list[Phrase]:
    return [(_WALK, directions), (_WALK, directions), (directions,)]


def _short_steps(*directions: str) -> list[Phrase]:
    return [
        (_WALK, directions, _A_BIT),
        (_WALK, _A_BIT, directions),
        ("take a small step", directions),
    ]


def _turns(side: str) -> list[Phrase]:
    return [(_TURN, side), (_TURN, side), (_TURN, "to the", side), ("turn sixty degrees", side)]


def _short_turns(side: str) -> list[Phrase]:
    return [(_TURN, side, _A_BIT), (_TURN, _A_BIT, "to the", side), ("turn thirty degrees", side)]


_REQUESTS: dict[str, list[Phrase]] = {
    "Move(Forward)": [*_steps("forward", "forwards"), (_WALK, ("straight", "straight ahead"))],
    "Move(Forward,Short)": _short_steps("forward", "forwards"),
    "Move(Backward)": _steps("back", "backward", "backwards"),
    "Move(Backward,Short)": _short_steps("back", "backwards"),
    "Move(Left)": _turns("left"),
    "Move(Left,Short)": _short_turns("left"),
    "Move(Right)": _turns("right"),
    "Move(Right,Short)": _short_turns("right"),
    "Move(Turn)": [("turn", ("around", "back", "one hundred eighty degrees"))],
    "PickUp(Other)": [(("pick it up", "take it", "grab it"),), ("pick up the object",)],
    "PickUp(AtFeet)": [(("pick up", "take"), "the object at your feet")],
    "Release": [("release", ("it", "the object")), (("put it down", "put down the object"),)],
    "RepeatLast": [("do", ("it", "that"), ("again", "once more"))],
}
_REMARKS = {
    "Stop": ("stop", "stop", "no stop"),
    "Confirm": ("yes", "yes", "yes", "yes please", "ok", "correct", "exactly"),
    "Disconfirm": ("no", "no", "wrong", "that is wrong"),
    "Greeting": ("hello", "hi nao", "good morning", "hello robot"),
    "WhatDoYouSee": ("what do you see", "what can you see"),
}


def words_for(act: str, random: Random) -> str:
    """Return one of the ways to say an act. `PickUp(RedObj)` calls its object "the red ..."."""
    if act in _REMARKS:
        return random.choice(_REMARKS[act])
    phrases = _REQUESTS.get(act) or [
        (("pick up", "take", "grab"), "the", re.sub(r"^PickUp\(|(Obj)?\)$", "", act), _THING)
    ]
    parts = (_OPENERS, *random.choice(phrases))
    chosen = (part if isinstance(part, str) else random.choice(part) for part in parts)
    return " ".join(filter(None, chosen)).lower()
