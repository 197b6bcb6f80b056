"""The table, its objects and the robot as they truly are. Time passes only in `step`."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from nao_bridge.geometry import Point, Pose, from_frame, to_frame
from nao_bridge.sim import kinematics
from nao_bridge.sim.gait import Gait
from nao_bridge.sim.motors import POSTURES, Motors
from nao_bridge.sim.task import Task
from nao_bridge.table import Table, WorldState
from nao_bridge.vision.sighting import Array

LONGEST_STEP = 0.05  # seconds; short enough that no wall is jumped and no grasp missed
MAGNET_REACH = 0.015  # from the hand to an object's surface
HAND_CLOSED_BELOW = 0.5
SPEECH_LEAD_SECONDS, CHARACTERS_A_SECOND = 0.3, 14
LIFE_YAW = 0.6  # how far Autonomous Life turns the head to look for people
POSTURE_SPEED = 0.2  # of the joints' top speed, for a posture asked for at full speed


def speaking_seconds(text: str) -> float:
    """Return how long the robot takes to say something."""
    return SPEECH_LEAD_SECONDS + len(text) / CHARACTERS_A_SECOND


class Mark(NamedTuple):
    """A marker that lies face up, in the table's frame."""

    id: int
    x: float
    y: float
    z: float


class _Grip(NamedTuple):
    """What a hand holds, and the offset from the hand to the centre of its top."""

    name: str
    side: str
    offset: Point
    above: float


