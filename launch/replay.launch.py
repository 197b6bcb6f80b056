"""Replays a recording onto live topics, with /clock. No node here can reach a robot."""

import os
import sys
from contextlib import ExitStack

from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from launch import LaunchContext, LaunchDescription
from nao_bridge.graph import MODES, plan
from nao_bridge.isolation import claim_namespace, ros_environment

OPTIONAL = {
    "rate": (float, "recorded seconds a real second"),
    "domain": (str, "a domain to use instead of the recorded one"),
    "parameters": (str, "learned parameters to use instead of the recorded ones"),
    "bag_namespace": (str, "which robot, if the bag has several"),
    "namespace": (str, "by default /, or /sim2 and so on beside other runs"),
}
HELD_UNTIL_EXIT = ExitStack()


def player(context: LaunchContext) -> list[Node]:
    """Return the player, which ends the launch at the end of the recording."""
    given = context.launch_configurations
    options = {name: kind(given[name]) for name, (kind, _) in OPTIONAL.items() if given[name]}
    (launch,) = plan(MODES["replay"], options | {"bag": given["bag"]})
    node = Node(
        executable=sys.executable,
        exec_name=launch.name,
        arguments=["-m", "dialogue_manager.nodes", launch.target],
        name=launch.name,
        namespace=given["namespace"] or HELD_UNTIL_EXIT.enter_context(claim_namespace(os.environ)),
        parameters=[launch.parameters],
        remappings=[("/clock", "clock")],
        additional_env=ros_environment(os.environ),
        output="screen",
        on_exit=Shutdown(),
    )
    return [node]


def generate_launch_description() -> LaunchDescription:
    """Declare the arguments."""
    bag = DeclareLaunchArgument("bag", description="a bag's folder, or one of its files")
    others = [
        DeclareLaunchArgument(name, default_value="", description=description)
        for name, (_, description) in OPTIONAL.items()
    ]
    return LaunchDescription([bag, *others, OpaqueFunction(function=player)])
