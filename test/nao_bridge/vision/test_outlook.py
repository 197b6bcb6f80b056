import math

import numpy as np
import pytest

from nao_bridge.geometry import Pose
from nao_bridge.vision.outlook import outlook

# Half a metre up and looking straight down, on a robot at (1, 2) that faces along x.
DOWN = np.array([[0, 0, 1, 1], [0, 1, 0, 2], [-1, 0, 0, 0.5], [0, 0, 0, 1]], dtype=float)


def test_the_patch_is_in_the_robots_frame_and_detections_are_in_the_images():
    seen = outlook(DOWN, Pose(1, 2, 0), math.pi / 2, {"RedObj": np.array([0.5, 0.25, 0.125])}, 0.1)
    corners = [(-0.375, 0.5), (0.375, 0.5), (0.375, -0.5), (-0.375, -0.5)]
    assert np.allclose(seen.patch, corners)
    assert seen.detections["RedObj"] == pytest.approx((0.25, 0.25, 0.1))


def test_a_view_of_the_horizon_is_cut_short():
    level = np.eye(4)
    level[2, 3] = 0.5
    assert max(point.x for point in outlook(level, Pose(0, 0, 0), 1.0, {}, 0.1).patch) == 3.0
