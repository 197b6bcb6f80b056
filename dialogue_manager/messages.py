"""What travels on the dialogue topics: JSON in a `std_msgs/String`, typed and checked here.

`python -m dialogue_manager.messages` writes the JSON Schemas in `schemas/` again.
"""

from enum import IntEnum
from typing import Annotated, Any, Final, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from dialogue_manager.errors import InputError, LimitError
from dialogue_manager.resources import share
from dialogue_manager.turn import Act, Decision, Distribution, Reason

STATE: Final = "dialogue/state"
ACTION: Final = "dialogue/action"
BELIEF: Final = "dialogue/belief"
STATUS: Final = "dialogue/status"
TURN: Final = "dialogue/turn"
SETUP: Final = "dialogue/setup"
OUTLINE: Final = "dialogue/outline"
PROMPT: Final = "dialogue/prompt"
CHOICE: Final = "dialogue/choice"
SURVEY: Final = "dialogue/survey"

UTTERANCE: Final = "u_u"
USER_ACT: Final = "a_u"

MAX_MESSAGE_CHARACTERS = 1_000_000
MAX_OBSERVATION_CHARACTERS = 50_000
ROUNDING = 1e-3

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Count = Annotated[int, Meta(ge=0)]
Probability = Annotated[float, Meta(ge=0, le=1)]
Rating = Annotated[int, Meta(ge=1, le=5)]
Links = tuple[tuple[str, str], ...]
Variables = dict[Name, str | dict[str, Probability]]

T = TypeVar("T")