class World:
    """One seeded run of the scenario's physics."""

    def __init__(self, table: Table, seed: int = 0, drift: float = 1.0) -> None:
        self.table = table
        self.seed = seed
        self.time = 0.0
        self.gait = Gait(table.start, Random(seed), drift)
        self.motors = Motors()
        self.spoken: list[str] = []
        self.life = "disabled"  # the state of Autonomous Life
        self.fallen = False
        self.blocked = False  # whether the feet are off the ground
        self.abuses: list[str] = []  # calls that would have harmed a robot
        self.nearest_edge = table.edge_distance(table.start.point)
        self.tops = {
            item.name: Mark(item.marker, *item.position, item.height) for item in table.objects
        }
        self._objects = {item.name: item for item in table.objects}
        self._grip: _Grip | None = None
        self._delivered: set[str] = set()
        self._wall_hits = 0
        self._in_wall = table.touches_wall(table.start.point)
        self._sentences: list[tuple[float, Task]] = []
        self._resting: Task | None = None

    def state(self) -> WorldState:
        return WorldState(
            time=self.time,
            robot=self.gait.pose,
            objects={name: Point(top.x, top.y) for name, top in self.tops.items()},
            held=self._grip.name if self._grip else None,
            wall_hits=self._wall_hits,
            moving=self.gait.walking or self.motors.moving,
            speaking=bool(self._sentences),
            delivered=tuple(sorted(self._delivered)),
        )

    def restore(self, state: WorldState) -> None:
        """Go on from an earlier state, as after a reboot: whatever was held has dropped."""
        self.time, self.gait.pose, self._wall_hits = state.time, state.robot, state.wall_hits
        self._in_wall = self.table.touches_wall(state.robot.point)
        self._delivered = set(state.delivered)
        for name, (x, y) in state.objects.items():
            self.tops[name] = self.tops[name]._replace(x=x, y=y)

    def topple(self) -> None:
        """Fall over. The fall manager cuts the motors."""
        self.fallen = True
        self.gait.kill()
        self.motors.kill(self.motors.angles)
        self.motors.stiff = False

    def marks(self) -> list[Mark]:
        landmark = self.table.landmark
        return [Mark(landmark.marker, *landmark.position, 0.0), *self.tops.values()]

    def frame(self, part: str, feet: Pose) -> Array:
        """Return a camera's or hand's transform, in a frame where the robot stands at `feet`."""
        angles = self.motors.angles
        torso = kinematics.standing_at(feet) @ kinematics.torso(angles, self.gait.sway)
        return np.asarray(torso @ kinematics.on_torso(part, angles))

    def walk(self, move: Pose, gait: dict[str, float]) -> Task:
        if self.blocked or not self.motors.stiff or self.motors.posture != "StandInit":
            return Task(ended=True)
        return self.gait.walk(self.time, move, gait)

    def take_posture(self, name: str, speed: float) -> Task:
        if self.fallen:
            self.abuses.append(f"told to take the posture {name} after a fall")
        if name not in POSTURES:
            return Task(ended=True)
        return self.motors.glide(POSTURES[name], speed * POSTURE_SPEED)

    def rest(self) -> Task:
        """Crouch, then cut the motors."""
        self.gait.stop(self.time)
        self._resting = self.take_posture("Crouch", 0.5)
        self._relax()
        return self._resting or Task(ended=True, completed=True)

    def say(self, text: str) -> Task:
        start = self._sentences[-1][0] if self._sentences else self.time
        task = Task()
        self._sentences.append((start + speaking_seconds(text), task))
        self.spoken.append(text)
        return task

    def hush(self) -> None:
        while self._sentences:
            self._sentences.pop()[1].end(completed=False)

    def step(self, seconds: float) -> None:
        """Let time pass."""
        count = math.ceil(seconds / LONGEST_STEP)
        for _ in range(count):
            self.time += seconds / count
            self._move_body(seconds / count)
        self._carry()
        self._relax()
        while self._sentences and self._sentences[0][0] <= self.time:
            self._sentences.pop(0)[1].end(completed=True)

    def _move_body(self, seconds: float) -> None:
        if self.gait.walking:
            self.gait.advance(self.time)
            in_wall = self.table.touches_wall(self.gait.pose.point)
            self._wall_hits += in_wall and not self._in_wall
            self._in_wall = in_wall
            edge = self.table.edge_distance(self.gait.pose.point)
            self.nearest_edge = min(self.nearest_edge, edge)
            if edge < 0:
                self.topple()
        if self.life in ("solitary", "interactive") and self.motors.stiff:
            self.motors.angles["HeadYaw"] = LIFE_YAW * math.sin(self.time)
        if self.motors.moving:
            closed_before = self._closed_hands()
            self.motors.advance(seconds)
            closed = self._closed_hands()
            if self._grip and self._grip.side not in closed:
                self._drop(self._grip.name)
            for side in sorted(closed - closed_before):
                self._grip = self._grip or self._grasp(side)

    def _relax(self) -> None:
        if self._resting and self._resting.ended:
            self.motors.stiff &= not self._resting.completed
            self._resting = None

    def _closed_hands(self) -> set[str]:
        return {side for side in "LR" if self.motors.angles[f"{side}Hand"] < HAND_CLOSED_BELOW}

    def _hand(self, side: str) -> tuple[Pose, float]:
        """Return the hand's place with the robot's heading, and its height."""
        x, y, z = self.frame(f"{side}Arm", self.gait.pose)[:3, 3].tolist()
        return Pose(x, y, self.gait.pose.theta), z

    def _grasp(self, side: str) -> _Grip | None:
        hand, height = self._hand(side)
        for name, top in self.tops.items():
            offset = to_frame(hand, Point(top.x, top.y))
            beside = max(0.0, math.hypot(*offset) - self._objects[name].radius)
            if math.hypot(beside, max(0.0, height - top.z)) <= MAGNET_REACH:
                self._delivered.discard(name)
                return _Grip(name, side, offset, top.z - height)
        return None

    def _carry(self) -> None:
        if grip := self._grip:
            hand, height = self._hand(grip.side)
            item = self._objects[grip.name]
            top = max(item.height, height + grip.above)
            self.tops[grip.name] = Mark(item.marker, *from_frame(hand, grip.offset), top)

    def _drop(self, name: str) -> None:
        self._carry()
        self._grip = None
        top = self.tops[name] = self.tops[name]._replace(z=self._objects[name].height)
        if self.table.landmark.holds(Point(top.x, top.y)):
            self._delivered.add(name)
