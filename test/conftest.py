import os
from pathlib import Path

import pytest
from hypothesis import settings

# Set before any node starts, so that no test's traffic leaves this machine.
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
# Nor may a test meet a run of yours. Those that start a whole graph take a domain each.
os.environ["ROS_DOMAIN_ID"] = "5"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def data_home(tmp_path_factory):
    """Keep the tests' recordings out of the user's own."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def shared():
    """Find outside test data, which is kept beside the checkout; skip the test without it."""

    def find(name):
        path = Path(__file__).parents[2] / "shared" / name
        if not path.exists():
            pytest.skip(f"the outside test data ../shared/{name} is absent")
        return path

    return find


@pytest.fixture(scope="session")
def lacking():
    """Skip a test for want of a system package or a model. In CI, which has them all, fail it."""
    is_ci = os.environ.get("NAO_DIALOGUE_NO_SKIPS") or os.environ.get("CI")
    return pytest.fail if is_ci else pytest.skip


@pytest.fixture(scope="session")
def speak(lacking):
    """Return a synthetic voice that no calibration was fitted on, once Moonshine is there too."""
    from dialogue_manager.speech import hub, moonshine
    from nao_bridge.sim.voices import Voice

    try:
        hub.fetch(moonshine.REPOSITORY, moonshine.REVISION, moonshine.FILES)
        return Voice("john").say_again
    except hub.ModelError as error:
        return lacking(str(error))