class Message(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The fields that every message has. `run` names the run of the graph that made it."""

    version: Literal[1] = 1
    run: str | None = None


class Observation(Message, frozen=True):
    """Values or distributions for some variables. Only `variables` is required.

    `seq` counts a source's observations from 1, and `stamp` is its ROS time in seconds.
    `via` names the node that added variables to another node's observation.
    """

    variables: Variables
    source: Name | None = None
    seq: Count = 0
    stamp: float | None = None
    via: Name | None = None

    def __post_init__(self) -> None:
        for name, value in self.variables.items():
            if isinstance(value, dict) and (total := sum(value.values())) > 1 + ROUNDING:
                raise InputError(f"the probabilities of {name} add up to {total:g}, more than 1")


class Action(Message, frozen=True):
    """Something to do, something to say, or both.

    `id` counts a source's actions from 1. `expires` is in seconds of Unix time, never of
    simulated time. `cause` is null for an action that opens the dialogue.
    """

    id: Count
    expires: float
    action: str | None = None
    wording: str | None = None
    source: Name = "manager"
    cause: Observation | None = None

    def __str__(self) -> str:
        return f"action {self.id}, {self.action or repr(self.wording)}"


class Belief(Message, frozen=True):
    """The marginals after a turn, the rules behind them, and the best candidates for action.

    `edges` are the network's, from parent to child. `revision` is that of the domain's outline.
    """

    beliefs: dict[str, Distribution]
    reasons: dict[str, dict[str, tuple[Reason, ...]]]
    decisions: tuple[Decision, ...]
    cause: Observation | None = None
    edges: Links = ()
    turn: Count = 0
    acts: tuple[Act, ...] = ()
    revision: str = ""


class TurnRecord(Message, frozen=True):
    """An observation that the manager took, and what it then did. Replay rests on these.

    `number` counts from 0, the opening turn, which has no `cause`.
    """

    number: Count
    cause: Observation | None = None
    acts: tuple[Act, ...] = ()


class Setup(Message, frozen=True):
    """What it takes to run the manager again.

    `files` holds the domain's files by relative path, and `domain` names the top one. `settings`
    holds each node's parameters. `started` is in ISO 8601, and `release` is this package's.
    `parameters` is what stood in for the domain's own parameter file: one of `files`, or "priors".
    `numbers` is JSON, and is there if a manager other than the rules chose the actions by them.
    With `learning`, evidence updated the parameters, whatever the domain's files say.
    A domain that is reloaded gives a further message, which holds from the turn `from_turn`.
    """

    release: str
    started: str
    seed: Count = 0
    domain: str | None = None
    files: dict[str, bytes] = {}
    settings: dict[str, dict[str, Any]] = {}
    from_turn: Count = 0
    parameters: str | None = None
    numbers: str | None = None
    learning: bool = False


class Fault(Struct, frozen=True):
    """Why a saved domain was not loaded. `text` is the line at fault."""

    problem: str
    file: str = ""
    line: Count = 0
    text: str = ""


class Outline(Message, frozen=True):
    """The running domain, for people to look at. `revision` is a digest of its files.

    `user` and `action` name variables. `triggers` and `reads` link variables as the rules do.
    `terms` gives the jargon of each variable that says whether the user knows it.
    """

    revision: str
    files: dict[str, str]
    user: str
    action: str
    actions: tuple[str, ...]
    triggers: Links
    reads: Links
    fault: Fault | None = None
    terms: dict[str, str] = {}


class Prompt(Message, frozen=True):
    """The user's turns that wait for the wizard, and what the rules make of the first."""

    ticket: Count | None = None
    waiting: tuple[Observation, ...] = ()
    belief: Belief | None = None


class WizardChoice(Message, frozen=True):
    """The wizard's answer to the prompt with this ticket. A null action is "no action"."""

    action: Name | None
    ticket: Count | None = None


class Survey(Message, frozen=True):
    """A participant's ratings, from 1 (worst) to 5, before their first dialogue or after this one.

    `order` lists their conditions, and `position` is this dialogue's place in it, from 1.
    """

    participant: Name
    order: tuple[str, ...]
    position: Count
    kind: Literal["expectations", "experience"]
    ratings: dict[str, Rating]
    source: Name | None = None
    id: Count = 0


class Phase(IntEnum):
    """How far a node has started: 0 present, 1 ready, 2 running."""

    PRESENT = 0
    READY = 1
    RUNNING = 2


class Status(Message, frozen=True):
    """A node's account of itself, from which others tell that the graph is ready or idle.

    `sent` is its last number on each topic; `taken` is the last that it has dealt with, by topic
    and source. `written_off` is the last that a restart of this node may have kept from anyone.
    """

    node: Name
    phase: Phase = Phase.PRESENT
    publishes: tuple[str, ...] = ()
    subscribes: tuple[str, ...] = ()
    busy: bool = False
    sent: dict[str, Count] = {}
    taken: dict[str, dict[str, Count]] = {}
    written_off: dict[str, dict[str, Count]] = {}


FORMATS: Final[dict[str, type[Message]]] = {
    STATE: Observation,
    ACTION: Action,
    BELIEF: Belief,
    STATUS: Status,
    TURN: TurnRecord,
    SETUP: Setup,
    OUTLINE: Outline,
    PROMPT: Prompt,
    CHOICE: WizardChoice,
    SURVEY: Survey,
}


def encode(message: object) -> str:
    """Return a message as JSON."""
    return msgspec.json.encode(message).decode()


def decode(text: str, shape: type[T]) -> T:
    """Return the message that some JSON holds, or raise an error that says what is wrong."""
    limit = MAX_OBSERVATION_CHARACTERS if shape is Observation else MAX_MESSAGE_CHARACTERS
    if len(text) > limit:
        raise LimitError(f"the message is longer than {limit:,} characters")
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(str(error)) from None


def checked(observation: Observation) -> Observation:
    """Return an observation as its receivers will read it, or raise the error that they would."""
    return decode(encode(observation), Observation)


def schemas() -> dict[str, str]:
    """Return the text of each topic's JSON Schema, by file name."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{topic.removeprefix('dialogue/')}.schema.json": (
            msgspec.json.format(encode(dialect | msgspec.json.schema(shape))) + "\n"
        )
        for topic, shape in FORMATS.items()
    }


if __name__ == "__main__":
    for file_name, schema in schemas().items():
        (share() / "schemas" / file_name).write_text(schema, encoding="utf-8")
