import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nao_bridge.geometry import Point, Pose, bearing, compose, distance_to_segment, relative, wrap

poses = st.builds(Pose, *[st.floats(-3, 3)] * 3)


def test_a_move_is_made_in_the_robots_own_frame():
    assert compose(Pose(1, 1, math.pi / 2), Pose(2, 1, -1)) == pytest.approx(
        (0, 3, math.pi / 2 - 1)
    )


@given(poses, poses)
def test_relative_undoes_compose(pose, move):
    assert relative(pose, compose(pose, move)) == pytest.approx(move, abs=1e-9)


def test_angles_are_positive_to_the_left_and_wrap():
    assert bearing(Pose(0, 0, 0), Point(1, 1)) == pytest.approx(math.pi / 4)
    assert wrap(math.radians(270)) == pytest.approx(-math.pi / 2)


@pytest.mark.parametrize(
    ("point", "end", "distance"), [((1, 2), (3, 0), 2), ((6, 4), (3, 0), 5), ((3, 4), (0, 0), 5)]
)
def test_distance_to_a_segment(point, end, distance):
    assert distance_to_segment(Point(*point), Point(0, 0), Point(*end)) == distance
