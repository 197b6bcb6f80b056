import math

from hypothesis import given
from hypothesis import strategies as st

from nao_bridge.geometry import Point, Pose
from nao_bridge.table import Landmark, Table, Wall, WorldState, read_table
from nao_bridge.terminal.table_map import draw


def test_the_map_shows_everything_where_it_is():
    landmark = Landmark(Point(0.25, 0.05), 0.1, 1)
    wall = Wall(Point(1.52, 0.0), Point(1.52, 0.25))
    table = Table((2.1, 0.6), Pose(0.52, 0.25, 0), (), landmark, (wall,))
    objects = {"RedObj": Point(2.02, 0.25), "BlueObj": Point(0.52, 0.25)}
    world = WorldState(0, Pose(0.52, 0.25, math.pi / 2), objects, held="BlueObj", wall_hits=2)
    assert draw(table, world).splitlines() == [
        "+------------------------------------------+",
        "|          ^                               | @ Nao, facing along the dots",
        "|          .                               | # walls, hit 2 times",
        "|          .                               | * landmark: 0.34 m, 127 deg left",
        "|          @                   #         R | R RedObj: 1.50 m, 90 deg right",
        "|                              #           | B BlueObj: in its hand",
        "|     *                        #           |",
        "+------------------------------------------+",
    ]


@given(st.floats(0, 2.4), st.floats(0, 1.6), st.floats(-math.pi, math.pi))
def test_the_robot_shows_anywhere_on_the_table_within_80_columns(x, y, theta):
    table = read_table()
    objects = {item.name: item.position for item in table.objects}
    text = draw(table, WorldState(0, Pose(x, y, theta), objects))
    assert text.count("@") == 2
    assert max(map(len, text.splitlines())) <= 80
