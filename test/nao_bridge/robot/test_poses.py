import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.resources import share
from nao_bridge.robot.poses import read_poses


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("RShoulderPitch: 1.13", "RShoulderPitch: 65", "RShoulderPitch is 65.0, outside"),
        ("RElbowYaw: 0.94", "RElbowYow: 0.94", "did you mean 'RElbowYaw'"),
        ("HeadYaw: 0.7, ", "", "gives HeadYaw and HeadPitch"),
        ("joint_speed: 0.2", "joint_speed: 20", "joint_speed"),
    ],
)
def test_an_unsafe_pose_is_refused_when_it_is_read(tmp_path, old, new, message):
    path = tmp_path / "mine.yaml"
    path.write_text((share() / "config" / "grasp.yaml").read_text().replace(old, new))
    with pytest.raises(InputError, match=f"mine.yaml: .*{message}"):
        read_poses(path)
