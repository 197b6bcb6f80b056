"""Keeps a run to this machine, and apart from other runs on it."""

import socket
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from dialogue_manager.errors import InputError, LimitError
from dialogue_manager.resources import share

MAX_DOMAIN_ID = 232
# Localhost discovery finds 32 processes in a domain, and a run has up to eight.
MAX_RUNS = 4


def ros_environment(environment: Mapping[str, str], peers: Sequence[str] = ()) -> dict[str, str]:
    """Return the variables that a run's processes need. Only `peers` opens it to other machines."""
    profile = str(share() / "config" / "fastdds.xml")
    defaults = {
        "RCUTILS_CONSOLE_OUTPUT_FORMAT": "[{severity}] {name}: {message}",
        "OPENBLAS_NUM_THREADS": "1",
    }
    if environment.get("ROS_DISTRO") == "humble":
        discovery = {"ROS_LOCALHOST_ONLY": "0" if peers else "1"}  # it knows no static peers
    else:
        discovery = {
            "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
            "ROS_STATIC_PEERS": ";".join(peers),
        }
    profile_names = ("FASTDDS_DEFAULT_PROFILES_FILE", "FASTRTPS_DEFAULT_PROFILES_FILE")
    if not any(name in environment for name in profile_names):
        old_name = environment.get("ROS_DISTRO") in ("humble", "iron", "jazzy")
        defaults[profile_names[old_name]] = profile
    # Sourcing ROS sets the discovery range to SUBNET, so a value there shows no wish for it.
    return {name: value for name, value in defaults.items() if name not in environment} | discovery


def ros_arguments(namespace: str) -> list[str]:
    """Return the arguments that put a node and its clock in a namespace."""
    remaps = ["-r", f"__ns:={namespace}", "-r", "/clock:=clock"]
    return ["--ros-args", *remaps, "--disable-external-lib-logs"]


@contextmanager
def claim_namespace(environment: Mapping[str, str]) -> Iterator[str]:
    """Hold `/` if no other run in this ROS domain does, or else the first free of `/sim2`, ..."""
    domain = environment.get("ROS_DOMAIN_ID") or "0"
    if not (domain.isdecimal() and int(domain) <= MAX_DOMAIN_ID):
        raise InputError(f"ROS_DOMAIN_ID is '{domain}'; it must be from 0 to {MAX_DOMAIN_ID}")
    with socket.socket(socket.AF_UNIX) as lock:
        for slot in range(1, MAX_RUNS + 1):
            # An abstract socket is a lock that leaves no file and ends with its last holder.
            with suppress(OSError):
                lock.bind(f"\0nao_dialogue/{int(domain)}/{slot}")
                break
        else:
            raise LimitError(f"{MAX_RUNS} runs share ROS_DOMAIN_ID {domain}; choose another")
        yield "/" if slot == 1 else f"/sim{slot}"


def free_url() -> str:
    """Return a libqi address on loopback whose port is free."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"
