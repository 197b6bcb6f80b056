"""The one table of which nodes make up a mode. The command line and launch files both read it."""

import json
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from dialogue_manager.recording.privacy import shareable
from dialogue_manager.resources import share
from nao_bridge.parameter_file import read_parameters


class NodeSpec(NamedTuple):
    """A node and its class. `options` are the settings that a run gives to all who take them."""

    name: str
    target: str
    options: tuple[str, ...] = ()
    sim_time: bool = True


class Launch(NamedTuple):
    """A node with all its ROS parameters."""

    name: str
    target: str
    parameters: dict[str, Any]


MARKERS = ("markers", "dictionary")
RECORDING = ("record", "no_record", "record_sound", "record_images")

SIMULATOR = NodeSpec(
    "simulator",
    "nao_bridge.nodes.simulator:SimulatorNode",
    ("url", "table", "seed", "speed", "dictionary"),
    sim_time=False,
)
BRIDGE = (
    NodeSpec("motion", "nao_bridge.nodes.motion:MotionNode", ("url", "table")),
    NodeSpec(
        "perception", "nao_bridge.nodes.perception:PerceptionNode", ("url", "table", *MARKERS)
    ),
    NodeSpec("voice", "nao_bridge.nodes.voice:VoiceNode", ("url",)),
)
MANAGER = NodeSpec(
    "manager", "dialogue_manager.nodes.manager:ManagerNode", ("domain", "seed", *RECORDING)
)
PLAYER = NodeSpec(
    "player",
    "dialogue_manager.nodes.player:PlayerNode",
    ("bag", "bag_namespace", "domain", "rate"),
    sim_time=False,
)
DIALOGUE = (
    NodeSpec("nlu", "dialogue_manager.nodes.nlu:NluNode", ("domain",), sim_time=False),
    MANAGER,
)
TERMINAL = NodeSpec(
    "terminal", "nao_bridge.nodes.terminal:TerminalNode", ("table", "script", "user", "show_map")
)
SIMULATED_USER = NodeSpec(
    "simulated_user", "nao_bridge.nodes.simulated_user:SimulatedUserNode", ("table", "seed")
)

# A mode's first node is the last to be stopped, since the others use it while they clean up.
MODES: dict[str, tuple[NodeSpec, ...]] = {
    "replay": (PLAYER,),
    "sim": (SIMULATOR, *BRIDGE, *DIALOGUE, TERMINAL),
    "simulated_user": (SIMULATOR, *BRIDGE, *DIALOGUE, TERMINAL, SIMULATED_USER),
}


def plan(
    specs: tuple[NodeSpec, ...], options: Mapping[str, Any], parameter_file: Path | None = None
) -> list[Launch]:
    """Return the nodes of a new run.

    An option that is not None outranks `parameter_file`, which outranks `config/nodes.yaml`.
    """
    known = {spec.name: spec.options for mode in (specs, *MODES.values()) for spec in mode}
    paths = [share() / "config" / "nodes.yaml", *filter(None, [parameter_file])]
    files = [read_parameters(path, known) for path in paths]
    names = [spec.name for spec in specs]
    run = f"run-{uuid.uuid4().hex[:12]}"
    launches = []
    for spec in specs:
        parameters = {key: value for file in files for key, value in file[spec.name].items()}
        parameters |= {key: options[key] for key in spec.options if options.get(key) is not None}
        sim_time = spec.sim_time and SIMULATOR.name in names
        parameters |= {"run": run, "nodes": names, "use_sim_time": sim_time}
        launches.append(Launch(spec.name, spec.target, parameters))
    graph = json.dumps({launch.name: shareable(launch.parameters) for launch in launches})
    for launch in launches:
        if launch.name == MANAGER.name:
            launch.parameters["graph"] = graph
    return launches
