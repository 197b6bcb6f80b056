"""Decides where to look, and remembers what was seen."""

import math
from collections.abc import Generator

from nao_bridge.geometry import Point, Pose, bearing, from_frame, wrap
from nao_bridge.moves import Sector
from nao_bridge.navigation.chart import Chart
from nao_bridge.navigation.steps import Look, Step, Steps, View
from nao_bridge.navigation.survey import SURE_VIEW, Survey
from nao_bridge.robot.fence import CENTRE, SIGHT, Bearing, Fence
from nao_bridge.table import LANDMARK

WIDEST_GLANCE = 1.5  # radians
YAWS = (-1.5, -0.75, 0.0, 0.75, 1.5)
BELOW = Sector(0.12, SURE_VIEW.nearest, SURE_VIEW.bearing)  # what a look down shows
WORTH_A_GLANCE = 0.03  # metres of doubt
NEAREST_LANDMARK = 0.38  # metres; nearer, it is below the camera's view


class Scout:
    """The head. `objects` are where they were last seen, on the table."""

    def __init__(self, chart: Chart, fence: Fence) -> None:
        self.objects: dict[str, Point] = {}
        self.survey = Survey(chart)
        self._fence = fence
        self._landmark = chart.table.landmark.position
        self._yaw = 0.0

    def look(self, look: Look) -> Generator[Step, View, View]:
        seen, fence, self._yaw = (yield look), self._fence, look.yaw
        if LANDMARK in seen and (feet := fence.track.odometry):
            fence.see(Bearing(seen[LANDMARK], feet))
            fence.follow(feet)
        view, sector = self._view(look.yaw), BELOW if look.down else SURE_VIEW
        if not look.down:
            self.survey.note(view)
        self.objects = {name: at for name, at in self.objects.items() if not sector.holds(view, at)}
        self.objects |= {n: from_frame(fence.pose, at) for n, at in seen.items() if n != LANDMARK}
        return seen

    def find_landmark(self) -> Steps:
        """Glance wherever the landmark may be, until it is seen."""
        for direction in self._fence.landmark_bearings():
            yaw = max(-WIDEST_GLANCE, min(WIDEST_GLANCE, direction))
            if LANDMARK in (yield from self.look(Look(yaw))):
                return

    def take_bearings(self) -> Steps:
        """Glance at the landmark if it is to one side, and the robot's doubt is worth that."""
        guess = self._fence.track.guesses[0]
        yaw = bearing(guess.pose, self._landmark)
        if (
            max(guess.spread(CENTRE)) > WORTH_A_GLANCE
            and NEAREST_LANDMARK <= math.dist(guess.pose.point, self._landmark) <= SIGHT
            and SURE_VIEW.bearing < abs(yaw) <= WIDEST_GLANCE
        ):
            yield from self.look(Look(yaw))

    def sweep(self, name: str, worth: float) -> Steps:
        """Look for an object wherever enough is unseen, from the side to which the head points."""
        for yaw in reversed(YAWS) if self._yaw > 0 else YAWS:
            if name not in self.objects and self.survey.unseen(self._view(yaw)) > worth:
                yield from self.look(Look(yaw))

    def turn_to_unseen(self) -> float | None:
        """Return a turn that brings what is unseen behind the robot into the head's range."""
        behind = (wrap(math.pi + yaw) for yaw in (-0.9, -0.3, 0.3, 0.9))
        unseen = {turn: self.survey.unseen(self._view(turn)) for turn in behind}
        return max(unseen, key=unseen.__getitem__) if any(unseen.values()) else None

    def _view(self, yaw: float) -> Pose:
        pose = self._fence.pose
        return pose._replace(theta=pose.theta + yaw)
