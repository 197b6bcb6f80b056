import pytest

from dialogue_manager.referring.simulation import Simulation
from dialogue_manager.rules.reader import read_domain


@pytest.fixture(scope="session")
def broadband():
    return read_domain("broadband")


@pytest.fixture(scope="session")
def task(broadband):
    return broadband.lexicon.task


@pytest.fixture(scope="session")
def simulation(task):
    return Simulation(task)
