"""What the launch files share. Only `ros2 launch` imports this."""

import os
import sys
from collections.abc import Callable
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
from nao_bridge.graph import MODES, TERMINAL, Launch, names, plan, plan_run
from nao_bridge.isolation import claim_namespace, ros_environment
from nao_bridge.launcher import STOP_TIMEOUT, Restarts

Arguments = dict[str, tuple[Any, str]]
Planner = Callable[[dict[str, Any]], list[Launch]]

ARGUMENTS: Arguments = {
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
ROBOT_ARGUMENTS = {"url": (check_url, "the robot's address: tcp://HOST:9559")}
REPLAY_ARGUMENTS = {
    "bag": (str, "a bag's folder, or one of its files"),
    "rate": (float, "recorded seconds a real second"),
    "bag_namespace": (str, "which robot, if the bag has several"),
    **{name: ARGUMENTS[name] for name in ("domain", "parameters", "namespace", "rviz")},
}
REQUIRED = ("url", "bag")
HELD_UNTIL_EXIT = ExitStack()


def describe(*, on_robot: bool) -> LaunchDescription:
    """Return the graph on a robot, or else on the simulated Nao."""
    arguments = ROBOT_ARGUMENTS | ARGUMENTS if on_robot else ARGUMENTS | SIMULATOR_ARGUMENTS
    return _describe(arguments, lambda options: plan_run(options.get("url"), options))


def describe_replay() -> LaunchDescription:
    """Return the player of a recording."""
    return _describe(REPLAY_ARGUMENTS, partial(plan, MODES["replay"]))


def _describe(arguments: Arguments, planner: Planner) -> LaunchDescription:
    declared = [
        DeclareLaunchArgument(
            name, default_value=None if name in REQUIRED else "", description=text
        )
        for name, (_, text) in arguments.items()
    ]
    nodes = partial(_nodes, arguments=arguments, planner=planner)
    return LaunchDescription([*declared, OpaqueFunction(function=nodes)])


def _nodes(context: Any, arguments: Arguments, planner: Planner) -> list[Node]:  # noqa: ANN401
    given = context.launch_configurations
    options = {}
    for name, (kind, description) in arguments.items():
        try:
            options[name] = kind(given[name]) if given[name] or name in REQUIRED else None
        except InputError:  # noqa: PERF203
            raise
        except ValueError:
            raise InputError(f"{name}:={given[name]} is no number ({description})") from None
    launches, peers = planner(options), options.get("peers") or ()
    for launch in launches:
        if launch.name == TERMINAL.name:
            launch.parameters["greet"] = False  # a launch takes no typing
    environment = ros_environment(os.environ, peers)
    namespace = given["namespace"] or (
        "/" if peers else HELD_UNTIL_EXIT.enter_context(claim_namespace(os.environ))
    )
    common = {"namespace": namespace, "additional_env": environment, "output": "screen"}
    restarts = Restarts()
    nodes = [_node(launch, common, restarts) for launch in launches]
    if given["rviz"].lower() == "true":
        view = ["-d", str(share() / "config" / "nao_dialogue.rviz")]
        remappings = [("/clock", "clock"), ("/tf", "tf")]
        clock = [{"use_sim_time": "url" not in options}]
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
        parameters=[launch.for_file()],
        remappings=[("/clock", "clock")],
        on_exit=on_exit,
        sigterm_timeout=str(STOP_TIMEOUT),  # the robot takes some seconds to crouch
        **common,
    )
