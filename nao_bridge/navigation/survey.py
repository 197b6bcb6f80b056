"""What part of the table the robot has yet to see, and from where to see it."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nao_bridge.geometry import Pose
from nao_bridge.moves import Sector
from nao_bridge.navigation.chart import Chart, Mask, Ways
from nao_bridge.navigation.grid import Cell

SURE_VIEW = Sector(0.30, 0.72, math.radians(23))
"""Where the level camera does not miss an object."""
NEAREST, FARTHEST = 0.33, 0.68  # what a viewpoint is counted on to show
STOP_METRES = 0.6  # the walk that takes as long as a look all round


class Survey:
    """A search of the table. An object right at the edge is out of reach, and not looked for."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._unseen: Mask = np.minimum(*chart.from_edges) >= chart.table.edge_margin / 2
        self._viewpoint: tuple[Cell, float] | None = None

    def unseen(self, view: Pose) -> float:
        """Return the square metres that a look would show for the first time."""
        return float((self._unseen & self._in(view)).sum() * self._chart.size**2)

    def note(self, view: Pose) -> None:
        self._unseen &= ~self._in(view)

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
        self._unseen &= (distances < NEAREST) | (distances > FARTHEST)

    def _gains(self) -> np.ndarray:
        reach = math.ceil(FARTHEST / self._chart.size)
        offsets = np.arange(-reach, reach + 1) * self._chart.size
        distances = np.hypot(offsets[:, None], offsets)
        ring = (distances >= NEAREST) & (distances <= FARTHEST)
        windows = sliding_window_view(np.pad(self._unseen, reach).astype(float), ring.shape)
        return np.asarray(np.einsum("ijkl,kl->ij", windows, ring.astype(float)))

    def _in(self, view: Pose) -> Mask:
        offsets = (self._chart.places - complex(*view.point)) * np.exp(-1j * view.theta)
        in_range = (abs(offsets) >= SURE_VIEW.nearest) & (abs(offsets) <= SURE_VIEW.farthest)
        return np.asarray(in_range & (abs(np.angle(offsets)) <= SURE_VIEW.bearing))
