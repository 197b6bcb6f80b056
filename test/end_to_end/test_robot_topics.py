import math
import time

import pytest
from nav_msgs.msg import Odometry
from sensor_msgs.msg import Image, JointState
from std_msgs.msg import String
from visualization_msgs.msg import Marker, MarkerArray

from dialogue_manager.messages import Observation, decode
from dialogue_manager.resources import share

TOPICS = {
    "/odom": Odometry,
    "/joint_states": JointState,
    "/objects": MarkerArray,
    "/camera/bottom/image_raw": Image,
}


@pytest.fixture
def near_red(tmp_path):
    path = tmp_path / "table.yaml"
    text = (share() / "config" / "table.yaml").read_text()
    path.write_text(text.replace("[0.45, 0.50, 0.0]", "[1.80, 0.50, 0.0]"))
    return path


@pytest.mark.parametrize("markers", ["aruco", "naomark"])
def test_the_sensors_show_the_object_ahead(sim, outsider, near_red, tmp_path, markers):
    params = tmp_path / "params.yaml"
    params.write_text(f"/**:\n  ros__parameters:\n    markers: {markers}\n")
    latest = {}
    for topic, kind in TOPICS.items():
        outsider.create_subscription(kind, topic, lambda m, t=topic: latest.update({t: m}), 1)
    sim("--table", near_red, "--params", params, "--speed", 10)

    outsider.wait_until(lambda: len(latest) == len(TOPICS))
    outsider.wait_until(lambda: latest["/objects"].markers[0].action == Marker.ADD)
    red, blue, _ = latest["/objects"].markers
    assert (red.ns, red.header.frame_id, blue.action) == ("RedObj", "odom", Marker.DELETE)
    feet = latest["/odom"].pose.pose
    heading = 2 * math.atan2(feet.orientation.z, feet.orientation.w)
    offset = red.pose.position.x - feet.position.x, red.pose.position.y - feet.position.y
    assert offset == pytest.approx((0.3 * math.cos(heading), 0.3 * math.sin(heading)), abs=0.01)
    joints = latest["/joint_states"]
    assert joints.position[joints.name.index("LKneePitch")] == pytest.approx(0.7)
    image = latest["/camera/bottom/image_raw"]
    assert (image.encoding, len(image.data)) == ("rgb8", 320 * 240 * 3)


def test_a_newer_action_replaces_a_pick_up_and_the_object_fades(sim, outsider, near_red):
    seen = []
    outsider.create_subscription(
        String, "/dialogue/state", lambda m: seen.append(decode(m.data, Observation)), 100
    )
    sim("--table", near_red, "--speed", 3)
    outsider.join()
    run = outsider.received["belief"][0]["run"]
    for number, action in enumerate(("Do(PickUp(RedObj))", "Do(Move(Turn))"), 1):
        fields = {"run": run, "source": "outsider", "expires": time.time() + 60}
        outsider.send("action", {"id": number, "action": action, **fields})

    ended = outsider.wait_until(lambda: [o.variables for o in seen if "outcome" in o.variables])
    assert ended == [{"motion": "false", "outcome": "Done", "carried": "[]"}]
    outsider.wait_until(lambda: {"perceived": {"[]": 1.0}} in [o.variables for o in seen])
