"""What the simulated user wants the robot to do next, given what is on the table."""

import math
from functools import lru_cache

from dialogue_manager.errors import InputError, suggestion
from nao_bridge.geometry import Point, Pose, compose, from_frame, relative
from nao_bridge.moves import MOVES, PICK_UP_RANGE, RELEASE_OFFSET, Sector
from nao_bridge.study.route import Leg, Obstacle, Route
from nao_bridge.table import Table, WorldState

ARM_LENGTH = math.hypot(*RELEASE_OFFSET)
AT_FEET = Sector(nearest=0.12, farthest=0.24, bearing=math.radians(25))
# The user aims well inside each goal, so that a move which drifts still ends in it.
PICK_UP_AIM = Sector(
    PICK_UP_RANGE.nearest + 0.03, PICK_UP_RANGE.farthest - 0.03, PICK_UP_RANGE.bearing * 0.85
)
RELEASE_AIM = 0.6
RELEASE_TOLERANCE = 0.8

_route = lru_cache(maxsize=8)(Route)


class Errand:
    """Bringing one object to the landmark."""

    def __init__(self, table: Table, target: str) -> None:
        names = {item.name.lower(): item.name for item in table.objects}
        if target.lower() not in names:
            hint = suggestion(target, names.values())
            raise InputError(f"the table has no object called '{target}'{hint}")
        self.target = names[target.lower()]
        self._table = table
        self._leg: Leg = ()
        self._bad_views: list[Pose] = []
        self._refused: list[Obstacle] = []

    def is_done(self, world: WorldState) -> bool:
        return self.target in world.delivered

    def next_instruction(self, world: WorldState) -> str:
        """Return what to ask for. It stays the same until the robot has moved or failed."""
        self._leg = self._leg or self._plan(world)
        return self._leg[0]

    def wants(self, instruction: str) -> bool:
        return self._leg[:1] == (instruction,)

    def done(self, instruction: str) -> None:
        """Carry on with the plan if the robot did what it says, and otherwise think again."""
        self._leg = self._leg[1:] if self.wants(instruction) else ()

    def settle_for(self, instruction: str) -> None:
        """Want one instruction in place of the plan."""
        self._leg = (instruction,)

    def think_again(self) -> None:
        self._leg = ()

    def failed(self, instruction: str, robot: Pose) -> None:
        """Remember that an instruction does not work from a pose, so as to try another way."""
        if instruction in MOVES:
            self._refused.append(Obstacle(compose(robot, MOVES[instruction]).point, 0.04))
        elif instruction.startswith("PickUp"):
            self._bad_views = [robot, *self._bad_views[:5]]
        self.think_again()

    def _plan(self, world: WorldState) -> Leg:
        if world.held is None:
            return self._fetch(world)
        if world.held != self.target or self._lands(world.robot, RELEASE_TOLERANCE):
            return ("Release",)
        route = self._route_to(self._table.landmark.position, ARM_LENGTH, world)
        leg = route.first_leg(world.robot, lambda pose: self._lands(pose, RELEASE_AIM))
        return leg or ("Move(Turn)",)

    def _fetch(self, world: WorldState) -> Leg:
        place = world.objects[self.target]
        if self._can_pick(world.robot, place, PICK_UP_RANGE):
            return (f"PickUp({self.target})",)
        if self._can_pick(world.robot, place, AT_FEET):
            return ("PickUp(AtFeet)",)
        route = self._route_to(place, PICK_UP_AIM.farthest, world)
        leg = route.first_leg(world.robot, lambda pose: self._can_pick(pose, place, PICK_UP_AIM))
        return leg or ("Move(Turn)",)

    def _lands(self, robot: Pose, share_of_radius: float) -> bool:
        landmark = self._table.landmark
        miss = math.dist(from_frame(robot, RELEASE_OFFSET), landmark.position)
        return miss <= share_of_radius * landmark.radius

    def _can_pick(self, robot: Pose, place: Point, sector: Sector) -> bool:
        if not sector.holds(robot, place):
            return False
        for view in self._bad_views:
            x, y, theta = relative(view, robot)
            if math.hypot(x, y) < 0.05 and abs(theta) < 0.25:
                return False
        # The robot walks the last stretch by itself, straight through any wall.
        share = max(0.0, 1 - ARM_LENGTH / math.dist(robot.point, place))
        dx, dy = (place.x - robot.x) * share, (place.y - robot.y) * share
        stretch = (Point(robot.x + dx * i / 4, robot.y + dy * i / 4) for i in range(1, 5))
        return not any(map(self._table.touches_wall, stretch))

    def _route_to(self, place: Point, reach: float, world: WorldState) -> Route:
        standing = [
            Obstacle(world.objects[item.name], item.radius + self._table.robot_radius)
            for item in self._table.objects
            if item.name != world.held
        ]
        return _route(self._table, place, reach, (*standing, *self._refused))
