"""Serves the page and its socket, on a thread of its own."""

import asyncio
import logging
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any

import msgspec
from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler, StaticFileHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from dialogue_manager.errors import DialogueError, InputError, LimitError
from nao_bridge.console.door import Door
from nao_bridge.console.feed import Cursor, Feed
from nao_bridge.console.requests import Request, Stop, read_request
from nao_bridge.console.shelf import Shelf

STATIC = Path(__file__).parent / "static"
MAX_TABS = 16
MAX_MESSAGE_BYTES = 65_536
MAX_MESSAGES_A_SECOND = 50
MAX_SPOKEN_CHARACTERS = 1000
PROGRAM_SECONDS = 120.0
MICROPHONE_LEASE = 2.0
RECEIPT = "next"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

Refuse = Callable[[object], object]


@dataclass
class Site:
    """What the server serves. `on_request` and `on_sound` run on its thread, and must not block."""

    door: Door
    feed: Feed
    shelf: Shelf
    on_request: Callable[[Request, Refuse], object]
    on_sound: Callable[[bytes], object]
    tabs: "set[_Socket]" = field(default_factory=set)
    microphone: "tuple[_Socket | None, float]" = (None, 0.0)
    programs: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))


class _Guarded(RequestHandler):
    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        own = f"http://{self.request.host}"
        if self.request.headers.get("Origin", own) != own:
            raise HTTPError(403, "The console answers only its own page.")
        if not self.site.door.admits(self.get_query_argument("token", "")):
            raise HTTPError(403, "Open the address that nao-dialogue printed, with its token.")

    def write_error(self, status_code: int, **details: Any) -> None:  # noqa: ANN401
        error = details.get("exc_info", [None, None])[1]
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(getattr(error, "log_message", None) or f"Error {status_code}")

    def log_exception(self, kind: Any, error: Any, trace: Any) -> None:  # noqa: ANN401
        # Tornado's own line would hold the address, and so the token.
        if not isinstance(error, HTTPError):
            logging.getLogger(__name__).error("console:", exc_info=(kind, error, trace))

    async def relay(self, kind: str, *command: str, given: bytes = b"") -> None:
        """Answer with a program's output. In a process of its own, it cannot slow the node."""
        pipe = asyncio.subprocess.PIPE
        async with self.site.programs:
            child = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, stderr=pipe
            )
            try:
                output, errors = await asyncio.wait_for(child.communicate(given), PROGRAM_SECONDS)
            except asyncio.TimeoutError:
                raise HTTPError(504, f"This took over {PROGRAM_SECONDS:g} s.") from None
            finally:
                with suppress(ProcessLookupError):
                    child.kill()
        if child.returncode:
            self.set_status(422)
            kind, output = "text/plain; charset=utf-8", errors.strip().rpartition(b"\n")[2]
        self.set_header("Content-Type", kind)
        self.write(output)


class _Page(_Guarded):
    def get(self) -> None:
        self.write((STATIC / "index.html").read_bytes())


class _Files(StaticFileHandler):
    """The page's code, which is the same for everyone and so needs no token."""

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)


class _Recordings(_Guarded):
    def get(self) -> None:
        self.write({"recordings": self.site.shelf.names()})


class _Review(_Guarded):
    async def get(self) -> None:
        shelf, name = self.site.shelf, self.get_query_argument("name")
        if name not in shelf.names():
            raise HTTPError(404, "There is no such recording.")
        is_running = self.get_query_argument("against", "") == "running"
        domain = filter(None, (shelf.domain, shelf.parameters)) if is_running else ()
        program = (sys.executable, "-m", "nao_bridge.console.review")
        await self.relay("application/json", *program, str(shelf.folder / name), *domain)


class _Voice(_Guarded):
    async def get(self) -> None:
        # eSpeak reads what stands in double square brackets as phonemes.
        text = self.get_query_argument("text")[:MAX_SPOKEN_CHARACTERS].replace("[", " ")
        try:
            voice = ("espeak-ng", "--stdin", "--stdout", "-v", "en-us", "-s", "160", "-p", "70")
            await self.relay("audio/wav", *voice, given=text.encode())
        except FileNotFoundError:
            raise HTTPError(404, "This browser has no offline voice: install espeak-ng.") from None


