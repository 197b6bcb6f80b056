"""Reads a folder of recordings as the trials of a study, and names all that it leaves out."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

import msgspec
from tqdm import tqdm

from dialogue_manager.errors import DialogueError, InputError, LimitError
from dialogue_manager.messages import Count, Name, Setup, Survey
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.dialogue import decoded, namespace_of, read_dialogue
from nao_bridge.moves import gist
from nao_bridge.study.analysis import Trial
from nao_bridge.study.metrics import GOALS, LABELS, Event, Scores, measure
from nao_bridge.table import WorldState
from nao_bridge.topics import USER, WORLD, UserReport

MAX_RECORDINGS = 10_000

T = TypeVar("T")


@dataclass
class RecordedStudy:
    """`expectations` has the mean ratings from before the first dialogue."""

    trials: list[Trial] = field(default_factory=list)
    expectations: Scores = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


class _Place(msgspec.Struct):
    """A dialogue's place in a study, as the console's settings give it."""

    participant: Name
    order: tuple[Name, ...]
    position: Count


class _Run(NamedTuple):
    path: Path
    setup: Setup
    participant: str
    condition: str
    events: dict[int, Event]  # by turn number
    surveys: list[Survey]
    on_the_table: Scores

    @property
    def is_simulated(self) -> bool:
        return "simulated_user" in self.setup.settings

    def ratings(self, kind: str) -> Scores:
        given = (each.ratings for each in self.surveys if each.kind == kind)
        return {name: n for each in given for name, n in each.items() if name not in LABELS}


def read_study(folder: Path) -> RecordedStudy:
    """Return one trial for each participant and condition that a folder has a recording of."""
    study = RecordedStudy()
    runs = _runs(_entries(folder), study.warnings)
    has_people = not all(run.is_simulated for run in runs)
    rivals, expected = defaultdict(list), dict[str, Scores]()
    for run in runs:
        expected[run.participant] = run.ratings("expectations") or expected.get(run.participant, {})
        if run.is_simulated and has_people:
            study.warnings.append(f"{run.path}: left out, as its user is simulated")
        elif not any(event.is_user_turn for event in run.events.values()):
            study.warnings.append(f"{run.path}: left out, as the user said nothing")
        else:
            rivals[run.condition, run.participant].append(run)
    if not rivals:
        cause = f"; {study.warnings[0]}" if study.warnings else ""
        raise InputError(f"{folder}: it holds no recording of a study's dialogue{cause}")
    study.trials = [_trial(rivals[key], study.warnings) for key in sorted(rivals)]
    for name in sorted({name for ratings in expected.values() for name in ratings}):
        study.expectations[name] = fmean(each[name] for each in expected.values() if name in each)
    study.warnings += _gaps(study.trials)
    return study


def _entries(folder: Path) -> list[Path]:
    try:
        paths = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    if len(paths) > MAX_RECORDINGS:
        raise LimitError(f"{folder}: it holds more than {MAX_RECORDINGS:,} files and folders")
    return [folder] if folder / "metadata.yaml" in paths else paths


def _runs(paths: Sequence[Path], warnings: list[str]) -> list[_Run]:
    """Return the runs, oldest first. A manager that was restarted leaves two bags of one run."""
    runs: dict[object, _Run] = {}
    for path in tqdm(paths, "recordings", disable=None, leave=False):
        try:
            run = _read(path, warnings)
        except DialogueError as error:
            warnings.append(f"{path}: left out: {str(error).removeprefix(f'{path}: ')}")
            continue
        if other := runs.get(key := (run.setup.run or path, run.participant, run.condition)):
            warnings.append(f"{path}: joined to {other.path}, as they are of one run")
            first, last = sorted((other, run), key=lambda each: each.setup.started)
            events = last.events | first.events
            run = last._replace(events=events, surveys=first.surveys + last.surveys)
        runs[key] = run
    return sorted(runs.values(), key=lambda run: run.setup.started)


def _read(path: Path, warnings: list[str]) -> _Run:
    with closing(Bag(path)) as bag:
        dialogue = read_dialogue(bag)
        if not dialogue.setup or dialogue.steps[0].acts is None:
            raise InputError("it lacks the run's settings or actions")
        who = _who(dialogue.setup.settings, dialogue.setup.seed)
        on_the_table = _on_the_table(bag)
    warnings += [f"{path}: {each.removeprefix(f'{path}: ')}" for each in dialogue.warnings]
    events = {
        step.number: Event(
            step.time,
            step.observation.variables if step.observation else {},
            tuple(act.action or act.wording or "" for act in step.acts or ()),
        )
        for step in dialogue.steps
    }
    return _Run(path, dialogue.setup, *who, events, dialogue.surveys, on_the_table)


def _who(settings: dict[str, dict[str, Any]], seed: int) -> tuple[str, str]:
    """Return a run's participant and condition."""
    if "simulated_user" in settings:
        manager = str(settings.get("manager", {}).get("manager", "rules"))
        return f"simulated {seed}", GOALS if settings["simulated_user"].get("goals") else manager
    try:
        place = msgspec.convert(settings.get("console", {}), _Place)
    except msgspec.ValidationError:
        raise InputError("it was not made with --participant and --conditions") from None
    if not 1 <= place.position <= len(place.order):
        raise InputError(f"its position, {place.position}, is not in its order of conditions")
    return place.participant.upper(), place.order[place.position - 1]


def _on_the_table(bag: Bag) -> Scores:
    if not (world := _last(bag, WORLD, WorldState)):
        return {}
    user = _last(bag, USER, UserReport)
    is_done = user.goal in world.delivered if user else bool(world.delivered)
    return {"completed": float(is_done), "wall_hits": world.wall_hits}


def _last(bag: Bag, topic: str, shape: type[T]) -> T | None:
    entries = deque(bag.entries({f"{namespace_of(bag)}{topic}"} & bag.topics.keys()), maxlen=1)
    return decoded(entries[0], shape) if entries else None


def _trial(rivals: Sequence[_Run], warnings: list[str]) -> Trial:
    """Of several tries at one dialogue, take the last that was rated, or else the last."""
    *others, run = sorted(rivals, key=lambda each: bool(each.ratings("experience")))
    warnings += [
        f"{other.path}: left out, as {run.participant} met {run.condition} in {run.path} too"
        for other in others
    ]
    if not (ratings := run.ratings("experience")) and not run.is_simulated:
        warnings.append(f"{run.path}: it has no ratings, so the dialogue may have been cut short")
    events = [run.events[number] for number in sorted(run.events)]
    scores = measure(events) | _result(run, warnings) | ratings
    return Trial(run.participant, run.condition, scores)


def _result(run: _Run, warnings: list[str]) -> Scores:
    """Return how the task went: on the table, or else by the briefing's final action."""
    briefing = run.setup.settings.get("terminal", {})
    if final := briefing.get("final_action"):
        actions = (action for event in run.events.values() for action in event.actions)
        return {"completed": float(gist(str(final)) in map(gist, actions))}
    if not briefing.get("on_table", True):
        return {}
    if not run.on_the_table:
        warnings.append(f"{run.path}: it has no {WORLD}, so completion and wall hits are unknown")
    return run.on_the_table


def _gaps(trials: Sequence[Trial]) -> Iterator[str]:
    met = defaultdict(set)
    for participant, condition, _ in trials:
        met[participant].add(condition)
    every = {trial.condition for trial in trials}
    for participant in sorted(met):
        if lacking := ", ".join(sorted(every - met[participant])):
            yield f"{participant} has no dialogue under {lacking}, and is not in its paired tests"
