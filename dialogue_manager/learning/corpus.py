"""A wizard's dialogues as states and actions, from pair files, recordings or OpenDial's XML."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from dialogue_manager.errors import DialogueError, InputError, LimitError, Location
from dialogue_manager.files import read_text
from dialogue_manager.messages import USER_ACT, UTTERANCE, Observation, Variables, checked
from dialogue_manager.outline import repertoire
from dialogue_manager.recording import dialogue as recorded
from dialogue_manager.recording.transcript import NOTHING, SYSTEM_ACTION, completed, pairs
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.priors import Prior
from dialogue_manager.turn import Act, Distribution

MAX_BYTES = 50_000_000
MAX_TURNS = 100_000
SPEECH = (UTTERANCE, USER_ACT)
_WORD = re.compile(r"\w+")


class Example(NamedTuple):
    """A state and the action taken in it. An action that nobody chose is only history."""

    state: dict[str, Distribution]
    action: str
    location: str
    is_chosen: bool = True


Dialogue = tuple[Example, ...]
Warn = Callable[[str], object]


class _Pair(msgspec.Struct):
    state: Variables
    action: str | None


def _ignore(_: str) -> None:
    pass


def read_corpus(
    paths: Sequence[str | Path], domain: Domain, warn: Warn = _ignore
) -> list[Dialogue]:
    """Return a dialogue for each file or recording. A folder stands for those in it."""
    spellings = {w.casefold(): w for text in repertoire(domain) for w in _WORD.findall(text)}
    spellings |= {word.casefold(): word for word in (NOTHING, "true", "false")}
    names = {domain.settings.user: UTTERANCE, domain.settings.action: SYSTEM_ACTION}
    dialogues, turns = [], 0
    for path in (file for given in paths for file in _files(Path(given), warn)):
        examples = [_respelled(each, names, spellings) for each in _examples(path, domain, warn)]
        if not examples and _is_recording(path):
            warn(f"{path}: left out, as nobody spoke or acted in it")
            continue
        if not examples:
            raise InputError(f"{path}: it holds no turn")
        if (turns := turns + len(examples)) > MAX_TURNS:
            raise LimitError(f"{path}: the corpus has more than {MAX_TURNS:,} turns")
        # A recording or an interaction rightly lacks a variable until that is first observed.
        is_pairs = not (_is_recording(path) or path.suffix.lower() == ".xml")
        dialogues.append(tuple(_filled(examples, warn if is_pairs else _ignore, domain)))
    if paths and not dialogues:
        raise InputError("the recordings hold no turn")
    return dialogues


def recorded_domains(paths: Sequence[str | Path]) -> set[str]:
    """Return the domains with which the recordings among some paths were made."""
    files = (file for given in paths for file in _files(Path(given), _ignore))
    setups = (_recording(file).setup for file in files if _is_recording(file))
    managers = (setup.settings.get("manager") for setup in setups if setup)
    return {str(manager.get("domain") or "nao") for manager in managers if manager}


def is_read(domain: Domain, name: str) -> bool:
    """Tell whether a variable triggers a model or is read by a rule."""
    return bool(domain.triggered_by((name,))) or any(rule.reads(name) for rule in domain.rules())


def _recording(path: Path) -> recorded.Dialogue:
    from dialogue_manager.recording.bag import Bag

    with closing(Bag(path)) as bag:
        return recorded.read_dialogue(bag)


def _is_recording(path: Path) -> bool:
    files = path.iterdir() if path.is_dir() else [path]
    return any({".mcap", ".db3"} & set(map(str.lower, file.suffixes)) for file in files)


def _files(path: Path, warn: Warn) -> Iterator[Path]:
    if not path.is_dir() or _is_recording(path):
        yield path
        return
    inside = sorted(each for each in path.iterdir() if not each.name.startswith("."))
    usable = [f for f in inside if f.suffix.lower() in (".jsonl", ".xml") or _is_recording(f)]
    if not usable:
        raise InputError(f"{path}: the folder holds no .jsonl file, .xml file or recording")
    for other in (each for each in inside if each not in usable):
        warn(f"{other}: left out, as it is no .jsonl file, .xml file or recording")
    yield from usable


def _examples(path: Path, domain: Domain, warn: Warn) -> Iterator[Example]:
    if _is_recording(path):
        # The robot reports on itself whether or not a domain cares.
        return _from_dialogue(_recording(path), path, warn, partial(is_read, domain))
    if path.suffix.lower() == ".xml":
        from dialogue_manager.recording.interaction import read_interaction

        return _from_dialogue(read_interaction(path), path, warn)
    return _from_lines(path)


def _from_lines(path: Path) -> Iterator[Example]:
    for number, line in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        if not line.strip():
            continue
        place = str(Location(str(path), number))
        try:
            pair = msgspec.json.decode(line, type=_Pair)
            checked(Observation(pair.state))
        except (msgspec.DecodeError, RecursionError, DialogueError) as error:
            raise InputError(f"{place}: this is no state and action: {error}") from None
        state = {name: completed(content) for name, content in pair.state.items()}
        yield Example(state, (pair.action or "").strip() or NOTHING, place)


def _from_dialogue(
    dialogue: recorded.Dialogue, path: Path, warn: Warn, lasts: Callable[[str], bool] = bool
) -> Iterator[Example]:
    if dialogue.steps[0].acts is None:
        raise InputError(f"{path}: it has no actions to learn from")
    for warning in dialogue.warnings:
        warn(warning if warning.startswith(str(path)) else f"{path}: {warning}")
    settings = dialogue.setup.settings.get("manager", {}) if dialogue.setup else {}
    if (manager := settings.get("manager", "wizard")) != "wizard":
        warn(f"{path}: the manager '{manager}' chose its actions, not a wizard")
    # These were taken before the wizard saw the turn.
    reflexes = {Act(each, None).gist for each in settings.get("reflexes", ())}
    reflexes = reflexes if manager == "wizard" else set()
    observed = {
        n for step in dialogue.steps if step.observation for n in step.observation.variables
    }
    for step, state, action in pairs(dialogue, set(filter(lasts, observed)) - set(SPEECH)):
        place = f"{path}:{step.line}" if step.line else f"{path}, turn {step.number}"
        yield Example(state, action, place, Act(action, None).gist not in reflexes)


def _respelled(example: Example, names: dict[str, str], spellings: dict[str, str]) -> Example:
    """Spell each word as the domain's actions do, so that `[redobj]` is `[RedObj]`."""

    def spelled(text: str) -> str:
        return _WORD.sub(lambda word: spellings.get(word[0].casefold(), word[0]), text.strip())

    state: dict[str, Distribution] = {}
    for given, values in example.state.items():
        name = names.get(given, given)
        merged = state[name] = {}
        for text, probability in values.items():
            key = text if name == UTTERANCE else spelled(text)
            merged[key] = merged.get(key, 0.0) + probability
    return example._replace(state=state, action=spelled(example.action))


def _filled(examples: list[Example], warn: Warn, domain: Domain) -> Iterator[Example]:
    """Give a variable that most states have, but one lacks, its initial value, and say so."""
    counts = Counter(name for each in examples for name in each.state)
    usual = {name for name, count in counts.items() if count > len(examples) / 2}
    for example in examples:
        state = dict(example.state)
        if usual & {*SPEECH} and state.keys() <= usual - {*SPEECH}:
            warn(f"{example.location}: the user's words and act are missing")
        for name in sorted(usual - {*SPEECH, SYSTEM_ACTION, *state}):
            declared = domain.declarations.get(name)
            table = () if not declared or isinstance(declared.content, Prior) else declared.content
            state[name] = completed({value.text: chance for value, chance in table})
            warn(f"{example.location}: {name} is missing, and is taken to be as at the start")
        yield example._replace(state=state)
