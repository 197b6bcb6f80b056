"""Runs a recorded dialogue through the manager again, and finds the turns that differ."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import msgspec

from dialogue_manager.authoring.report import explanation_lines
from dialogue_manager.errors import DialogueError
from dialogue_manager.messages import UTTERANCE, Observation, Variables, encode
from dialogue_manager.recording.dialogue import Dialogue, Step
from dialogue_manager.recording.snapshot import recorded_domain
from dialogue_manager.recording.transcript import spoken, values_text
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.stages import Chooser, NluStage, variables_for
from dialogue_manager.system import DialogueSystem
from dialogue_manager.turn import Act, Candidate, Explanation

DEFAULT_DOMAIN = "nao"
CANDIDATES = 3


@dataclass(frozen=True)
class Difference:
    """A turn at which the manager would now act otherwise. `time` counts from the first turn.

    The explanation has the beliefs before the decision, its best candidates and the recorded one.
    """

    turn: int
    time: float
    observation: Variables
    recorded: tuple[Act, ...]
    replayed: tuple[Act, ...]
    explanation: Explanation

    def lines(self) -> Iterator[str]:
        seen = "; ".join(f"{name}: {values_text(each)}" for name, each in self.observation.items())
        yield f"Turn {self.turn}, at {self.time:.1f} s: {seen or 'nothing observed'}"
        yield f"  recorded: {spoken(self.recorded)}"
        yield f"  replayed: {spoken(self.replayed)}"
        why = self.explanation
        names = [
            name
            for name, belief in why.beliefs.items()
            if name != UTTERANCE and "^" not in name and list(belief) != ["None"]
        ]
        yield from explanation_lines(replace(why, decisions=()), names, CANDIDATES)
        yield from explanation_lines(why, (), 2 * CANDIDATES)


@dataclass
class Report:
    """`turns` counts the observations. `actions` are those that the manager would now take."""

    turns: int = 0
    differences: list[Difference] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def summary(self) -> str:
        return f"Turns replayed: {self.turns}. Differences: {len(self.differences)}."


class Replay:
    """Give it the dialogue's steps in order. After each, `system` is as the user left it."""

    def __init__(
        self,
        dialogue: Dialogue,
        domain: str | None = None,
        parameters: str | None = None,
        chooser: Chooser | None = None,
    ) -> None:
        setup = dialogue.setup
        self.report = Report(warnings=list(dialogue.warnings))
        self._folder, self._parameters = "", parameters
        if domain is None and setup and setup.domain:
            whole, self._folder = recorded_domain(setup, parameters)
        else:
            whole = read_domain(domain or DEFAULT_DOMAIN, parameters=parameters)
            self.report.warnings += [f"{place}: {note}" for place, note in whole.notes]
            whole = replace(whole, notes=())
            if domain is None:
                self.report.warnings.append(f"the bag holds no domain, so {DEFAULT_DOMAIN} is used")
        if dialogue.steps[0].acts is None:
            self.report.warnings.append("the bag holds no actions, so there is none to compare")
        if setup and setup.numbers and not chooser:
            self.report.warnings.append("another manager made the recording; the rules replay it")
        self.chooser = chooser or Chooser()
        self.domain = whole
        # The recorded domain that is in force, and those that were loaded after it.
        self.setup = setup if self._folder else None
        self._reloads = list(dialogue.reloads) if self._folder else []
        self._nlu = NluStage(whole)
        self._seed = setup.seed if setup else 0
        self._start = dialogue.steps[0].time
        self.system = self.chooser.start(self._nlu.rest, self._seed)

    def take(self, step: Step) -> None:
        """Compare the manager's acts with the recorded ones, and then apply the recorded ones."""
        if step.number == 0:
            acts = self.system.opening.acts
            if self._differs(step, {}, self.system, acts) or self._is_reworded(step, acts):
                self.system = self.chooser.start(self._nlu.rest, self._seed, step.acts)
            return
        while self._reloads and self._reloads[0].from_turn <= step.number:
            self.setup = self._reloads.pop(0)
            self.domain, self._folder = recorded_domain(self.setup, self._parameters)
            self._nlu = NluStage(self.domain)
            self.system.switch(self._nlu.rest)
        self.report.turns += 1
        trial = self.system.copy()
        try:
            variables = self._understood(step.observation or Observation({}))
            acts = trial.observe(variables).acts
        except DialogueError as error:
            self.report.warnings.append(f"turn {step.number} is ignored: {error}")
            variables, acts = {}, ()
        if self._differs(step, variables, trial, acts) or self._is_reworded(step, acts):
            self.system.observe(variables, acts=step.acts)
        else:
            self.system = trial

    def explain(self, system: DialogueSystem | None = None) -> Explanation:
        """Explain the last turn, with the recorded domain's files under their own names."""
        why = (system or self.system).explain()
        if not self._folder:
            return why
        text = encode(why).replace(encode(self._folder)[1:-1], "")
        return msgspec.json.decode(text, type=Explanation)

    def _understood(self, observation: Observation) -> Variables:
        heard = self._nlu.as_heard(observation)
        read = self._nlu.interpret(heard, "nlu") if self._nlu.wants(heard) else heard
        return variables_for(self._nlu.rest, read)

    def _when_deciding(self, variables: Variables) -> Explanation:
        """Explain the state as a turn's first decision finds it, before any action changes it."""
        twin, rounds = self.system.copy(), list[Explanation]()
        twin.attach(lambda system, _: rounds.append(self.explain(system)))
        twin.observe(variables)
        return next((why for why in reversed(rounds) if not why.decisions), self.explain())

    def _is_reworded(self, step: Step, acts: tuple[Act, ...]) -> bool:
        """Tell whether the user heard other words, from which alone their knowledge follows."""
        return bool(self.domain.lexicon) and step.acts not in (None, acts)

    def _differs(
        self, step: Step, variables: Variables, trial: DialogueSystem, acts: tuple[Act, ...]
    ) -> bool:
        self.report.actions += [act.action for act in acts if act.action]
        if step.acts is None or [act.gist for act in acts] == [act.gist for act in step.acts]:
            return False
        why = self.explain(trial)
        if step.number:
            why = replace(self._when_deciding(variables), decisions=why.decisions)
        recorded = {act.gist for act in step.acts} or {"none"}
        decisions = tuple(
            replace(each, candidates=_telling(each.candidates, recorded)) for each in why.decisions
        )
        time = round(step.time - self._start, 3)
        self.report.differences.append(
            Difference(
                step.number, time, variables, step.acts, acts, replace(why, decisions=decisions)
            )
        )
        return True


def replay(
    dialogue: Dialogue,
    domain: str | None = None,
    parameters: str | None = None,
    chooser: Chooser | None = None,
) -> Report:
    """Replay a dialogue against its own domain and parameters, or against others."""
    again = Replay(dialogue, domain, parameters, chooser)
    for step in dialogue.steps:
        again.take(step)
    return again.report


def _telling(candidates: tuple[Candidate, ...], recorded: set[str]) -> tuple[Candidate, ...]:
    others = [
        each
        for each in candidates[CANDIDATES:]
        if any(Act(value, None).gist in recorded for value in each.action.values())
    ]
    return (*candidates[:CANDIDATES], *others[:CANDIDATES])
