"""Walks and grasps on `Do(...)`, and publishes odometry and joint states."""

import math
from concurrent.futures import Future
from contextlib import closing
from functools import partial

from nav_msgs.msg import Odometry  # type: ignore[import-untyped]
from sensor_msgs.msg import JointState  # type: ignore[import-untyped]

from dialogue_manager.messages import Action
from dialogue_manager.nodes.dialogue import ActionNode
from dialogue_manager.settings import Settings
from nao_bridge.nodes.stamps import header
from nao_bridge.robot.actions import Actions, Outcome
from nao_bridge.robot.body import Body
from nao_bridge.robot.control import in_control
from nao_bridge.robot.link import QiLink, RobotError
from nao_bridge.robot.lookout import LOOK, SEEN, Lookout, Seen
from nao_bridge.robot.poses import read_poses
from nao_bridge.robot.senses import odometry
from nao_bridge.robot.workers import Jobs, Poller
from nao_bridge.table import read_table

POLL_SECONDS = 0.1


class MotionSettings(Settings, frozen=True):
    """The motion node's parameters."""

    url: str
    table: str | None = None
    grasp: str | None = None


class MotionNode(ActionNode[MotionSettings]):
    """Reports `motion`, and with its end `outcome` and `carried`. The newest action wins."""

    settings_type = MotionSettings

    def prepare(self) -> None:
        self._table = read_table(self.settings.table)
        self._poses = read_poses(self.settings.grasp)
        self._lookout = Lookout(self.publisher(LOOK))
        self.subscribe(SEEN, Seen, self._lookout.take, report=True)
        self._odometry = self.create_publisher(Odometry, "odom", 10)
        self._joint_states = self.create_publisher(JointState, "joint_states", 10)

    def connect(self) -> None:
        link = self._link = self.cleanup.enter_context(closing(QiLink(self.settings.url)))
        self.cleanup.enter_context(
            in_control(link, self._poses.posture_speed, self.get_logger().warning)
        )
        self._joints = link.call("ALMotion.getBodyNames", "Body")
        self._actions = Actions(Body(link, self._table, self._poses), self._lookout.look)
        self._jobs = self.cleanup.enter_context(closing(Jobs(self.call_soon, self._report)))

    def start(self) -> None:
        poller = Poller(self._publish_body, POLL_SECONDS, self.call_soon, self.complain)
        self.cleanup.callback(poller.close)
        self.observe({"motion": "false", "carried": "[]"})

    def handles(self, action: Action) -> bool:
        name = action.action or ""
        return bool(name) and (name.lower().startswith("do(") or not action.wording)

    def perform(self, action: Action) -> None:
        name = self._actions.resolve(action.action or "")
        self._jobs.cancel_all()
        if not self._jobs:
            self.observe({"motion": "true"})
        self._jobs.add(partial(self._actions.perform, name))

    def is_busy(self) -> bool:
        return bool(self._jobs)

    def _report(self, ended: Future[Outcome]) -> None:
        try:
            outcome = ended.result()
        except RobotError as error:
            self.complain(error)
            outcome = "Failed"
        if not self._jobs:
            carried = f"[{self._actions.carried or ''}]"
            self.observe({"motion": "false", "outcome": outcome, "carried": carried})

    def _publish_body(self) -> None:
        if self._odometry.get_subscription_count():
            x, y, theta = odometry(self._link)
            message = Odometry(header=header(self, "odom"), child_frame_id="base_footprint")
            pose = message.pose.pose
            pose.position.x, pose.position.y = x, y
            pose.orientation.z, pose.orientation.w = math.sin(theta / 2), math.cos(theta / 2)
            self._odometry.publish(message)
        if self._joint_states.get_subscription_count():
            angles = self._link.call("ALMotion.getAngles", "Body", True)
            self._joint_states.publish(
                JointState(header=header(self, ""), name=self._joints, position=angles)
            )
