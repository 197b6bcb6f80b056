"""Where the console listens, and the token that lets a browser in."""

import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from dialogue_manager.errors import InputError

LOOPBACK = "127.0.0.1"


class Door:
    """A listening socket and a new token.

    The command opens one before it forks the nodes, and the console node finds it in `inherited`.
    So the token is in no parameter, argument or environment, and outlasts a restart of the node.
    """

    inherited: ClassVar["Door | None"] = None

    def __init__(self, host: str = LOOPBACK, port: int = 0) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self.socket = socket.create_server((host or LOOPBACK, port), family=family)
        except (OSError, OverflowError, TypeError) as error:
            cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
            raise InputError(f"the console cannot listen on {host}, port {port}: {cause}") from None
        self.socket.setblocking(False)
        self._token = secrets.token_urlsafe(24)

    @property
    def address(self) -> str:
        """The page's address, token included."""
        host, port = self.socket.getsockname()[:2]
        if host in ("0.0.0.0", "::"):
            host = socket.gethostname()
        return f"http://{f'[{host}]' if ':' in host else host}:{port}/?token={self._token}"

    def admits(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(), self._token.encode())

    @contextmanager
    def handed_down(self) -> Iterator["Door"]:
        """Leave this door to the processes that are forked meanwhile, and then close it."""
        Door.inherited = self
        try:
            yield self
        finally:
            Door.inherited = None
            self.socket.close()
