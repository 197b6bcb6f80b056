"""A robot's address, and where its login comes from."""

import re

from dialogue_manager.errors import InputError

# The environment is the only way in, so a password is in no argument list, parameter or bag.
USER, PASSWORD = "NAO_USER", "NAO_PASSWORD"
DEFAULT_PORTS = {"tcp": 9559, "tcps": 9503}

_URL = re.compile(r"(tcps?)://([\w.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?/?", re.IGNORECASE | re.ASCII)


def check_url(url: str) -> str:
    """Return an address with its port. A bad one is not repeated, in case it holds a password."""
    if "@" in url:
        raise InputError(f"leave the login out of the robot's address, and set {PASSWORD} instead")
    if not (match := _URL.fullmatch(url.strip())):
        raise InputError("the robot's address must look like tcp://HOST:9559")
    scheme = match[1].lower()
    if not 0 < (port := int(match[3] or DEFAULT_PORTS[scheme])) <= 65535:
        raise InputError("the port in the robot's address must be from 1 to 65535")
    return f"{scheme}://{match[2]}:{port}"


def advice(url: str) -> str:
    """Return what to try when connecting fails."""
    if url.startswith("tcps://"):
        return (
            "NAOqi 2.1 and 2.8 speak no TLS on port 9559, so use tcp://HOST:9559; "
            f"tcps://HOST:9503 needs a login, from {USER} and {PASSWORD}"
        )
    return (
        "NAOqi 2.1 and 2.8 listen at tcp://HOST:9559, and 2.9 at tcps://HOST:9503; "
        "press the robot's chest button once to hear its address"
    )
