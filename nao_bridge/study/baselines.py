"""The two baselines by name: their files, their policies, and their guesses at a wizard."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.learning.corpus import Dialogue
from dialogue_manager.rules.reader import PRIORS, read_domain
from nao_bridge.study.automaton import Automaton, Thresholds
from nao_bridge.study.factored import Factored, FactoredModel
from nao_bridge.study.hindsight import choices, wizard_turns
from nao_bridge.study.interpreter import Interpreter
from nao_bridge.study.policy import Policy
from nao_bridge.study.stored import read_stored

Numbers = Thresholds | FactoredModel
BASELINES: dict[str, type[Numbers]] = {"automaton": Thresholds, "factored": FactoredModel}


def read_numbers(name: str, path: str | Path | None = None) -> Numbers:
    """Read a baseline's file, or its shipped one."""
    if name not in BASELINES:
        raise InputError(f"there is no baseline '{name}'{suggestion(name, BASELINES)}")
    return read_stored(BASELINES[name], path, f"{name}.yaml")


def policy_of(numbers: Numbers) -> Policy:
    """Return a baseline at the start of a dialogue."""
    return Automaton(numbers) if isinstance(numbers, Thresholds) else Factored.of(numbers)


def predictions(name: str, training: Sequence[Dialogue], dialogue: Dialogue) -> list[str]:
    """Return a baseline's action at each example, after training, if it learns at all.

    Its history follows the wizard's actions.
    """
    from nao_bridge.study.factored_training import train_factored

    if name == "factored":
        numbers: Numbers = train_factored([wizard_turns(each, _nao()) for each in training])
    else:
        numbers = read_numbers(name)
    return list(choices(policy_of(numbers), wizard_turns(dialogue, _nao())))


@cache
def _nao() -> Interpreter:
    return Interpreter(read_domain("nao", parameters=PRIORS))
