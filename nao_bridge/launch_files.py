"""What `sim.launch.py` and `robot.launch.py` share. Only `ros2 launch` imports this."""

import os
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.launch_description import LaunchDescription
from launch_ros.actions import Node

from dialogue_manager.errors import InputError
from dialogue_manager.resources import share
from nao_bridge.address import check_url
from nao_bridge.graph import Launch, names, plan_run
from nao_bridge.isolation import claim_namespace, ros_environment
from nao_bridge.launcher import STOP_TIMEOUT, Restarts

ARGUMENTS: dict[str, tuple[Any, str]] = {
    "domain": (str, "a domain file or a shipped name"),
    "parameters": (str, "learned parameters in place of the domain's own"),
    "user": (str, "'simulated' lets a simulated user do the task"),
    "script": (str, "a file of utterances, one a line"),
    "listen": (str, "robot, microphone or builtin: where speech is heard"),
    "seed": (int, "seeds the manager, the simulated user and the simulator"),
    "table": (str, "a table to use instead of config/table.yaml"),
    "grasp": (str, "arm poses to use instead of config/grasp.yaml"),
    "params": (Path, "ROS parameters on top of config/nodes.yaml"),
    "record": (str, "make the recording here, not in your data folder"),
    "namespace": (str, "by default /, or /sim2 and so on beside other runs"),
    "rviz": (str, "'true' also opens RViz"),
    "run": (str, "a name for a run that is spread over machines, the same on each"),
    "peers": (names, "the other machines' addresses, with commas between"),
    "here": (names, "start only these nodes, with commas between"),
    "elsewhere": (names, "start all but these nodes"),
}
SIMULATOR_ARGUMENTS = {"speed": (float, "simulated seconds a real second")}
HELD_UNTIL_EXIT = ExitStack()


def describe(*, on_robot: bool) -> LaunchDescription:
    """Return the graph on a robot, whose `url` has no default, or else on the simulated Nao."""
    arguments = ARGUMENTS if on_robot else ARGUMENTS | SIMULATOR_ARGUMENTS
    declared = [
        DeclareLaunchArgument(name, default_value="", description=description)
        for name, (_, description) in arguments.items()
    ]
    if on_robot:
        url = DeclareLaunchArgument("url", description="the robot's address: tcp://HOST:9559")
        declared.insert(0, url)
    nodes = partial(_nodes, arguments=arguments, on_robot=on_robot)
    return LaunchDescription([*declared, OpaqueFunction(function=nodes)])


def _nodes(context: Any, arguments: dict[str, tuple[Any, str]], on_robot: bool) -> list[Node]:  # noqa: ANN401
    given = context.launch_configurations
    options = {}
    for name, (kind, description) in arguments.items():
        try:
            options[name] = kind(given[name]) if given[name] else None
        except ValueError:  # noqa: PERF203
            raise InputError(f"{name}:={given[name]} is no number ({description})") from None
    launches = plan_run(check_url(given["url"]) if on_robot else None, options)
    environment = ros_environment(os.environ, options["peers"] or ())
    namespace = given["namespace"] or (
        "/" if options["peers"] else HELD_UNTIL_EXIT.enter_context(claim_namespace(os.environ))
    )
    common = {"namespace": namespace, "additional_env": environment, "output": "screen"}
    restarts = Restarts()
    nodes = [_node(launch, common, restarts) for launch in launches]
    if given["rviz"].lower() == "true":
        view = ["-d", str(share() / "config" / "nao_dialogue.rviz")]
        remappings = [("/clock", "clock"), ("/tf", "tf")]
        clock = [{"use_sim_time": not on_robot}]
        rviz = partial(Node, package="rviz2", executable="rviz2", **common)
        nodes.append(rviz(arguments=view, remappings=remappings, parameters=clock))
    return nodes


def _node(launch: Launch, common: dict[str, Any], restarts: Restarts) -> Node:
    """Return a node that is started again if a signal kills it, and otherwise ends the launch."""

    def on_exit(event: Any, context: Any) -> list[Any]:  # noqa: ANN401
        if context.is_shutdown:
            return []
        again = event.returncode < 0 and restarts.allows(launch.name)
        return [_node(launch, common, restarts) if again else Shutdown()]

    return Node(
        executable=sys.executable,
        exec_name=launch.name,
        arguments=["-m", "dialogue_manager.nodes", launch.target],
        name=launch.name,
        parameters=[launch.parameters],
        remappings=[("/clock", "clock")],
        on_exit=on_exit,
        sigterm_timeout=str(STOP_TIMEOUT),  # the robot takes some seconds to crouch
        **common,
    )
