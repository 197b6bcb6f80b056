"""How often the bridge picks up and releases an object, from random poses, on the simulated Nao."""

import argparse
import math
import statistics
from collections import Counter
from random import Random
from threading import Event

from msgspec.structs import replace

from nao_bridge.geometry import Pose, from_frame
from nao_bridge.moves import PICK_UP_RANGE, RELEASE_OFFSET
from nao_bridge.robot.actions import Actions
from nao_bridge.robot.body import Body
from nao_bridge.robot.eyes import Markers, open_eye
from nao_bridge.robot.poses import read_poses
from nao_bridge.sim.direct import DirectLink
from nao_bridge.sim.naoqi import VERSIONS, Naoqi
from nao_bridge.sim.world import World
from nao_bridge.table import Table, read_table


def random_start(table: Table, random: Random) -> tuple[str, Pose]:
    """Return an object, and an allowed pose from which it is within PICK_UP_RANGE."""
    while True:
        item = random.choice(table.objects)
        distance = random.uniform(PICK_UP_RANGE.nearest, PICK_UP_RANGE.farthest)
        direction = random.uniform(-math.pi, math.pi)
        start = Pose(
            item.position.x - distance * math.cos(direction),
            item.position.y - distance * math.sin(direction),
            direction + random.uniform(-1, 1) * PICK_UP_RANGE.bearing,
        )
        clear = all(math.dist(start.point, other.position) > 0.2 for other in table.objects)
        if clear and table.allows(start.point):
            return item.name, start


def trial(seed: int, markers: Markers, drift: float) -> tuple[str, float, float]:
    """Return how a trial ended, the seconds that the pick-up took, and the release's error."""
    random = Random(seed)
    name, start = random_start(read_table(), random)
    table = replace(read_table(), start=start)
    world = World(table, seed, drift)
    link = DirectLink(Naoqi(world, random.choice(list(VERSIONS))))
    eye = open_eye(link, table, "benchmark", markers, "4X4_250")
    actions = Actions(Body(link, table, read_poses()), lambda _: eye.look(fresh=True).places)
    if name not in eye.look().places and markers == "aruco":
        return "not in view", 0, 0
    outcome = actions.perform(f"Do(PickUp({name}))", Event())
    seconds = world.time
    if actions.carried != world.state().held:
        return "wrong belief after the pick-up", 0, 0
    if outcome != "Done":
        return f"pick-up {outcome}", 0, 0
    actions.perform("Do(Move(Backward))", Event())
    outcome = actions.perform("Do(Release)", Event())
    state = world.state()
    if outcome != "Done" or state.held:
        return f"release {outcome}", 0, 0
    return (
        "succeeded",
        seconds,
        math.dist(state.objects[name], from_frame(state.robot, RELEASE_OFFSET)),
    )


def main() -> None:
    """Run the trials and print their summary."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=300)
    parser.add_argument("--markers", choices=["aruco", "naomark"], default="aruco")
    parser.add_argument("--drift", type=float, default=1.0)
    options = parser.parse_args()
    results = [trial(seed, options.markers, options.drift) for seed in range(options.trials)]
    print(dict(Counter(ending for ending, _, _ in results)))
    if good := [result for result in results if result[0] == "succeeded"]:
        _, seconds, errors = zip(*good, strict=True)
        print(f"median pick-up: {statistics.median(seconds):.0f} simulated seconds")
        print(f"worst release error: {max(errors) * 1000:.0f} mm")


if __name__ == "__main__":
    main()
