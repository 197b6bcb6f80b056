"""The study's quick robot, with the bridge's own navigator and fence for goal-level commands."""

import math
from random import Random

from nao_bridge.geometry import Pose, to_frame
from nao_bridge.moves import Sector, stretches
from nao_bridge.navigation.navigator import Navigator
from nao_bridge.navigation.scout import BELOW
from nao_bridge.navigation.steps import Hand, Look, Step, Steps, View, Walk
from nao_bridge.robot.actions import ENDINGS, outcome_of
from nao_bridge.robot.fence import Fence
from nao_bridge.study.quick_robot import IN_VIEW, TICK, QuickRobot, Work
from nao_bridge.table import LANDMARK, Table

# Measured on the full simulator, with which a test compares whole errands.
LANDMARK_IN_VIEW = Sector(0.37, 1.1, IN_VIEW.bearing)
HEAD_SPEED, LOOK_DOWN = 1.4, 0.4  # radians a second, and radians


class ErrandRobot(QuickRobot):
    """On an errand it knows only its odometry and what its head points at, as the bridge does."""

    def __init__(self, table: Table, random: Random, fumbles: float = 0.0) -> None:
        super().__init__(table, random, fumbles)
        self._fence = Fence(table)
        self._fence.follow(self._gait.odometry)
        self._navigator = Navigator(table, self._fence, lambda: self.held)
        self._head = Look()
        self._owed = 0.0  # seconds of looking that make less than a tick

    def begin(self, instruction: str) -> None:
        if self._navigator.knows(instruction):
            self._navigator.begin(instruction)  # it may be stopped before the gait is at rest
            self._work = self._carry_out(instruction)
        else:
            super().begin(instruction)

    def _perform(self, instruction: str) -> Work:
        self._fence.follow(self._gait.odometry)
        self._head = Look()
        try:
            steps = self._navigator.begin(instruction)
            return (yield from self._follow(steps) if steps else super()._perform(instruction))
        except tuple(ENDINGS) as error:
            return outcome_of(error)

    def _follow(self, steps: Steps) -> Work:
        step: Step | None = next(steps, None)
        while step is not None:
            view: View = {}
            outcome = "Done"
            if isinstance(step, Look):
                yield from self._turn_head(step)
                view = self._seen(step)
            elif isinstance(step, Walk):
                outcome = yield from self._walk(step.move)
            elif isinstance(step, Hand):
                outcome = yield from self._pick_up(step.take) if step.take else self._release()
            else:
                self.progress.append(step.progress)
            if outcome != "Done":
                return outcome
            try:
                step = steps.send(view)
            except StopIteration:
                step = None
        return "Done"

    def _walk(self, move: Pose) -> Work:
        self._fence.check_walk(stretches(move))
        for stretch in stretches(move):
            yield from self._stretch(stretch)
            self._fence.follow(self._gait.odometry)
        return "Done"

    def _turn_head(self, look: Look) -> Work:
        angle = max(abs(look.yaw - self._head.yaw), LOOK_DOWN * (look.down != self._head.down))
        self._head = look
        ticks, self._owed = divmod(self._owed + angle / HEAD_SPEED, TICK)
        yield from self._wait(ticks * TICK)
        return "Done"

    def _seen(self, look: Look) -> View:
        feet = self._gait.pose
        head = feet._replace(theta=math.remainder(feet.theta + look.yaw, math.tau))
        sector, landmark = BELOW if look.down else IN_VIEW, self._table.landmark.position
        seen = {
            n: at for n, at in self._objects.items() if n != self.held and sector.holds(head, at)
        }
        if not look.down and LANDMARK_IN_VIEW.holds(head, landmark):
            seen[LANDMARK] = landmark
        return {name: to_frame(feet, at) for name, at in seen.items()}