class _Socket(_Guarded, WebSocketHandler):
    """One tab. It gets its next batch only after its receipt, so nothing piles up for it."""

    def open(self, *_: str, **__: str) -> None:
        self._cursor, self._is_ready = Cursor(), True
        self._arrivals: deque[float] = deque(maxlen=MAX_MESSAGES_A_SECOND)
        self._loop = asyncio.get_running_loop()
        if len(self.site.tabs) >= MAX_TABS:
            self.close(1013, f"The console serves at most {MAX_TABS} tabs.")
            return
        self.set_nodelay(True)
        self.site.tabs.add(self)
        self.push()

    def on_close(self) -> None:
        self.site.tabs.discard(self)

    def on_message(self, message: str | bytes) -> None:
        try:
            if self not in self.site.tabs:
                return
            if message == RECEIPT:
                self._is_ready = True
                self.push()
            elif isinstance(message, bytes):
                self._hear(message)
            else:
                request = read_request(message)
                if not isinstance(request, Stop):
                    self._count()
                self.site.on_request(request, self._refuse_soon)
        except DialogueError as error:
            self._refuse(error)

    def push(self) -> None:
        if self._is_ready and (batch := self.site.feed.read(self._cursor)):
            self._is_ready = False
            self._send(batch.text)
            if batch.frame:
                self._send(batch.frame, binary=True)

    def _hear(self, sound: bytes) -> None:
        self._count()
        owner, until = self.site.microphone
        if owner is not self and owner in self.site.tabs and time.monotonic() < until:
            raise InputError("another tab has the microphone")
        if not sound or len(sound) % 2:
            raise InputError("sound must be 16-bit samples")
        self.site.microphone = (self, time.monotonic() + MICROPHONE_LEASE)
        self.site.on_sound(sound)

    def _count(self) -> None:
        now = time.monotonic()
        if len(self._arrivals) == MAX_MESSAGES_A_SECOND and now - self._arrivals[0] < 1:
            raise LimitError(f"a tab may send {MAX_MESSAGES_A_SECOND} messages a second")
        self._arrivals.append(now)

    def _refuse_soon(self, problem: object) -> None:
        self._loop.call_soon_threadsafe(self._refuse, problem)

    def _refuse(self, problem: object) -> None:
        self._send(msgspec.json.encode({"refused": str(problem)}))

    def _send(self, message: bytes, *, binary: bool = False) -> None:
        with suppress(WebSocketClosedError):
            sent = self.write_message(message, binary)
            # A tab that closes meanwhile is no news.
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())


class Server:
    """Serves a site until it is closed."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._closing = asyncio.Event()
        self._started: Future[asyncio.AbstractEventLoop] = Future()
        self._thread = Thread(target=asyncio.run, args=[self._serve()], daemon=True)
        # Tornado warns of each refused or malformed request, some with their address.
        logging.getLogger("tornado.general").setLevel(logging.ERROR)
        self._thread.start()
        self._loop = self._started.result(timeout=10)
        site.feed.on_change = partial(self._loop.call_soon_threadsafe, self._push)

    def close(self) -> None:
        self._site.feed.on_change = lambda: None
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(2)

    def _push(self) -> None:
        for tab in list(self._site.tabs):
            tab.push()

    async def _serve(self) -> None:
        application = Application(
            [
                ("/", _Page),
                ("/socket", _Socket),
                ("/recordings", _Recordings),
                ("/review", _Review),
                ("/voice", _Voice),
                ("/static/(.*)", _Files, {"path": STATIC}),
            ],
            site=self._site,
            log_function=lambda _: None,
            websocket_ping_interval=20,
            websocket_max_message_size=MAX_MESSAGE_BYTES,
        )
        server = HTTPServer(application, max_body_size=0x400, idle_connection_timeout=60)
        server.add_socket(self._site.door.socket.dup())
        self._started.set_result(asyncio.get_running_loop())
        await self._closing.wait()
        server.stop()
        for tab in list(self._site.tabs):
            tab.close()
