"""The acts of the table-top task, and the response that fits each instruction."""

from collections.abc import Mapping
from typing import NamedTuple

from dialogue_manager.turn import Act, Distribution
from nao_bridge.moves import MOVES, STOP

NONE = "None"
OBJECTS = ("BlueObj", "RedObj")
SENSES = ("perceived", "carried", "motion")
SCENES = ("[]", "[BlueObj]", "[RedObj]", "[BlueObj, RedObj]")

PHYSICAL = (*MOVES, *(f"PickUp({what})" for what in (*OBJECTS, "AtFeet")), "Release")
QUESTIONS = ("WhatDoYouSee", *(f"DoYouSee({name})" for name in OBJECTS))
COURTESIES = {"Greeting": "Say(Greet)", "Closing": "Say(Goodbye)"}
INSTRUCTIONS = (*PHYSICAL, *QUESTIONS, *COURTESIES)
UNNAMED = ("PickUp(Other)", "DoYouSee(Other)")
USER_ACTS = (
    *INSTRUCTIONS,
    *UNNAMED,
    *("RepeatLast", "Stop", "Confirm", "Disconfirm", "Grounding", "Other"),
)

ASK_REPEAT, ASK_WHICH = "AskRepeat", "Say(CannotResolve)"
EXCUSES = ("Say(DoNotSeeObject)", "Say(DoNotCarryObject)", "Say(AlreadyCarryObject)")
ACTIONS = (
    NONE,
    *(f"{kind}({instruction})" for kind in ("Do", "Confirm") for instruction in PHYSICAL),
    *(f"Describe({scene})" for scene in SCENES),
    *("Say(Confirm)", "Say(Disconfirm)", *COURTESIES.values(), *EXCUSES),
    *(ASK_REPEAT, ASK_WHICH, STOP),
)
_SPELLINGS = {Act(each, None).gist: each for each in (*USER_ACTS, *ACTIONS)}


class Scene(NamedTuple):
    """What the robot most likely senses."""

    perceived: str = "[]"
    carrying: bool = False
    moving: bool = False

    @classmethod
    def of(cls, state: Mapping[str, Distribution]) -> "Scene":
        """Read `perceived`, `carried` and `motion`, in any order and letter case."""
        seen, carried, motion = (likeliest(state.get(name, {})).lower() for name in SENSES)
        names = ", ".join(name for name in OBJECTS if name.lower() in seen)
        return cls(f"[{names}]", carried not in ("[]", NONE.lower()), motion == "true")


def spelled(act: str) -> str:
    """Return an act or action as it is spelt here, whatever its letter case and spaces."""
    return _SPELLINGS.get(Act(act, None).gist, act)


def likeliest(values: Distribution) -> str:
    """Return the likeliest value, or None if there is no value."""
    return max(values, key=values.__getitem__, default=NONE)


def best(values: Distribution) -> tuple[str, float]:
    """Return the likeliest value other than None, with its probability."""
    value = likeliest({value: chance for value, chance in values.items() if value != NONE})
    return value, 0.0 if value == NONE else values[value]


def parts(act: str) -> tuple[str, str]:
    """Return an act's kind and content: `Do(Move(Left))` has `Do` and `Move(Left)`."""
    kind, _, content = act.partition("(")
    return kind, content.removesuffix(")")


def movement(action: str) -> str | None:
    """Return the instruction that an action carries out, if it is a movement. A stop is none."""
    kind, content = parts(action)
    return content if kind == "Do" and action != STOP else None


def resolved(act: str, scene: Scene) -> str:
    """Return an act with "it" as the object in view, unless there are two to choose from."""
    kind, in_view = parts(act)[0], [name for name in OBJECTS if name in scene.perceived]
    if act not in UNNAMED or (len(in_view) > 1 and not (kind == "PickUp" and scene.carrying)):
        return act
    return f"{kind}({(in_view or OBJECTS)[0]})"  # with none in view, any gets the same excuse


def response(instruction: str, scene: Scene) -> str:
    """Return what to do or say about an instruction that is certain."""
    kind, what = parts(instruction)
    if instruction in UNNAMED:
        return ASK_WHICH
    if kind == "DoYouSee":
        return "Say(Confirm)" if what in scene.perceived else "Say(Disconfirm)"
    if kind == "Release" and not scene.carrying:
        return "Say(DoNotCarryObject)"
    if kind == "PickUp" and scene.carrying:
        return "Say(AlreadyCarryObject)"
    if kind == "PickUp" and what != "AtFeet" and what not in scene.perceived:
        return "Say(DoNotSeeObject)"
    replies = {**COURTESIES, "WhatDoYouSee": f"Describe({scene.perceived})"}
    return replies.get(instruction, f"Do({instruction})")
