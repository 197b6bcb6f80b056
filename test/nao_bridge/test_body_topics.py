from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from rclpy.clock import Clock

from nao_bridge.nodes.body_topics import transforms
from nao_bridge.robot.body import Body
from nao_bridge.robot.poses import read_poses
from nao_bridge.sim.direct import DirectLink
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.world import World
from nao_bridge.table import read_table


def matrix(transform):
    place, turn = transform.translation, transform.rotation
    axis = np.array([turn.x, turn.y, turn.z])
    size = np.linalg.norm(axis)
    result = np.eye(4)
    result[:3, :3] = cv2.Rodrigues(axis / (size or 1) * 2 * np.arctan2(size, turn.w))[0]
    result[:3, 3] = place.x, place.y, place.z
    return result


def test_the_transforms_lead_from_the_table_to_where_the_camera_truly_is():
    world = World(read_table(), drift=0)
    body = Body(DirectLink(Naoqi(world)), world.table, read_poses())
    body.move_joints({"HeadYaw": 0.5, "HeadPitch": 0.2})
    body.pose()
    body.link.call("ALMotion.moveTo", 0.1, 0.05, 1.0)
    chain = transforms(SimpleNamespace(get_clock=Clock), body)
    parents = [link.header.frame_id for link in chain]
    assert parents == ["table", *(link.child_frame_id for link in chain[:-1])]
    optical = np.linalg.multi_dot([matrix(link.transform) for link in chain])
    ahead, left, up, place = world.frame("CameraBottom", world.gait.pose).T
    assert optical == pytest.approx(np.column_stack([-left, -up, ahead, place]), abs=1e-6)
