"""Whole dialogues with the Nao domain, without ROS."""

import pytest
from msgspec.structs import replace

from nao_bridge.geometry import Point, Pose
from nao_bridge.table import Wall, read_table

TABLE = read_table()
RED, BLUE = TABLE.objects
OTHER_TABLES = {
    "open": replace(TABLE, walls=()),
    "dead end": replace(
        TABLE,
        size=(3.0, 2.4),
        start=Pose(1.0, 1.2, 0.0),
        walls=(
            Wall(Point(1.5, 0.7), Point(1.5, 1.7)),
            Wall(Point(0.8, 0.7), Point(1.5, 0.7)),
            Wall(Point(0.8, 1.7), Point(1.5, 1.7)),
        ),
        objects=(replace(RED, position=Point(2.6, 1.2)), replace(BLUE, position=Point(2.6, 2.0))),
    ),
    "small": replace(
        TABLE,
        size=(1.4, 1.0),
        walls=(),
        objects=(replace(RED, position=Point(1.2, 0.3)), replace(BLUE, position=Point(1.2, 0.7))),
        landmark=replace(TABLE.landmark, position=Point(0.2, 0.8), radius=0.1),
    ),
}


def test_the_task_is_completed_with_few_wall_hits(dialogue):
    runs = [dialogue(TABLE, seed).run() for seed in range(1, 11)]
    assert all(run.completed for run in runs)
    assert sum(run.robot.world().wall_hits for run in runs) <= 2
    assert {run.user.goal for run in runs} == {"RedObj", "BlueObj"}


@pytest.mark.parametrize("name", OTHER_TABLES)
def test_other_tables(dialogue, name):
    runs = [dialogue(OTHER_TABLES[name], seed).run() for seed in range(3)]
    assert all(run.completed for run in runs)
    assert sum(run.robot.world().wall_hits for run in runs) <= 1


def test_the_user_recovers_from_failed_grasps(dialogue):
    runs = [dialogue(TABLE, seed, fumbles=0.8, max_turns=600).run() for seed in range(4)]
    assert all(run.completed for run in runs)
    assert any("Say(CannotGrasp)" in run.actions for run in runs)


def test_the_user_gives_up_on_a_robot_that_cannot_grasp(dialogue):
    run = dialogue(TABLE, 0, fumbles=1.0, max_turns=60).run()
    assert not run.completed
    assert 60 <= run.user.turns <= 65


def test_the_seed_decides_the_dialogue(dialogue):
    first, again, other = (dialogue(TABLE, seed).run().actions for seed in (5, 5, 6))
    assert first == again != other
