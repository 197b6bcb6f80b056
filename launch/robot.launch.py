"""The graph of `nao-dialogue robot`, with no keyboard. `--show-args` lists its arguments."""

from launch import LaunchDescription
from nao_bridge.launch_files import describe


def generate_launch_description() -> LaunchDescription:
    """Return the nodes of `nao_bridge.graph`."""
    return describe(on_robot=True)
