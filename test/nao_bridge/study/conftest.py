from pathlib import Path

import pytest

from dialogue_manager import DialogueSystem
from dialogue_manager.learning.corpus import Example, read_corpus
from dialogue_manager.rules.reader import read_domain
from nao_bridge.study.interpreter import Interpreter
from nao_bridge.study.simulation import Simulation


@pytest.fixture(scope="session")
def nao():
    return read_domain("nao")


@pytest.fixture(scope="session")
def dialogue(nao):
    """Return a maker of simulations in which the rules are the manager."""
    return lambda table, seed, **settings: Simulation(DialogueSystem(nao), table, seed, **settings)


@pytest.fixture(scope="session")
def interpreter(nao):
    return Interpreter(nao)


@pytest.fixture(scope="session")
def corpus(nao, shared):
    return read_corpus([shared("wizard-corpus")], nao)


@pytest.fixture(scope="session")
def stored():
    """The folder of small files in the first version of each format."""
    return Path(__file__).parents[2] / "data" / "study-v1"


@pytest.fixture(scope="session")
def wizard():
    """Return a maker of a wizard's dialogue from rows of words, confidence, action and motion."""

    def example(words, confidence, action, motion="false"):
        return Example({"u_u": {words: confidence}, "motion": {motion: 1.0}}, action, "a test")

    return lambda *rows: tuple(example(*row) for row in rows)
