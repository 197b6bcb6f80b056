"""Turns a goal-level instruction into steps, each planned from what the robot then knows."""

import cmath
import math
from collections.abc import Callable, Iterable
from functools import cached_property, partial

from nao_bridge.geometry import Point, Pose, from_frame, to_frame, wrap
from nao_bridge.moves import LONGEST_STRETCH, RELEASE_OFFSET, gist, stretches
from nao_bridge.navigation.chart import Chart, Ways
from nao_bridge.navigation.grid import Cell
from nao_bridge.navigation.remainder import Remainder
from nao_bridge.navigation.scout import BELOW, Scout
from nao_bridge.navigation.steps import Hand, Look, Report, Steps, Walk, moves_in
from nao_bridge.navigation.survey import Survey
from nao_bridge.robot.fence import CENTRE, BlockedError, Fence, UnsureError
from nao_bridge.robot.grasp import NotFoundError
from nao_bridge.table import LANDMARK, Table

REST = "Move(Rest)"
# Where a thing should be from the feet when the robot has come to it, and by how much it may miss.
TO_SEE, TO_TAKE = (Point(0.40, 0.0), 0.06), (RELEASE_OFFSET, 0.015)
DROP_SHARE = 0.5  # of the room on the landmark, by which the robot's aim may miss
CURVE, WIDEST_CURVE = math.radians(70), math.radians(90)  # for more, it first turns on the spot
LEEWAY = 0.6  # of the slack, which it may use up on purpose
SHUFFLE = 0.08  # metres that it steps in any direction
WORTH_A_LOOK = 0.04  # square metres, of the 0.17 that a look covers
STEPS_A_SQUARE_METRE = 40  # an errand that needs more is getting nowhere


