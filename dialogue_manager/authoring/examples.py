"""Runs the example dialogues that authors keep beside a domain, in `*.test.yaml` files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import yaml
from msgspec import Meta, Struct

from dialogue_manager.errors import DialogueError, InputError, Location
from dialogue_manager.files import read_yaml, yaml_text
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.values import parse
from dialogue_manager.system import DialogueSystem
from dialogue_manager.turn import Distribution, Turn

PATTERN = "*.test.yaml"
TOLERANCE = 0.01

_Probability = Annotated[float, Meta(ge=0, le=1)]
# Not a tuple: msgspec crashes on the union of one with a constrained number.
_Range = Annotated[list[_Probability], Meta(min_length=2, max_length=2)]
# The likeliest value, or for some values a probability or a range.
_Expected = str | dict[str, _Probability | _Range]


class _Step(Struct, forbid_unknown_fields=True):
    user: str | dict[str, float] | None = None
    observe: dict[str, str | list[str] | dict[str, float]] | None = None
    action: str | None = None
    says: str | None = None
    beliefs: dict[str, _Expected] = {}


class _Dialogue(Struct, forbid_unknown_fields=True):
    name: str
    turns: Annotated[list[_Step], Meta(min_length=1)]
    seed: int = 0


class _File(Struct, forbid_unknown_fields=True):
    version: Literal[1]
    dialogues: Annotated[list[_Dialogue], Meta(min_length=1)]


class Outcome(NamedTuple):
    """How one example dialogue went. It ends at the first turn with problems."""

    name: str
    location: Location
    problems: tuple[str, ...] = ()


def example_files(domain: Domain) -> list[Path]:
    """Return the example files beside a domain's top file."""
    if files := sorted(domain.path.parent.glob(PATTERN)):
        return files
    raise InputError(f"there are no example dialogues ({PATTERN}) in {domain.path.parent}")


def run_examples(domain: Domain, path: Path) -> Iterator[Outcome]:
    """Play each dialogue of a file on a fresh system."""
    dialogues = read_yaml(path, _File, as_text=True).dialogues
    for dialogue, lines in zip(dialogues, _turn_lines(path), strict=True):
        system = DialogueSystem(domain, seed=dialogue.seed)
        turn = system.opening
        for step, line in zip(dialogue.turns, lines, strict=True):
            try:
                turn = _play(system, step) or turn
                problems = tuple(_problems(system, step, turn))
            except DialogueError as error:
                problems = (str(error),)
            if problems:
                yield Outcome(dialogue.name, Location(str(path), line), problems)
                break
        else:
            yield Outcome(dialogue.name, Location(str(path), lines[0]))


def _turn_lines(path: Path) -> Iterator[list[int]]:
    def entries(mapping: yaml.Node | None, name: str) -> list[yaml.Node]:
        pairs = mapping.value if mapping else ()
        return next(list(value.value) for key, value in pairs if key.value == name)

    for dialogue in entries(yaml.compose(yaml_text(path), yaml.BaseLoader), "dialogues"):
        yield [turn.start_mark.line + 1 for turn in entries(dialogue, "turns")]


def _play(system: DialogueSystem, step: _Step) -> Turn | None:
    if step.user is not None and step.observe is not None:
        raise InputError("a turn has 'user' or 'observe', not both; start a new one with '-'")
    if step.user is not None:
        return system.hear(step.user)
    return None if step.observe is None else system.observe(step.observe)


def _problems(system: DialogueSystem, step: _Step, turn: Turn) -> Iterator[str]:
    for what, wanted, found in (
        ("action", step.action, turn.action),
        ("says", step.says, turn.wording),
    ):
        if wanted is not None and _key(wanted) != _key(found or "None"):
            yield f"{what}: expected {wanted or None}, got {found}"
    for name, expected in step.beliefs.items():
        yield from _belief_problems(name, expected, system.belief(name))


def _belief_problems(name: str, expected: _Expected, believed: Distribution) -> Iterator[str]:
    summary = ", ".join(f"{value} {p:.3f}" for value, p in list(believed.items())[:4])
    if isinstance(expected, str):
        if _key(expected) != _key(next(iter(believed))):
            yield f"{name}: expected {expected} to be likeliest, got {summary}"
        return
    for value, wanted in expected.items():
        found = sum(p for text, p in believed.items() if _key(text) == _key(value))
        low, high = wanted if isinstance(wanted, list) else (wanted - TOLERANCE, wanted + TOLERANCE)
        if not low - 1e-9 <= found <= high + 1e-9:
            shown = f"{low:g} to {high:g}" if isinstance(wanted, list) else f"{wanted:g}"
            yield f"{name}: expected {value} at {shown}, got {found:.3f} ({summary})"


def _key(text: str) -> object:
    return parse(" ".join(text.split()) or "None").key
