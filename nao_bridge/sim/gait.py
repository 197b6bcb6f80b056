"""Walking: odometry follows the command, while the true pose drifts from it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from nao_bridge.geometry import Pose, compose
from nao_bridge.sim.task import Task

STEP_SECONDS = 0.5
LEAD_SECONDS = 0.6  # to shift the weight before the first step, and again after the last
SWAY = 0.05
FEET_APART = 0.100
DEFAULT_GAIT = {"MaxStepX": 0.040, "MaxStepY": 0.140, "MaxStepTheta": 0.349}

# Standard deviations of the drift.
LENGTH_ERROR = 0.03  # share of each walk
TURN_ERROR = 0.015  # share of each turn
VEER = 0.02  # radians a metre: once for the robot, and once more for each walk


@dataclass
class _Walk:
    task: Task
    odometry: Pose
    pose: Pose
    commanded: Pose
    actual: Pose
    first_step: float
    duration: float
    last_step: float


class Gait:
    """The legs of a walking robot."""

    def __init__(self, start: Pose, random: Random, drift: float = 1.0) -> None:
        self.pose = start
        # A robot's odometry starts wherever it was switched on.
        self.odometry = Pose(random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-3, 3))
        self.sway = 0.0
        self._random = random
        self._drift = drift
        self._veer = self._error(VEER)
        self._walk: _Walk | None = None

    @property
    def walking(self) -> bool:
        return self._walk is not None

    def walk(self, now: float, move: Pose, gait: Mapping[str, float]) -> Task:
        """Start a walk, in place of any that is under way."""
        if self._walk:
            self._walk.task.end(completed=False)
        step = {**DEFAULT_GAIT, **gait}
        duration = STEP_SECONDS * max(
            abs(move.x) / (step if move.x > 0 else DEFAULT_GAIT)["MaxStepX"],
            abs(move.y) / (step["MaxStepY"] - FEET_APART),
            abs(move.theta) / step["MaxStepTheta"],
        )
        scale = 1 + self._error(LENGTH_ERROR)
        veer = (self._veer + self._error(VEER)) * math.hypot(move.x, move.y)
        turn = move.theta * (1 + self._error(TURN_ERROR)) + veer
        actual = Pose(move.x * scale, move.y * scale, turn)
        first = now + LEAD_SECONDS
        self._walk = _Walk(
            Task(), self.odometry, self.pose, move, actual, first, duration, first + duration
        )
        return self._walk.task

    def stop(self, now: float) -> Task:
        """End the walk with the step that has begun."""
        if not (walk := self._walk):
            return Task(ended=True, completed=True)
        steps = max(0, math.ceil((now - walk.first_step) / STEP_SECONDS))
        walk.last_step = min(walk.last_step, walk.first_step + steps * STEP_SECONDS)
        return walk.task

    def kill(self) -> None:
        """End the walk in mid-step."""
        if self._walk:
            self._walk.task.end(completed=False)
        self._walk, self.sway = None, 0.0

    def advance(self, now: float) -> None:
        if not (walk := self._walk):
            return
        walked = max(0.0, min(now, walk.last_step) - walk.first_step)
        share = walked / walk.duration if walk.duration else 1.0
        self.odometry = compose(walk.odometry, Pose(*(share * part for part in walk.commanded)))
        self.pose = compose(walk.pose, Pose(*(share * part for part in walk.actual)))
        self.sway = SWAY * math.sin(math.pi * walked / STEP_SECONDS) if now < walk.last_step else 0
        if now >= walk.last_step + LEAD_SECONDS:
            walk.task.end(completed=walk.last_step == walk.first_step + walk.duration)
            self._walk = None

    def _error(self, deviation: float) -> float:
        return self._random.gauss(0, deviation * self._drift)
