"""Replays a recording onto live topics, with /clock. No node here can reach a robot."""

from launch import LaunchDescription
from nao_bridge.launch_files import describe_replay


def generate_launch_description() -> LaunchDescription:
    """Return the player, which ends the launch at the end of the recording."""
    return describe_replay()
