import math
from collections import Counter
from random import Random

import pytest

from dialogue_manager import DialogueSystem
from dialogue_manager.rules.reader import read_domain
from nao_bridge.geometry import Pose, compose, from_frame, relative
from nao_bridge.moves import MOVES, PICK_UP_RANGE, RELEASE_OFFSET, Sector
from nao_bridge.study.participant import Participant
from nao_bridge.table import WorldState

TICK = 0.25
DRIFT = 0.05
IN_VIEW = Sector(0.25, 0.9, math.radians(30))
AT_FEET = Sector(0.1, 0.3, math.radians(35))


class Robot:
    """Just enough of a robot to close the loop: it drifts, takes time and sometimes fumbles."""

    def __init__(self, table, random, fumbles):
        self.table, self.random, self.fumbles = table, random, fumbles
        self.pose, self.time, self.held, self.wall_hits = table.start, 0.0, None, 0
        self.objects = {item.name: item.position for item in table.objects}
        self.delivered = set()
        self.work = None

    def world(self):
        objects, moving, delivered = dict(self.objects), bool(self.work), tuple(self.delivered)
        return WorldState(
            self.time, self.pose, objects, self.held, self.wall_hits, moving, False, delivered
        )

    def within(self, sector):
        free = sorted(set(self.objects) - {self.held})
        return [name for name in free if sector.holds(self.pose, self.objects[name])]

    def begin(self, instruction):
        self.work = self._carry_out(instruction)

    def tick(self):
        """Return the outcome if an action has just ended."""
        self.time += TICK
        if outcome := self.work and next(self.work):
            self.work = None
        return outcome

    def _carry_out(self, instruction):
        if instruction == "Stop":
            yield "Stopped"
        elif instruction in MOVES:
            if not self.table.allows(compose(self.pose, MOVES[instruction]).point):
                yield "Refused"
            yield from self._walk(MOVES[instruction])
        elif instruction == "Release":
            yield from [None] * 24
            self.objects[self.held] = from_frame(self.pose, RELEASE_OFFSET)
            if self.table.landmark.holds(self.objects[self.held]):
                self.delivered.add(self.held)
            self.held = None
        else:
            yield from self._pick_up(instruction[len("PickUp(") : -1])
        yield "Done"

    def _pick_up(self, name):
        if name == "AtFeet":
            name = next(iter(self.within(AT_FEET)), None)
        elif name not in self.within(PICK_UP_RANGE):
            name = None
        if name is None:
            yield "NotFound"
        x, y, _ = relative(self.pose, Pose(*self.objects[name], 0.0))
        yield from self._walk(Pose(x - RELEASE_OFFSET.x, y - RELEASE_OFFSET.y, 0.0))
        yield from [None] * 32
        if self.random.random() < self.fumbles:
            yield "Failed"
        self.held = name

    def _walk(self, move):
        length, scale = math.hypot(move.x, move.y), self.random.gauss(1, DRIFT)
        turn = move.theta * scale + self.random.gauss(0, 2 * DRIFT * length)
        ticks = math.ceil(max(length / 0.08, abs(turn) / 0.7) / TICK) or 1
        yield from [None] * 2
        for _ in range(ticks):
            before = self.table.touches_wall(self.pose.point)
            step = Pose(move.x * scale / ticks, move.y * scale / ticks, turn / ticks)
            self.pose = compose(self.pose, step)
            self.wall_hits += self.table.touches_wall(self.pose.point) and not before
            yield None
        yield from [None] * 2


class Dialogue:
    """The simulated user, the recogniser and the Nao domain in a loop without ROS."""

    def __init__(self, domain, table, seed, *, fumbles=0.1, **user_settings):
        self.system = DialogueSystem(domain, seed=seed)
        self.robot = Robot(table, Random(seed), fumbles)
        self.participant = Participant(table, seed, **user_settings)
        self.user = self.participant.user
        self.actions, self.counts, self.view = [], Counter(), []

    @property
    def completed(self):
        return self.user.goal in self.robot.delivered

    def run(self):
        while not self.user.finished:
            self._sense()
            world = self.robot.world()
            heard = self.participant.watch(world)
            if not heard and not world.moving:
                heard = self.participant.take_turn(world)
            if heard:
                self.counts["results"] += 1
                self._act(self.system.hear(heard))
        return self

    def _sense(self):
        if outcome := self.robot.tick():
            carried = f"[{self.robot.held or ''}]"
            self._observe(motion="false", carried=carried, outcome=outcome)
        if (view := self.robot.within(IN_VIEW)) != self.view:
            self.view = view
            self._observe(perceived={f"[{', '.join(view)}]": 0.95, "[]": 0.05} if view else "[]")

    def _observe(self, **variables):
        self._act(self.system.observe(variables))

    def _act(self, turn):
        assert not turn.warnings
        if turn.action:
            self.actions.append(turn.action)
            self.counts[turn.action.partition("(")[0]] += 1
            self.user.hear(turn.action)
            if turn.action.startswith("Do("):
                self.robot.begin(turn.action[3:-1])
                self._observe(motion="true")


@pytest.fixture(scope="session")
def dialogue():
    domain = read_domain("nao")
    return lambda table, seed, **settings: Dialogue(domain, table, seed, **settings)
