"""Runs one node as the whole of a process."""

import signal
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pkgutil import resolve_name
from threading import Event
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from dialogue_manager.messages import Phase
from dialogue_manager.nodes.base import GraphNode

# Python handles a signal only between waits, and discovery ends without waking anything.
STARTING_WAIT, RUNNING_WAIT = 0.02, 0.1
ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def stop_on(*signals: signal.Signals, stop: Event | None = None) -> Event:
    """Return an event, new unless it is given, that any of these signals sets."""
    event = stop or Event()
    for number in signals:
        signal.signal(number, lambda *_: event.set())
    return event


def run_node(
    name: str,
    target: str,
    parameters: Mapping[str, Any],
    ros_args: Iterable[str],
    stop: Event,
    leaving: ExitStack,
) -> object:
    """Run the node class `module:Class` until it or `stop` ends it, and return its result.

    Once `stop` is set, the node no longer complains, since it is bound to lose its peers.
    It has cleaned up on return, but stays in ROS until the caller closes `leaving`.
    """
    # Loading a message type would also import ROS's code generator and its parser, if it could.
    sys.modules.setdefault("rosidl_generator_py.generate_py_impl", None)  # type: ignore[arg-type]
    node_type = resolve_name(target)
    # rclpy's own handler shuts ROS down at once, under the feet of a node's clean-up.
    rclpy.init(args=list(ros_args), signal_handler_options=SignalHandlerOptions.NO)
    leaving.callback(rclpy.shutdown)
    node: GraphNode[Any] = node_type(name, parameters)
    node.ending = stop
    leaving.callback(node.destroy_node)
    with ExitStack() as stack:
        stack.enter_context(node.cleanup)
        stack.callback(node.stop)
        executor = SingleThreadedExecutor()
        executor.add_node(node)
        node.prepare()
        while not (stop.is_set() or node.stopping):
            node.step()
            running = node.phase == Phase.RUNNING
            executor.spin_once(timeout_sec=RUNNING_WAIT if running else STARTING_WAIT)
    return node.result
