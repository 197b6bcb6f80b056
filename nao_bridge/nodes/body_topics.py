"""Publishes the robot's body for RViz, asking the robot only for what has a subscriber."""

import math
from contextlib import suppress

from geometry_msgs.msg import Quaternion, TransformStamped, Vector3  # type: ignore[import-untyped]
from nav_msgs.msg import Odometry  # type: ignore[import-untyped]
from rclpy.node import Node
from sensor_msgs.msg import JointState  # type: ignore[import-untyped]

from nao_bridge.geometry import Pose, compose, relative
from nao_bridge.nodes.stamps import header
from nao_bridge.robot.body import Body
from nao_bridge.robot.senses import odometry

CAMERA_FRAME = "CameraBottom_optical_frame"
ROBOT_FRAME = 2  # NAOqi's number for the frame between the feet
ORIGIN = Pose(0.0, 0.0, 0.0)


class BodyTopics:
    """`odom`, `joint_states` and, where `tf2_msgs` is installed, `tf`."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._odometry = node.create_publisher(Odometry, "odom", 10)
        self._joint_states = node.create_publisher(JointState, "joint_states", 10)
        self._joints: list[str] = []
        self._transforms = None
        with suppress(ModuleNotFoundError):
            from tf2_msgs.msg import TFMessage  # type: ignore[import-not-found,unused-ignore]

            self._transforms = node.create_publisher(TFMessage, "tf", 10)

    def publish(self, body: Body) -> None:
        node, link = self._node, body.link
        if self._odometry.get_subscription_count():
            x, y, theta = odometry(link)
            message = Odometry(header=header(node, "odom"), child_frame_id="base_footprint")
            message.pose.pose.position.x, message.pose.pose.position.y = x, y
            message.pose.pose.orientation = _rotation(0.0, 0.0, theta)
            self._odometry.publish(message)
        if self._joint_states.get_subscription_count():
            self._joints = self._joints or link.call("ALMotion.getBodyNames", "Body")
            angles = link.call("ALMotion.getAngles", "Body", True)
            self._joint_states.publish(
                JointState(header=header(node, ""), name=self._joints, position=angles)
            )
        if self._transforms and self._transforms.get_subscription_count():
            self._transforms.publish(self._transforms.msg_type(transforms=transforms(node, body)))


def transforms(node: Node, body: Body) -> list[TransformStamped]:
    """Return the chain from the table to the bottom camera."""
    track, feet = body.fence.track, odometry(body.link)
    origin = compose(track.guesses[0].pose, relative(track.odometry or feet, ORIGIN))
    camera = body.link.call("ALMotion.getPosition", "CameraBottom", ROBOT_FRAME, True)
    chain = {
        ("table", "odom"): (origin.x, origin.y, 0.0, 0.0, 0.0, origin.theta),
        ("odom", "base_footprint"): (feet.x, feet.y, 0.0, 0.0, 0.0, feet.theta),
        ("base_footprint", "CameraBottom_frame"): camera,
        ("CameraBottom_frame", CAMERA_FRAME): (0.0, 0.0, 0.0, -math.pi / 2, 0.0, -math.pi / 2),
    }
    messages = []
    for (parent, child), (x, y, z, *angles) in chain.items():
        message = TransformStamped(header=header(node, parent), child_frame_id=child)
        message.transform.translation = Vector3(x=x, y=y, z=z)
        message.transform.rotation = _rotation(*angles)
        messages.append(message)
    return messages


def _rotation(roll: float, pitch: float, yaw: float) -> Quaternion:
    (cr, sr), (cp, sp), (cy, sy) = ((math.cos(a / 2), math.sin(a / 2)) for a in (roll, pitch, yaw))
    return Quaternion(
        x=sr * cp * cy - cr * sp * sy,
        y=cr * sp * cy + sr * cp * sy,
        z=cr * cp * sy - sr * sp * cy,
        w=cr * cp * cy + sr * sp * sy,
    )