class Navigator:
    """Takes the walls and the landmark from the table file. Objects, it has to find."""

    def __init__(self, table: Table, fence: Fence, carried: Callable[[], str | None]) -> None:
        self._table, self._fence, self._carried = table, fence, carried
        self._radii = {item.name: item.radius for item in table.objects}
        self._most_steps = round(STEPS_A_SQUARE_METRE * max(2.0, math.prod(table.size)))
        self.remainder = Remainder()
        self._is_search_new = True
        self.errands: dict[str, Callable[[], Steps]] = {
            **{f"GoTo({name})": partial(self._run, self._go_to, name) for name in self._radii},
            **{f"Bring({name})": partial(self._run, self._bring, name) for name in self._radii},
            "GoTo(Landmark)": partial(self._run, self._go_to, LANDMARK),
            REST: self._finish_moves,
        }

    @cached_property
    def scout(self) -> Scout:
        return Scout(self._chart, self._fence)

    @cached_property
    def _chart(self) -> Chart:
        return Chart(self._table)

    def knows(self, instruction: str) -> bool:
        return bool(moves_in(instruction) or self._errand(instruction))

    def begin(self, instruction: str) -> Steps | None:
        """Learn what the robot is to do next, and return its steps if it is goal-level."""
        moves, errand = moves_in(instruction), self._errand(instruction)
        self._fence.minds_walls = bool(moves or errand)
        if gist(instruction) != gist(REST):
            self.remainder = Remainder(tuple(moves))
        if errand:
            return errand()
        return self._finish_moves() if moves else None

    def _errand(self, instruction: str) -> Callable[[], Steps] | None:
        return {gist(name): each for name, each in self.errands.items()}.get(gist(instruction))

    def _finish_moves(self) -> Steps:
        """Make all of the moves that are left, or none."""
        if self.remainder.end:
            yield from self._locate()
            self.remainder = self.remainder.left_at(self._fence.pose)
        if self.remainder.moves:
            yield from self.check(self.remainder.moves)
        while moves := self.remainder.moves:
            self.remainder = self.remainder.begun_at(self._fence.pose)
            yield Walk(moves[0])
            self.remainder = Remainder(moves[1:])

    def _run(self, errand: Callable[[str], Steps], name: str) -> Steps:
        yield from self._locate()
        yield from self.scout.look(Look(down=True))
        yield from self.scout.look(Look())
        yield from errand(name)

    def _go_to(self, name: str) -> Steps:
        if name == LANDMARK and (held := self._carried()):
            yield from self._aim(held)  # "put it down" is likely to follow
        elif name == LANDMARK:
            yield from self._approach(lambda: self._table.landmark.position, *TO_SEE)
        elif name != self._carried():
            yield from self._seek(name, *TO_SEE)

    def _bring(self, name: str) -> Steps:
        if self._carried() not in (None, name):
            yield from self._put_down()
        if not self._carried():
            yield from self._seek(name, *TO_TAKE)
            landmark, place = self._table.landmark, self.scout.objects[name]
            if math.dist(place, landmark.position) + 2 * self._doubt() < landmark.radius:
                return
            x, y = to_frame(self._fence.pose, place)
            yield from self.check([Pose(x - RELEASE_OFFSET.x, y - RELEASE_OFFSET.y, 0.0)])
            self.scout.objects.pop(name, None)  # if the grasp fails, it may be anywhere
            yield Hand(name)
            yield Report("Carrying")
        yield from self._aim(name)
        if 2 * self._doubt() > self._table.landmark.radius:
            raise UnsureError
        yield from self._put_down()

    def _aim(self, name: str) -> Steps:
        """Come to where a carried object would land on the landmark."""
        landmark, spot = self._table.landmark, partial(self._free_spot, name)
        for _ in range(2):  # an object may come into sight on the landmark
            room = landmark.radius - math.dist(spot(), landmark.position)
            yield from self._approach(spot, RELEASE_OFFSET, max(0.015, DROP_SHARE * room))

    def _free_spot(self, name: str) -> Point:
        """Return the landmark's centre, or if that is taken a place nearer to its rim."""
        centre, radius = self._table.landmark.position, self._table.landmark.radius
        rim = (complex(*centre) + cmath.rect(0.7 * radius, n * math.tau / 8) for n in range(8))

        def gap(spot: Point) -> float:
            others = (math.dist(spot, at) - size for at, size in self._standing())
            return min((*others, self._radii[name]))

        return max((centre, *(Point(spot.real, spot.imag) for spot in rim)), key=gap)

    def _put_down(self) -> Steps:
        if name := self._carried():
            self.scout.objects[name] = from_frame(self._fence.pose, RELEASE_OFFSET)
        yield Hand(None)

    def _locate(self) -> Steps:
        """After a restart of NAOqi, there is no planning until the landmark has been seen."""
        if not self._fence.is_located:
            yield from self.scout.find_landmark()
        if not self._fence.is_located:
            raise UnsureError

    def _seek(self, name: str, offset: Point, slack: float) -> Steps:
        """Come to an object. If it is not where it was last seen, search for it."""
        for _ in range(3):
            if name not in self.scout.objects:
                yield Report("Searching")
                yield from self._search(name)
                yield Report("Found")
            yield from self._approach(lambda: self.scout.objects.get(name), offset, slack)
            if name in self.scout.objects and BELOW.holds(Pose(0.0, 0.0, 0.0), offset):
                yield from self.scout.look(Look(down=True))
            if name in self.scout.objects:
                return
        raise NotFoundError

    def _search(self, name: str) -> Steps:
        scout, chart = self.scout, self._chart
        # What an earlier errand saw is trusted at first, but an object may have been put there.
        is_last_round, self._is_search_new = self._is_search_new, False
        for _ in range(self._most_steps):
            yield from scout.sweep(name, WORTH_A_LOOK)
            if name in scout.objects:
                return
            if not (viewpoint := scout.survey.viewpoint(ways := self._ways())):
                scout.survey = Survey(chart)
                if is_last_round:
                    self._is_search_new = True
                    break
                is_last_round = True
            elif abs(chart.places[viewpoint] - complex(*self._fence.pose.point)) > chart.size:
                yield from self._advance(chart.places[ways.waypoint(viewpoint)])
            else:
                yield from self._look_round(name, viewpoint)
        raise NotFoundError

    def _look_round(self, name: str, viewpoint: Cell) -> Steps:
        yield from self.scout.sweep(name, worth=0)
        if name not in self.scout.objects and (turn := self.scout.turn_to_unseen()):
            yield from self._walk(Pose(0.0, 0.0, turn))
            yield from self.scout.sweep(name, worth=0)
        if name not in self.scout.objects:
            self.scout.survey.finish(viewpoint)

    def _approach(self, where: Callable[[], Point | None], offset: Point, slack: float) -> Steps:
        """Walk until a place is at an offset from the feet, or is no longer known."""
        chart, reach, leeway = self._chart, math.hypot(*offset), slack * LEEWAY
        for _ in range(self._most_steps):
            pose, place = self._fence.pose, where()
            if not place:
                return
            target, here = complex(*place), complex(*pose.point)
            is_there = math.dist(from_frame(pose, offset), place) <= slack
            if is_there and chart.are_joined(here, target):
                return
            ways = self._ways()
            if not (stance := ways.nearest(chart.ring(target, reach, leeway))):
                break
            if (waypoint := ways.waypoint(stance)) != stance:
                yield from self._advance(chart.places[waypoint])
            else:
                end = here if stance == chart.cell(here) else chart.places[stance]
                distance, direction = cmath.polar(target - end)
                distance = min(max(distance, reach - leeway), reach + leeway)
                heading = direction - math.atan2(offset.y, offset.x)
                yield from self._advance(target - cmath.rect(distance, direction), heading)
            yield from self.scout.look(Look())
        raise BlockedError

    def _advance(self, waypoint: complex, heading: float | None = None) -> Steps:
        """Take one stretch towards a place. The one that gets there also turns to `heading`."""
        pose = self._fence.pose
        length, turn = cmath.polar(complex(*to_frame(pose, Point(waypoint.real, waypoint.imag))))
        if abs(turn) > WIDEST_CURVE and length > SHUFFLE:
            # The next stretch makes the rest of the turn at no cost in time.
            yield from self._walk(Pose(0.0, 0.0, turn - math.copysign(CURVE, turn)))
            return
        # A hair under the limit, which rounding would otherwise make two stretches of.
        step = cmath.rect(min(length, 0.999 * LONGEST_STRETCH), turn)
        if heading is not None and length <= LONGEST_STRETCH:
            turn = wrap(heading - pose.theta)
        yield from self._walk(Pose(step.real, step.imag, turn))

    def _walk(self, move: Pose) -> Steps:
        yield from self.check([move])
        yield Walk(move)
        yield from self.scout.take_bearings()

    def check(self, moves: Iterable[Pose]) -> Steps:
        """Raise if the fence would refuse any part, even after a glance at the landmark."""
        parts = [stretch for move in moves for stretch in stretches(move)]
        try:
            self._fence.check_walk(parts)
            if self._fence.is_located:
                return
        except (UnsureError, BlockedError):
            pass
        yield from self.scout.find_landmark()
        self._fence.check_walk(parts)

    def _ways(self) -> Ways:
        return Ways(self._chart, self._fence.track.guesses[0], self._standing())

    def _standing(self) -> list[tuple[Point, float]]:
        held = self._carried()
        return [(at, self._radii[name]) for name, at in self.scout.objects.items() if name != held]

    def _doubt(self) -> float:
        return max(self._fence.track.guesses[0].spread(CENTRE))
