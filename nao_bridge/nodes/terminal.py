"""The terminal node: says typed or scripted lines, shows the run, and ends it."""

import io
import os
import sys
from pathlib import Path
from threading import Thread
from typing import Literal

from dialogue_manager.errors import DialogueError
from dialogue_manager.messages import Action
from dialogue_manager.settings import Settings
from nao_bridge.briefing import NO_TASK
from nao_bridge.graph import CONSOLE
from nao_bridge.nodes.table_user import TableUserNode
from nao_bridge.table import WorldState, read_table
from nao_bridge.terminal.lines import LineQueue, bounded_lines, parse_line, read_script
from nao_bridge.terminal.transcript import TABLE_TASK, RunResult, Transcript
from nao_bridge.topics import USER, UserReport


class TerminalSettings(Settings, frozen=True):
    """Without `script`, `user` or `wav`, lines come from standard input."""

    table: str | None = None
    script: str | None = None
    user: Literal["simulated"] | None = None
    wav: tuple[str, ...] = ()
    show_map: bool = True
    greet: bool = True
    console: bool = False
    interrupting_words: tuple[str, ...] = ("stop",)
    examples: tuple[str, ...] = ()
    task: str | None = None
    final_action: str | None = None
    on_table: bool = True


class TerminalNode(TableUserNode[TerminalSettings]):
    """Ends the run once the user has no more to say and the robot is idle."""

    settings_type = TerminalSettings

    def prepare(self) -> None:
        settings = self.settings
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        self._transcript = Transcript(
            read_table(settings.table),
            self._print,
            show_map=settings.show_map and settings.on_table,
            final_action=settings.final_action,
        )
        self._typed = settings.script is None and settings.user is None and not settings.wav
        self._lines = LineQueue(settings.interrupting_words if self._typed else ())
        self._user_finished = settings.script is not None
        self.follow_observations(self._transcript.note_observation)
        self.subscribe(USER, UserReport, self._take_report, report=True)
        self._said = 0
        for self._said, self._transcript.result in self.journal.read(tuple[int, RunResult]):  # noqa: B020
            self._print("(The terminal was restarted. Lines that were typed ahead are lost.)")
        if settings.script is not None:
            for nbest in read_script(Path(settings.script))[self._said :]:
                self._lines.add(nbest)
        elif self._typed:
            Thread(target=self._read_input, daemon=True).start()

    def start(self) -> None:
        self.result = self._transcript.result
        self.cleanup.callback(lambda: self._print(self._summary()))
        self._print("Nao is ready.")
        if self._typed and self.settings.greet:
            task = self.settings.task or (TABLE_TASK if self.settings.on_table else NO_TASK)
            self._transcript.greet(task, self.settings.examples)

    def _summary(self) -> str:
        result = self._transcript.result
        has_end = self.settings.on_table or self.settings.final_action
        return str(result) if has_end else f"{result.turns()}."

    def on_action(self, action: Action) -> None:
        self._transcript.note_action(action)
        if action.source == CONSOLE.name and (cancelled := self._lines.cancel()):
            self._said += cancelled
            self._print(f"      (the stop button cancelled the waiting lines: {cancelled})")
        self.journal.replace((self._said, self._transcript.result))

    def on_idle(self) -> None:
        super().on_idle()
        self._transcript.note_idle()

    def on_world(self, world: WorldState) -> None:
        self._transcript.note_world(world)
        self._speak()

    def on_turn(self, world: WorldState) -> None:  # noqa: ARG002
        if self._user_finished and not self._lines:
            self.stop()
        self._speak(idle=True)

    def _speak(self, *, idle: bool = False) -> None:
        if nbest := self._lines.take(idle=idle, moving=self._transcript.moving):
            self._said += 1
            self.journal.replace((self._said, self._transcript.result))
            self.say(nbest)

    def _take_report(self, report: UserReport) -> None:
        if self.settings.user:
            self._transcript.goal = report.goal
            self._user_finished = report.finished

    def _read_input(self) -> None:
        had_lines = False
        try:
            # multiprocessing closes sys.stdin in a child, though not its descriptor.
            with open(0, encoding="utf-8-sig", errors="replace", closefd=False) as stream:
                for line in bounded_lines(stream):
                    had_lines = True
                    self._take_line(line)
        except (OSError, DialogueError) as error:
            self.raise_soon(DialogueError(f"standard input: {error}"))
        else:
            # With no input at all, as from /dev/null, the user is at the console.
            self._user_finished = had_lines or os.isatty(0) or not self.settings.console

    def _take_line(self, line: str) -> None:
        try:
            nbest = parse_line(line)
        except DialogueError as error:
            self.complain(f"ignored a line: {error}")
            return
        # Lines that were there before the first was said are a batch, and keep their order.
        at_work = self._transcript.result.user_turns > 0 and not self.idle
        if nbest and (cancelled := self._lines.add(nbest, robot_at_work=at_work)):
            self.call_soon(self._print, f"      (waiting lines cancelled: {cancelled})")
        if nbest and self._transcript.moving and os.isatty(0) and not self._lines.interrupts(nbest):
            self.call_soon(self._print, '      (waits for the movement to end; "stop" ends it)')
        self.call_soon(self._speak)

    def _print(self, text: str) -> None:
        try:
            print(f"{text}\n", end="", flush=True)  # one write, as other nodes print too
        except OSError:
            # Nobody reads any more: the pipe or the terminal has closed.
            sys.stdout = io.StringIO()
            self.stop()
