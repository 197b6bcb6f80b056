"""The table as the bridge believes it to be, for a run with no simulator to say how it is."""

from nao_bridge.geometry import Pose, from_frame
from nao_bridge.moves import RELEASE_OFFSET
from nao_bridge.table import Table, WorldState


class Reckoning:
    """Objects stand where the table file puts them, until the robot moves them."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.state = WorldState(0.0, table.start, {o.name: o.position for o in table.objects})

    def update(self, time: float, robot: Pose, held: str | None, *, moving: bool) -> WorldState:
        table, before = self._table, self.state
        objects, delivered = dict(before.objects), set(before.delivered) - {held}
        for name in filter(None, {held, before.held}):
            objects[name] = from_frame(robot, RELEASE_OFFSET)
            if name != held and table.landmark.holds(objects[name]):
                delivered.add(name)
        hit = table.touches_wall(robot.point) and not table.touches_wall(before.robot.point)
        hits = before.wall_hits + hit
        self.state = WorldState(
            time, robot, objects, held, hits, moving, delivered=tuple(sorted(delivered))
        )
        return self.state
