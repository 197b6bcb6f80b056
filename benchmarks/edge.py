"""Random commands and faults on a drifting robot: how near to the table's edge does it get?

It runs the motion node's own classes in simulated time, so a seed gives the same run anywhere.
"""

import argparse
from collections import Counter
from contextlib import suppress
from functools import partial
from multiprocessing import Pool
from random import Random
from threading import Event
from typing import NamedTuple

from nao_bridge.moves import MOVES
from nao_bridge.robot import fence
from nao_bridge.robot.body import Body
from nao_bridge.robot.eyes import open_eye
from nao_bridge.robot.link import RobotError
from nao_bridge.robot.pilot import Pilot
from nao_bridge.robot.poses import read_poses
from nao_bridge.sim.direct import DirectLink
from nao_bridge.sim.faults import schedule
from nao_bridge.sim.naoqi import VERSIONS, Naoqi
from nao_bridge.sim.world import World
from nao_bridge.table import read_table

COMMANDS = 60
# Most commands are to walk on, as from a user who wants the robot off the table.
CHOICES = [*MOVES, "PickUp(RedObj)", "PickUp(AtFeet)", "Release", "Stop"]
CHOICES += ["Move(Forward)"] * 9 + ["Move(Forward,Short)", "Move(Backward,Short)"] * 2
PASSING = ["head-touch", "bumper", "obstacle", "lag", "lost-camera", "no-events"]
FINAL = ["fall", "lift", "overheat", "flat-battery", "life"]
FAULT_CHANCE, FINAL_CHANCE, RESTART_CHANCE = 0.15, 0.004, 0.01  # for each command


class Result(NamedTuple):
    """The least true distance from the robot's centre to an edge, and what happened."""

    nearest: float
    abuses: list[str]
    counts: Counter[str]


class Trial:
    """One seeded run."""

    def __init__(self, seed: int, drift: float) -> None:
        self.random = Random(seed)
        self.counts: Counter[str] = Counter()
        self.version = self.random.choice(list(VERSIONS))
        self.world = World(read_table(), seed, drift)
        self.link = link = DirectLink(Naoqi(self.world, self.version))
        schedule(link.naoqi, ["life"])
        self.eye = open_eye(link, self.world.table, "trial", "aruco", "4X4_250")
        body = Body(link, self.world.table, read_poses())
        self.pilot = Pilot(body, lambda _: self.eye.look(fresh=True).places, lambda _: None)
        self.pilot.begin(Event())
        self._examined = 0.0

    def run(self) -> Result:
        for _ in range(COMMANDS):
            self._arrange_fault()
            self.link.meanwhile = self._examine
            action = f"Do({self.random.choice(CHOICES)})"
            self.counts[self.pilot.perform(action, Event(), lambda: None)] += 1
            self.link.meanwhile = lambda: None
            self.link.pause(self.random.uniform(0, 1))
            for _ in range(3):
                with suppress(RobotError):
                    self.pilot.watch()
                    if bearing := self.eye.look().bearing():
                        self.pilot.body.fence.see(bearing)
                    break
        self.pilot.close()
        self.link.pause(10)
        return Result(self.world.nearest_edge, self.world.abuses, self.counts)

    def _arrange_fault(self) -> None:
        draw, when = self.random.random(), self.world.time + self.random.uniform(0, 3)
        if draw < RESTART_CHANCE:
            self.counts["fault restart"] += 1
            self.link.naoqi.at(when, self._restart)
        elif draw < FAULT_CHANCE:
            name = self.random.choice(FINAL if draw < RESTART_CHANCE + FINAL_CHANCE else PASSING)
            self.counts[f"fault {name}"] += 1
            schedule(self.link.naoqi, [f"{name}@{when}"])

    def _restart(self) -> None:
        """Restart NAOqi: the walk ends, and odometry and memory begin anew."""
        gait = self.world.gait
        gait.kill()
        gait.odometry = gait.odometry._replace(x=self.random.random(), theta=self.random.random())
        self.link.close()
        self.link.naoqi = Naoqi(self.world, self.version)
        schedule(self.link.naoqi, ["life"])

    def _examine(self) -> None:
        """Do during an action what the motion node's other thread does."""
        if self.link.now() >= self._examined + 1:
            self._examined = self.link.now() + 10  # not again while this waits for an answer
            with suppress(RobotError):
                self.pilot.sentry.poll()
                self.pilot.sentry.examine()
            self._examined = self.link.now()


def run_trial(seed: int, drift: float) -> Result:
    """Run one seed."""
    return Trial(seed, drift).run()


def main() -> None:
    """Run the trials and print their summary."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--jobs", type=int, help="processes (default: one a core)")
    parser.add_argument("--drift", type=float, default=1.0, help="true drift over expected drift")
    parser.add_argument("--fixed-margin", action="store_true", help="to compare: ignore drift")
    options = parser.parse_args()
    if options.fixed_margin:
        fence.DEVIATIONS = 1e-9
    with Pool(options.jobs) as pool:
        results = pool.map(partial(run_trial, drift=options.drift), range(options.runs), 1)
    nearest, radius = sorted(result.nearest for result in results), read_table().robot_radius
    print(f"left the table: {sum(edge < 0 for edge in nearest)} of {options.runs}")
    print(f"came within robot_radius of an edge: {sum(edge < radius for edge in nearest)}")
    print(f"nearest to an edge: {nearest[0]:.3f} m, median {nearest[len(nearest) // 2]:.3f} m")
    print("nearest seed:", min(range(options.runs), key=lambda seed: results[seed].nearest))
    print("harmful calls:", [abuse for result in results for abuse in result.abuses])
    print(dict(sorted(sum((result.counts for result in results), Counter()).items())))


if __name__ == "__main__":
    main()
