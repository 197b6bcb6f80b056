import pytest

from dialogue_manager import DialogueSystem
from dialogue_manager.learning.corpus import read_corpus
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
