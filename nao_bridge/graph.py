"""The one table of which nodes make up a mode. The command line and launch files both read it."""

import json
import re
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.recording.privacy import shareable
from dialogue_manager.resources import share
from nao_bridge.briefing import read_briefing
from nao_bridge.isolation import free_url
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

    def for_file(self) -> dict[str, Any]:
        """Return the parameters without empty lists, which a ROS parameter file cannot hold."""
        return {name: value for name, value in self.parameters.items() if value not in ([], ())}


SPREAD_PATIENCE = 300.0  # seconds for a person to start the other machine
BRIEFING = ("task", "examples", "final_action", "on_table")
MARKERS = ("markers", "dictionary")
RECORDING = ("record", "no_record", "record_sound", "record_images")

SIMULATOR = NodeSpec(
    "simulator",
    "nao_bridge.nodes.simulator:SimulatorNode",
    ("url", "table", "seed", "speed", "dictionary", "listen"),
    sim_time=False,
)
BRIDGE = (
    NodeSpec("motion", "nao_bridge.nodes.motion:MotionNode", ("url", "table", "grasp", "reckon")),
    NodeSpec(
        "perception", "nao_bridge.nodes.perception:PerceptionNode", ("url", "table", *MARKERS)
    ),
    NodeSpec("voice", "nao_bridge.nodes.voice:VoiceNode", ("url",)),
)
MANAGER = NodeSpec(
    "manager",
    "dialogue_manager.nodes.manager:ManagerNode",
    ("domain", "parameters", "learn", "seed", "manager", *RECORDING),
)
BASELINES = ("automaton", "factored")  # each is also the option that names its file
# What `--manager` and a study's conditions may name. Each stands in for the manager's row.
MANAGERS = {
    "rules": MANAGER,
    **{
        name: NodeSpec(
            "manager", "nao_bridge.nodes.baseline:BaselineNode", (*MANAGER.options, name)
        )
        for name in BASELINES
    },
    "wizard": MANAGER._replace(target="dialogue_manager.nodes.wizard:WizardNode"),
}
PLAYER = NodeSpec(
    "player",
    "nao_bridge.nodes.any_player:AnyPlayerNode",
    ("bag", "bag_namespace", "domain", "parameters", "rate"),
    sim_time=False,
)
DIALOGUE = (
    NodeSpec("nlu", "dialogue_manager.nodes.nlu:NluNode", ("domain",), sim_time=False),
    MANAGER,
)
TERMINAL = NodeSpec(
    "terminal",
    "nao_bridge.nodes.terminal:TerminalNode",
    ("table", "script", "user", "wav", "show_map", "console", *BRIEFING),
)
CONSOLE = NodeSpec(
    "console",
    "nao_bridge.nodes.console:ConsoleNode",
    (
        *("domain", "manager", "table", "record", "engine", "model", "calibration"),
        *("parameters", "learn", "participant", "order", "position", *BRIEFING),
    ),
    sim_time=False,
)
SIMULATED_USER = NodeSpec(
    "simulated_user",
    "nao_bridge.nodes.simulated_user:SimulatedUserNode",
    ("table", "seed", "goals", "listen"),
)
# It stands in for that one in a domain whose briefing has a final action.
INSTRUCTED_USER = NodeSpec(
    "simulated_user",
    "nao_bridge.nodes.instructed_user:InstructedUserNode",
    ("domain", "final_action", "seed", "listen"),
)
SPEECH = NodeSpec(
    "speech",
    "dialogue_manager.nodes.speech:SpeechNode",
    ("listen", "wav", "domain", "engine", "model", "calibration"),
)
SOUND_FILES = SPEECH._replace(target="dialogue_manager.nodes.speech:SoundFilesNode")
# The nodes that each value of `listen` adds to a run.
HEARING = {
    "robot": (NodeSpec("audio", "nao_bridge.nodes.audio:AudioNode", ("url",)), SPEECH),
    "microphone": (SPEECH,),
    "builtin": (
        NodeSpec(
            "builtin_speech", "nao_bridge.nodes.builtin_speech:BuiltInSpeechNode", ("url", "domain")
        ),
    ),
}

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

    An option that is not None outranks `parameter_file`, which outranks the domain's briefing
    and then `config/nodes.yaml`.
    """
    modes = (specs, *MODES.values(), *HEARING.values(), (CONSOLE,))
    known = {spec.name: spec.options for mode in modes for spec in mode}
    paths = [share() / "config" / "nodes.yaml", *filter(None, [parameter_file])]
    files = [read_parameters(path, known) for path in paths]
    domain = options.get("domain") or files[-1][MANAGER.name].get("domain")
    if domain:  # a file may name it for the manager alone
        files.insert(
            1, {s.name: {"domain": domain} if "domain" in s.options else {} for s in specs}
        )
    if briefing := read_briefing(domain):
        if briefing.get("final_action"):
            specs = tuple(INSTRUCTED_USER if s.name == INSTRUCTED_USER.name else s for s in specs)
        elif "task" in briefing and SIMULATED_USER in specs:
            raise InputError("the simulated user needs a final_action in the domain's briefing")
        options = {**options, "domain": domain}
        told = {
            s.name: {k: v for k, v in briefing.items() if k in s.options and v is not None}
            for s in specs
        }
        files.insert(1, told)
    nodes = [spec.name for spec in specs]
    shared: dict[str, Any] = {
        "run": options.get("run") or f"run-{uuid.uuid4().hex[:12]}",
        "nodes": nodes,
    }
    shared["journal"] = uuid.uuid4().hex
    if options.get("peers"):
        shared["patience"] = SPREAD_PATIENCE
    launches = []
    for spec in specs:
        parameters = {key: value for file in files for key, value in file[spec.name].items()}
        parameters |= {key: options[key] for key in spec.options if options.get(key) is not None}
        sim_time = spec.sim_time and SIMULATOR.name in nodes
        parameters |= shared | {"use_sim_time": sim_time}
        launches.append(Launch(spec.name, spec.target, parameters))
    graph = json.dumps({launch.name: shareable(launch.parameters) for launch in launches})
    for launch in launches:
        if launch.name == MANAGER.name:
            launch.parameters["graph"] = graph
    return launches


def plan_run(url: str | None, options: Mapping[str, Any]) -> list[Launch]:
    """Return this machine's nodes for a run on the robot at `url`, or else on the simulated Nao."""
    specs = MODES["simulated_user" if options.get("user") else "sim"]
    specs = _with_hearing(specs, options) + (CONSOLE,) * bool(options.get("console"))
    manager = MANAGERS[options.get("manager") or "rules"]
    specs = tuple(manager if spec == MANAGER else spec for spec in specs)
    if url:
        # No node needs another to clean up, and motion must not be the last to stop.
        specs = (*(spec for spec in specs if spec not in (SIMULATOR, *BRIDGE)), *BRIDGE)
    options = {**options, "url": url or free_url(), "reckon": bool(url)}
    local = _local([spec.name for spec in specs], options)
    launches = plan(specs, options, options.get("params"))
    linked = {launch.name in local for launch in launches if "url" in launch.parameters}
    if not url and len(linked) > 1:
        raise InputError("the simulator is on loopback, so the nodes that call it must be with it")
    return [launch for launch in launches if launch.name in local]


