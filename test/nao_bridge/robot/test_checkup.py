from itertools import islice

import pytest

from nao_bridge.robot.checkup import check_robot
from nao_bridge.sim.faults import schedule


@pytest.mark.parametrize(
    ("fault", "failing"),
    [("life", []), ("fall", ["posture", "health"]), ("flat-battery", ["health", "battery"])],
)
def test_each_trouble_comes_with_a_remedy_and_nothing_is_moved(rig, fault, failing):
    robot = rig()
    schedule(robot.naoqi, [fault])
    # The last check, of the microphones, needs a real session: test/end_to_end has it.
    bad = [finding for finding in islice(check_robot(robot), 7) if finding.status != "ok"]
    assert [finding.check for finding in bad] == failing
    assert all(finding.remedy for finding in bad)
    methods = {name.split(".")[1] for name, *_ in robot.calls}
    harmless = {"robotIsWakeUp", "systemVersion", "subscribeCamera", "unsubscribe"}
    assert {method for method in methods if not method.startswith("get")} == harmless
