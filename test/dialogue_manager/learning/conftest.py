import pytest
from known_wizard import write_domain

from dialogue_manager.rules.reader import read_domain


@pytest.fixture
def small(tmp_path):
    """The top file of a domain with three parameters."""
    return write_domain(tmp_path)


@pytest.fixture(scope="session")
def nao():
    return read_domain("nao")
