from contextlib import ExitStack

import pytest

from dialogue_manager.errors import InputError, LimitError
from nao_bridge.isolation import claim_namespace, ros_environment


def test_runs_in_one_domain_get_a_namespace_each_and_give_it_back():
    domain = {"ROS_DOMAIN_ID": "231"}
    with ExitStack() as stack:
        claimed = [stack.enter_context(claim_namespace(domain)) for _ in range(4)]
        assert claimed == ["/", "/sim2", "/sim3", "/sim4"]
        assert stack.enter_context(claim_namespace({"ROS_DOMAIN_ID": "232"})) == "/"
        with pytest.raises(LimitError, match="4 runs share ROS_DOMAIN_ID 231"):
            stack.enter_context(claim_namespace(domain))
    with claim_namespace(domain) as namespace:
        assert namespace == "/"


@pytest.mark.parametrize("domain", ["robot", "-1", "233"])
def test_a_bad_domain_id_is_refused(domain):
    with (
        pytest.raises(InputError, match="from 0 to 232"),
        claim_namespace({"ROS_DOMAIN_ID": domain}),
    ):
        pass


def test_discovery_is_localhost_even_after_sourcing_ros():
    sourced = {"ROS_DISTRO": "jazzy", "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET"}
    assert ros_environment(sourced)["ROS_AUTOMATIC_DISCOVERY_RANGE"] == "LOCALHOST"
    humble = {"ROS_DISTRO": "humble", "ROS_LOCALHOST_ONLY": "0"}
    assert ros_environment(humble)["ROS_LOCALHOST_ONLY"] == "1"


def test_a_users_own_dds_profile_is_kept():
    assert "FASTDDS_DEFAULT_PROFILES_FILE" in ros_environment({})
    added = ros_environment({"FASTRTPS_DEFAULT_PROFILES_FILE": "mine.xml"})
    assert not [name for name in added if "PROFILES" in name]


def test_only_named_peers_open_a_run_to_other_machines():
    assert ros_environment({"ROS_STATIC_PEERS": "elsewhere"})["ROS_STATIC_PEERS"] == ""
    assert ros_environment({}, ["one", "two"])["ROS_STATIC_PEERS"] == "one;two"
