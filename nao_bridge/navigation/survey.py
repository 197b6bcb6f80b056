"""What part of the table the robot has yet to see, and from where to see it."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nao_bridge.geometry import Pose
from nao_bridge.moves import Sector
from nao_bridge.navigation.chart import Chart, Mask, Ways
from nao_bridge.navigation.grid import Cell
from nao_bridge.vision.sighting import Array

SURE_VIEW = Sector(0.30, 0.72, math.radians(23))
"""Where the level camera does not miss an object."""
NEAREST, FARTHEST = 0.33, 0.68  # what a viewpoint is counted on to show
RIM_WEIGHT = 0.1  # the edge margin, where the robot may not stand, is searched last
STOP_METRES = 1.2  # added to each walk, so that a far place that shows much beats many near ones


class Survey:
    """A search of the table. An object right at the edge is out of reach, and not looked for."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        inside = np.minimum(*chart.from_edges) / chart.table.edge_margin
        self._unseen: Array = np.select([inside > 1, inside >= 1 / 2], [1.0, RIM_WEIGHT])
        self._viewpoint: tuple[Cell, float] | None = None

    def unseen(self, view: Pose) -> float:
        """Return the square metres that a look would show for the first time."""
        return float(self._unseen[self._in(view)].sum() * self._chart.size**2)

    def note(self, view: Pose) -> None:
        self._unseen[self._in(view)] = 0

    def viewpoint(self, ways: Ways) -> Cell | None:
        """Return the cell that shows most for the walk, if any shows something new."""
        gains = self._gains() * (ways.room > 0) * np.isfinite(ways.costs)
        # Choosing afresh at every step could have the robot pace between two.
        if not (self._viewpoint and gains[self._viewpoint[0]] > self._viewpoint[1] / 2):
            scores = gains / (ways.costs + STOP_METRES)
            best = ways.nearest(scores == scores.max())
            self._viewpoint = (best, gains[best]) if best and gains[best] else None
        return self._viewpoint[0] if self._viewpoint else None

    def finish(self, viewpoint: Cell) -> None:
        """Expect no more from a viewpoint, now that the robot has looked round there."""
        distances = abs(self._chart.places - self._chart.places[viewpoint])
        self._unseen[(distances >= NEAREST) & (distances <= FARTHEST)] = 0

    def _gains(self) -> Array:
        reach = math.ceil(FARTHEST / self._chart.size)
        offsets = np.arange(-reach, reach + 1) * self._chart.size
        distances = np.hypot(offsets[:, None], offsets)
        ring = (distances >= NEAREST) & (distances <= FARTHEST)
        windows = sliding_window_view(np.pad(self._unseen, reach), ring.shape)
        return np.asarray(np.einsum("ijkl,kl->ij", windows, ring.astype(float)))

    def _in(self, view: Pose) -> Mask:
        offsets = (self._chart.places - complex(*view.point)) * np.exp(-1j * view.theta)
        in_range = (abs(offsets) >= SURE_VIEW.nearest) & (abs(offsets) <= SURE_VIEW.farthest)
        return np.asarray(in_range & (abs(np.angle(offsets)) <= SURE_VIEW.bearing))