def names(text: str) -> list[str]:
    """Return the items of a list with commas between them."""
    return [name.strip() for name in text.split(",") if name.strip()]


def _with_hearing(specs: tuple[NodeSpec, ...], options: Mapping[str, Any]) -> tuple[NodeSpec, ...]:
    if not (listen := options.get("listen")):
        return (*specs, SOUND_FILES) if options.get("wav") else specs
    if listen not in HEARING:
        raise InputError(f"there is no source of speech '{listen}'{suggestion(listen, HEARING)}")
    if options.get("wav") or (options.get("user") and listen == "microphone"):
        raise InputError(f"--listen {listen} goes with neither --wav nor a user it cannot hear")
    return (*specs, *HEARING[listen])


def _local(every: list[str], options: Mapping[str, Any]) -> set[str]:
    here, elsewhere, peers = (options.get(key) or [] for key in ("here", "elsewhere", "peers"))
    for name in *here, *elsewhere:
        if name not in every:
            raise InputError(f"this run has no node '{name}'{suggestion(name, every)}")
    if (here or elsewhere) and not (peers and options.get("run")):
        raise InputError("to spread nodes over machines, name the `peers` and the `run` as well")
    if wrong := [peer for peer in peers if not re.fullmatch(r"[\w.-]+", peer)]:
        raise InputError(f"a peer is a host name or an IPv4 address, not '{wrong[0]}'")
    if not (local := set(here or every) - set(elsewhere)):
        raise InputError("no node is left to start on this machine")
    return local
