"""`nao-dialogue virtual-robot`: the simulated Nao alone, with no ROS."""

import signal
from argparse import ArgumentParser, Namespace
from contextlib import closing

from nao_bridge.table import read_table


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add(
        "--port",
        type=int,
        default=9559,
        metavar="N",
        help="on 127.0.0.1; 0 takes a free one (default: 9559)",
    )
    add("--naoqi", choices=["2.1", "2.8"], default="2.8", help="version to mimic (default: 2.8)")
    add("--table", metavar="FILE", help="a table file (default: config/table.yaml)")
    add("--dictionary", default="4X4_250", metavar="NAME", help="of the markers (default: 4X4_250)")
    add("--seed", type=int, default=0, metavar="N", help="seeds the drift (default: 0)")
    add("--speed", type=float, default=1.0, metavar="X", help="of time, from 0.5 to 100")
    add(
        "--fault",
        action="append",
        default=[],
        metavar="NAME[@SECONDS]",
        help="inject a fault, such as head-touch@20 or fall@45; may be repeated",
    )


def run(arguments: Namespace) -> int:
    """Serve until interrupted."""
    # Blocked before any thread starts, so that only `sigwait` below can take them.
    endings = {signal.SIGINT, signal.SIGTERM}
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, endings)
    try:
        from nao_bridge.sim.faults import schedule
        from nao_bridge.sim.hearing_services import Microphone
        from nao_bridge.sim.naoqi import Naoqi
        from nao_bridge.sim.room import voiceless
        from nao_bridge.sim.server import Server
        from nao_bridge.sim.world import World

        world = World(read_table(arguments.table), arguments.seed)
        naoqi = Naoqi(world, arguments.naoqi, arguments.dictionary)
        schedule(naoqi, ["life", *arguments.fault])  # as on a Nao that was just switched on
        microphone = Microphone(naoqi, voiceless(arguments.seed))
        with closing(Server(naoqi, arguments.port, arguments.speed, microphone.advance)) as server:
            print(f"A simulated Nao listens at {server.url} (Ctrl-C ends it)", flush=True)
            signal.sigwait(endings)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
    return 0
