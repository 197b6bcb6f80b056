"""The dialogue system: observations in, decisions out."""

import copy
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from dialogue_manager import explanation
from dialogue_manager.errors import InputError
from dialogue_manager.imposed import ImposedActs
from dialogue_manager.observations import Observation, joined, read_observation
from dialogue_manager.planning import Choice, decide
from dialogue_manager.rules.domain import Domain, Table
from dialogue_manager.rules.functions import Function
from dialogue_manager.rules.priors import Dirichlet, Gaussian
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.rules.values import NONE
from dialogue_manager.state import DialogueState
from dialogue_manager.turn import Act, Distribution, Explanation, Turn

if TYPE_CHECKING:
    from pgmpy.models import DiscreteBayesianNetwork

# Called in each round with the variables just updated. What it returns is observed at once.
Module = Callable[["DialogueSystem", tuple[str, ...]], Observation | None]

_MAX_OBSERVATIONS_IN_AN_UTTERANCE = 100
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Utterance:
    """What the user has said so far, and how to go back to before it, to weigh it only once."""

    words: Table
    before: DialogueState | None
    since: tuple[Mapping[str, Table], ...] = ()


class DialogueSystem:
    """A running dialogue. An error leaves it as it was. Use it from one thread at a time."""

    def __init__(
        self,
        domain: Domain,
        *,
        seed: int = 0,
        modules: Iterable[Module] = (),
        acts: Sequence[Act] | None = None,
    ) -> None:
        self.domain = domain
        self._modules = list(modules)
        self._state = self._initial_state(seed)
        self._choices: list[Choice] = []
        self._from_modules: list[Mapping[str, Table]] = []
        self._utterance: _Utterance | None = None
        self._is_updating = False
        if not self._modules:
            for location, note in domain.notes:
                _log.warning("%s: %s", location, note)
        self.opening = self._update(self._state, {}, acts)

    @classmethod
    def load(
        cls,
        domain: str | Path,
        seed: int = 0,
        *,
        parameters: str | Path | None = None,
        functions: Mapping[str, Function] | None = None,
        modules: Iterable[Module] = (),
    ) -> "DialogueSystem":
        """Read a domain, given by path or shipped name, and start it.

        `parameters` is a file of learned ones, to use in place of the domain's own.
        """
        whole = read_domain(domain, functions, parameters=parameters)
        return cls(whole, seed=seed, modules=modules)

    def hear(self, utterance: str | Mapping[str, float], *, continues: bool = False) -> Turn:
        """Take what the user said: text, or an N-best list whose missing mass is None.

        With `continues`, these words extend the last utterance, which is then weighed afresh.
        """
        if not isinstance(utterance, str | Mapping):
            kind = type(utterance).__name__
            raise InputError(
                f"an utterance is text or a mapping of text to probability, not {kind}"
            )
        user = self.domain.settings.user
        words = read_observation({user: utterance}, user)[user]
        before = self._state
        if continues and (earlier := self._utterance):
            words = joined(earlier.words, words)
            if earlier.before:
                before = self._replayed(earlier.before, earlier.since)
        turn = self._update(before, {user: words})
        self._utterance = _Utterance(words, None if turn.acts else before)
        return turn

    def observe(self, observation: Observation, *, acts: Sequence[Act] | None = None) -> Turn:
        """Take new values of variables, each certain or a mapping of values to probabilities.

        With `acts`, the system takes those, or none if it is empty, whatever its rules prefer.
        """
        tables = read_observation(observation, self.domain.settings.user)
        turn = self._update(self._state, tables, acts)
        if self.domain.settings.user in tables:
            self._utterance = None
        elif (utterance := self._utterance) and utterance.before:
            # What the system has done cannot be undone, so there is no going back past an act.
            since = (*utterance.since, tables, *self._from_modules)
            has_acted = turn.acts or any(choice.chosen for choice in self._choices)
            is_final = has_acted or len(since) > _MAX_OBSERVATIONS_IN_AN_UTTERANCE
            self._utterance = (
                _Utterance(utterance.words, None) if is_final else replace(utterance, since=since)
            )
        return turn

    def copy(self) -> "DialogueSystem":
        """Return a system that goes on from here by itself. This is cheap."""
        twin = copy.copy(self)
        twin._modules = list(self._modules)  # noqa: SLF001
        return twin

    def switch(self, domain: Domain) -> None:
        """Go on with the same beliefs under another domain's rules and parameters."""
        self._state = self._state.under(domain)
        self.domain, self._choices, self._utterance = domain, [], None

    def attach(self, module: Module) -> None:
        """Call a module in every round from now on."""
        self._modules.append(module)

    def beliefs(self) -> dict[str, Distribution]:
        """Return the marginal of every discrete variable that is not a parameter."""
        return explanation.beliefs(self._state)

    def belief(self, variable: str) -> Distribution:
        """Return one variable's marginal. A variable that is not in the state is None."""
        return explanation.marginal(self._state, variable)

    def parameters(self) -> dict[str, float | list[float]]:
        """Return the present mean of each continuous parameter."""
        return self._state.parameters.means()

    def learned(self) -> dict[str, Dirichlet | Gaussian]:
        """Return the distribution of each parameter that evidence has changed under this domain."""
        return self._state.parameters.since(self.domain.parameters)

    def explain(self) -> Explanation:
        """Return the beliefs and the last turn's decisions, with the rules behind them."""
        return explanation.explain(self._state, self._choices)

    def to_pgmpy(self) -> "DiscreteBayesianNetwork":
        """Return the belief network as a pgmpy model. Needs the `pgmpy` extra."""
        from dialogue_manager.inference.export import to_pgmpy

        return to_pgmpy(self._state.network)

    def to_bif(self) -> str:
        """Return the belief network in the Bayesian Interchange Format. Needs the `pgmpy` extra."""
        from dialogue_manager.inference.export import to_bif

        return to_bif(self._state.network)

    def _initial_state(self, seed: int) -> DialogueState:
        return DialogueState.initial(self.domain, seed)

    def _replayed(
        self, state: DialogueState, since: Iterable[Mapping[str, Table]]
    ) -> DialogueState:
        state = state.copy()
        for tables in since:
            state.add(tables)
            for _ in state.rounds():
                state.take_actions()
        return state

    def _update(
        self, start: DialogueState, tables: Mapping[str, Table], given: Sequence[Act] | None = None
    ) -> Turn:
        if self._is_updating:
            raise InputError("a module cannot call hear or observe; it returns its observation")
        earlier = self._state, self._choices
        self._state, self._choices, self._from_modules = start.copy(), [], []
        self._is_updating = True
        try:
            self._state.add(tables)
            imposed = None if given is None else ImposedActs(given, self.domain.settings)
            acts = self._run(tables, imposed, [])
            while imposed and (values := imposed.next_unoffered()):
                self._state.assign(values)
                self._run({}, imposed, acts)
        except BaseException:
            self._state, self._choices = earlier
            raise
        finally:
            self._is_updating = False
        for warning in self._state.warnings:
            _log.warning("%s", warning)
        return Turn(tuple(acts), tuple(self._state.warnings))

    def _run(
        self, observed: Mapping[str, Table], imposed: ImposedActs | None, acts: list[Act]
    ) -> list[Act]:
        state = self._state
        for updated in state.rounds():
            self._note_acts([name for name in updated if name not in observed], acts)
            observed = {}
            if imposed:
                imposed.note(acts)
            for module in self._modules:
                if observation := module(self, updated):
                    tables = read_observation(observation, self.domain.settings.user)
                    self._from_modules.append(tables)
                    state.add(tables)
            if choice := decide(state, imposed.overrule if imposed else None):
                self._choices.append(choice)
            if imposed:
                state.imposed_wording = imposed.wording_due(acts)
        return acts

    def _note_acts(self, updated: list[str], acts: list[Act]) -> None:
        def news(name: str) -> str | None:
            value = self._state.network.likeliest(name) if name in updated else None
            return None if value is None or value is NONE else value.text

        # Wording follows its action by a round, so it belongs to the action before this one.
        wording, action = news(self.domain.settings.system), news(self.domain.settings.action)
        if wording and acts and acts[-1].wording is None:
            acts[-1], wording = Act(acts[-1].action, wording), None
        if action or wording:
            acts.append(Act(action, wording))
