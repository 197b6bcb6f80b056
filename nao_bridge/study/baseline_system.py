"""A baseline as a whole manager, with a domain's understanding, wording and failure reports."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.messages import USER_ACT, Setup, decode, encode
from dialogue_manager.observations import Observation, read_observation
from dialogue_manager.rules.domain import Domain, Model
from dialogue_manager.stages import Chooser
from dialogue_manager.system import DialogueSystem
from dialogue_manager.turn import Act, Candidate, Decision, Distribution, Explanation, Turn
from nao_bridge.study.acts import NONE, SENSES, Scene, spelled
from nao_bridge.study.baselines import BASELINES, Numbers, policy_of
from nao_bridge.study.interpreter import Interpreter
from nao_bridge.study.policy import Policy


@lru_cache(maxsize=4)
def without_decisions(domain: Domain) -> Domain:
    """Return the part of a domain that understands words, words actions and reports failures."""
    if missing := [name for name in SENSES if name not in domain.declarations]:
        raise InputError(
            f"{domain.path}: the baselines know only the table-top task, and this domain "
            f"does not declare {missing[0]}"
        )
    settings = domain.settings

    def part(model: Model) -> Model:
        if model.is_triggered_by(settings.user) or model.is_triggered_by("outcome"):
            return model
        words = (
            r for r in model.rules if any(s.variable.text == settings.system for s in r.setters)
        )
        return replace(model, rules=tuple(words))

    models = tuple(model for model in map(part, domain.models) if model.rules)
    read = {
        *SENSES,
        *(name for model in models for rule in model.rules for name in rule.read_names),
    }
    declared = {n: d for n, d in domain.declarations.items() if d.is_parameter or n in read}
    return replace(domain, models=models, declarations=declared)


class BaselineSystem(DialogueSystem):
    """A dialogue system in which a policy, not the rules, responds to the user."""

    def __init__(
        self, domain: Domain, policy: Policy, *, seed: int = 0, acts: Sequence[Act] | None = None
    ) -> None:
        self._policy = policy
        self._choice: str | None = None
        super().__init__(self._adopt(domain), seed=seed, acts=acts)

    def hear(self, utterance: str | Mapping[str, float], *, continues: bool = False) -> Turn:
        if continues:
            raise InputError("a baseline takes only whole utterances")
        return self.observe({self.domain.settings.user: utterance})

    def observe(self, observation: Observation, *, acts: Sequence[Act] | None = None) -> Turn:
        policy, choice, added = copy.copy(self._policy), None, dict[str, str | Distribution]()
        if {self.domain.settings.user, USER_ACT} & observation.keys():
            state = self._state_with(observation)
            added[USER_ACT] = heard = state[USER_ACT]
            choice = policy.choose({spelled(act): p for act, p in heard.items()}, Scene.of(state))
            acts = [Act(choice, None)] * (choice != NONE) if acts is None else acts
        if policy.last_move != self.belief("last_move").popitem()[0]:
            added["last_move"] = policy.last_move  # failure reports read it
        turn = super().observe({**observation, **added}, acts=acts)
        actions = [spelled(act.action) for act in turn.acts if act.action]
        for action in actions or [NONE] * bool(choice):
            policy.follow(action)
        self._policy, self._choice = policy, choice
        return turn

    def switch(self, domain: Domain) -> None:
        super().switch(self._adopt(domain))

    def beliefs(self) -> dict[str, Distribution]:
        return super().beliefs() | self._policy.beliefs()

    def belief(self, variable: str) -> Distribution:
        if variable in self._policy.VARIABLES:
            return self._policy.beliefs()[variable]
        return super().belief(variable)

    def explain(self) -> Explanation:
        why = replace(super().explain(), beliefs=self.beliefs())
        if not (self._choice and (utilities := self._policy.utilities())):
            return why
        name = self.domain.settings.action
        ranked = sorted(utilities, key=utilities.__getitem__, reverse=True)
        candidates = tuple(Candidate({name: each}, utilities[each], 0.0, ()) for each in ranked)
        chosen = {} if self._choice == NONE else {name: self._choice}
        return replace(why, decisions=(Decision(chosen, candidates),))

    def _adopt(self, domain: Domain) -> Domain:
        """Return the rules to run. On the node graph, understanding is another node's job."""
        own = without_decisions(domain)
        self._interpreter = Interpreter(own) if own.triggered_by((own.settings.user,)) else None
        return self._interpreter.rest if self._interpreter else own

    def _state_with(self, observation: Observation) -> dict[str, Distribution]:
        user = self.domain.settings.user
        state = {name: self.belief(name) for name in SENSES}
        for name, table in read_observation(observation, user).items():
            state[name] = {value.text: chance for value, chance in table}
        if USER_ACT not in state:
            state[USER_ACT] = self._interpreter.acts(state[user]) if self._interpreter else {}
        return state | {USER_ACT: state[USER_ACT] or {NONE: 1.0}}


class Baseline(Chooser):
    """Starts dialogues with a baseline. Its numbers go into each recording."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = encode(numbers)
        self._policy = policy_of(numbers)

    def part(self, domain: Domain) -> Domain:
        return without_decisions(domain)

    def start(self, domain: Domain, seed: int, acts: Sequence[Act] | None = None) -> DialogueSystem:
        return BaselineSystem(domain, self._policy, seed=seed, acts=acts)


def recorded_chooser(setup: Setup | None) -> Chooser:
    """Return what chose a recording's actions: a baseline as it then was, or the rules."""
    if not (setup and setup.numbers):
        return Chooser()
    name = str(setup.settings.get("manager", {}).get("manager"))
    if name not in BASELINES:
        raise InputError(
            f"the recording's manager '{name:.40}' is unknown{suggestion(name, BASELINES)}"
        )
    try:
        return Baseline(decode(setup.numbers, BASELINES[name]))
    except InputError as error:
        raise InputError(f"the recorded numbers of the manager '{name}': {error}") from None
