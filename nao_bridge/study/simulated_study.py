"""Has each simulated participant meet each manager."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial

from dialogue_manager.jobs import in_parallel
from dialogue_manager.messages import USER_ACT, UTTERANCE, Variables
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.stages import Chooser
from dialogue_manager.system import DialogueSystem
from dialogue_manager.turn import Turn
from nao_bridge.study.analysis import Trial
from nao_bridge.study.baseline_system import Baseline, without_decisions
from nao_bridge.study.baselines import BASELINES, Numbers, read_numbers
from nao_bridge.study.interpreter import Interpreter
from nao_bridge.study.metrics import GOALS, UTTERANCES, Event, Scores, measure
from nao_bridge.study.recogniser import RecogniserModel, read_recogniser
from nao_bridge.study.simulation import Simulation
from nao_bridge.study.tables import random_table
from nao_bridge.table import Table, read_table

SEEDS_APART = 1_000_000


def _shipped_baselines() -> dict[str, Numbers]:
    return {name: read_numbers(name) for name in BASELINES}


@dataclass(frozen=True)
class Design:
    """What a simulated study compares, and where. The rules join the `baselines`.

    `goals` adds the rules with goal-level commands. With `random_tables`, each participant has a
    layout of their own, of the kind of `table`.
    """

    domain: str = "nao"
    parameters: str | None = None
    baselines: Mapping[str, Numbers] = field(default_factory=_shipped_baselines)
    table: Table = field(default_factory=read_table)
    recogniser: RecogniserModel = field(default_factory=read_recogniser)
    goals: bool = False
    random_tables: bool = False


def simulate(design: Design, participants: int, seed: int = 0, jobs: int = -1) -> list[Trial]:
    """Return a trial for each participant and manager. No two seeds share a participant."""
    study = uuid.uuid4().hex
    # A faulty domain shows at once, and not from inside a worker.
    without_decisions(_interpreter(design.domain, design.parameters, study).rest)
    seeds = [seed * SEEDS_APART + number for number in range(participants)]
    met = in_parallel(partial(_meet, design, study), seeds, "participants", jobs)
    return [trial for trials in met for trial in trials]


class _Understanding:
    """Gives a system each utterance with its act, as the NLU node does."""

    def __init__(self, interpreter: Interpreter, system: DialogueSystem) -> None:
        self._interpreter, self._system = interpreter, system

    def understood(self, variables: Variables) -> Variables:
        words = variables.get(UTTERANCE)
        acts = self._interpreter.acts(words) if isinstance(words, dict) else {}
        return variables | {USER_ACT: acts} if acts else variables

    def hear(self, utterance: Mapping[str, float]) -> Turn:
        return self.observe(self.understood({UTTERANCE: dict(utterance)}))

    def observe(self, observation: Variables) -> Turn:
        user = self._system.domain.settings.user
        return self._system.observe(
            {user if n == UTTERANCE else n: v for n, v in observation.items()}
        )


@lru_cache(maxsize=1)
def _interpreter(domain: str, parameters: str | None, study: str) -> Interpreter:  # noqa: ARG001
    """Read a domain once in each process, but anew for each study: its files may have changed."""
    return Interpreter(read_domain(domain, parameters=parameters))


def _meet(design: Design, study: str, seed: int) -> list[Trial]:
    interpreter = _interpreter(design.domain, design.parameters, study)
    baselines: dict[str, Chooser] = {n: Baseline(each) for n, each in design.baselines.items()}
    trials = []
    table = random_table(design.table, seed) if design.random_tables else design.table
    rules = dict.fromkeys(["rules", GOALS] if design.goals else ["rules"], Chooser())
    for name, chooser in (baselines | rules).items():
        manager = _Understanding(interpreter, chooser.start(interpreter.rest, seed))
        run = Simulation(manager, table, seed, recogniser=design.recogniser, goals=name == GOALS)
        run.run()
        events = [Event(t, manager.understood(seen), actions) for t, seen, actions in run.events]
        spoken: Scores = {UTTERANCES: run.user.turns} if design.goals else {}
        trials.append(Trial(f"simulated {seed}", name, measure(events) | _truths(run) | spoken))
    return trials


def _truths(run: Simulation) -> Scores:
    return {
        "completed": float(run.completed),
        "wrong_moves": run.user.wrong_moves,
        "wall_hits": run.robot.world().wall_hits,
    }
