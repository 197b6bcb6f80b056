"""The graph of `nao-dialogue sim`, for `ros2 launch`, which gives its nodes no keyboard."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from launch import LaunchContext, LaunchDescription
from nao_bridge.graph import MODES, plan
from nao_bridge.isolation import claim_namespace, free_url, ros_environment

ARGUMENTS = {
    "domain": (str, "a domain file or a shipped name"),
    "user": (str, "'simulated' lets a simulated user do the task"),
    "script": (str, "a file of utterances, one a line"),
    "seed": (int, "seeds drift, noise and the simulated user"),
    "speed": (float, "simulated seconds a real second"),
    "table": (str, "a table to use instead of config/table.yaml"),
    "params": (Path, "ROS parameters on top of config/nodes.yaml"),
    "record": (str, "make the recording here, not in your data folder"),
    "namespace": (str, "by default /, or /sim2 and so on beside other runs"),
}
HELD_UNTIL_EXIT = ExitStack()


def nodes(context: LaunchContext) -> list[Node]:
    """Return the nodes, any of which ends the launch when it ends."""
    given = context.launch_configurations
    options = {name: kind(given[name]) for name, (kind, _) in ARGUMENTS.items() if given[name]}
    mode = MODES["simulated_user" if "user" in options else "sim"]
    namespace = given["namespace"] or HELD_UNTIL_EXIT.enter_context(claim_namespace(os.environ))
    return [
        Node(
            executable=sys.executable,
            exec_name=launch.name,
            arguments=["-m", "dialogue_manager.nodes", launch.target],
            name=launch.name,
            namespace=namespace,
            parameters=[launch.parameters],
            remappings=[("/clock", "clock")],
            additional_env=ros_environment(os.environ),
            output="screen",
            on_exit=Shutdown(),
        )
        for launch in plan(mode, options | {"url": free_url()}, options.get("params"))
    ]


def generate_launch_description() -> LaunchDescription:
    """Declare the arguments, which are those of the command."""
    arguments = [
        DeclareLaunchArgument(name, default_value="", description=description)
        for name, (_, description) in ARGUMENTS.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=nodes)])
