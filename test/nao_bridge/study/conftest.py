import pytest

from dialogue_manager import DialogueSystem
from dialogue_manager.rules.reader import read_domain
from nao_bridge.study.simulation import Simulation


@pytest.fixture(scope="session")
def nao():
    return read_domain("nao")


@pytest.fixture(scope="session")
def dialogue(nao):
    """Return a maker of simulations in which the rules are the manager."""
    return lambda table, seed, **settings: Simulation(DialogueSystem(nao), table, seed, **settings)
