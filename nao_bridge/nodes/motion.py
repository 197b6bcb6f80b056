"""Walks and grasps on `Do(...)`, as far as that is safe, and publishes the robot's body."""

import time
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from threading import Event, Lock
from typing import Annotated

from msgspec import Meta

from dialogue_manager.messages import STATE, Action, Observation
from dialogue_manager.nodes.dialogue import ActionNode
from dialogue_manager.roll import PRESENT, Present, RollCall
from dialogue_manager.settings import Settings
from nao_bridge.nodes.body_topics import BodyTopics
from nao_bridge.nodes.health import Health, publish_health
from nao_bridge.robot.actions import Outcome
from nao_bridge.robot.body import Body
from nao_bridge.robot.fence import Bearing
from nao_bridge.robot.hazards import LOW_PERCENT
from nao_bridge.robot.link import CancelledError, RobotError
from nao_bridge.robot.lookout import BEARING, LOOK, SEEN, Lookout, Seen
from nao_bridge.robot.permit import Permit
from nao_bridge.robot.pilot import Memo, Pilot
from nao_bridge.robot.poses import read_poses
from nao_bridge.robot.qi_link import QiLink
from nao_bridge.robot.reckoning import Reckoning
from nao_bridge.robot.workers import Jobs, Poller
from nao_bridge.table import WorldState, read_table
from nao_bridge.topics import WORLD

POLL_SECONDS = 0.1
TOUCH_POLL_SECONDS = 0.02  # for a robot that gives no events


class MotionSettings(Settings, frozen=True):
    """With `reckon`, the node publishes the table as it believes it to be, on `sim/world`."""

    url: str
    table: str | None = None
    grasp: str | None = None
    avoid_obstacles: bool = True
    reckon: bool = False
    stop_confidence: Annotated[float, Meta(gt=0, le=1)] = 0.2


class MotionNode(ActionNode[MotionSettings]):
    """Reports `motion`, and with its end `outcome` and `carried`. The newest action wins."""

    settings_type = MotionSettings

    def prepare(self) -> None:
        settings = self.settings
        self._table = read_table(settings.table)
        self._poses = read_poses(settings.grasp)
        self._reckoning = Reckoning(self._table)
        self._lookout = Lookout(self.publisher(LOOK))
        self._roll = RollCall(settings.run, set(settings.nodes) - {self.name}, self.send_roll)
        self._body_topics = BodyTopics(self)
        self._told: object = None
        self._noting = Lock()
        self.subscribe(SEEN, Seen, self._lookout.take, report=True)
        self.subscribe(BEARING, Bearing, self._take_bearing, report=True)
        self.subscribe(STATE, Observation, self._heed_stop)
        self.subscribe(PRESENT, Present, self._roll.take)
        if settings.reckon:
            self._send_world = self.publisher(WORLD, depth=1)

    def connect(self) -> None:
        link = self.cleanup.enter_context(closing(QiLink(self.settings.url)))
        body = Body(link, self._table, self._poses)
        pilot = self._pilot = Pilot(
            body, self._lookout.look, self.complain, avoid_obstacles=self.settings.avoid_obstacles
        )
        self.cleanup.callback(pilot.close)
        pilot.actions.report = lambda progress: self.observe({"progress": progress})
        memo = None
        for memo, self._reckoning.state in self.journal.read(tuple[Memo, WorldState]):  # noqa: B007, B020
            pilot.actions.grasp.carried = self._reckoning.state.held
        if self.rejoined and not memo and link.call("ALMotion.robotIsWakeUp"):
            raise RobotError("the node was restarted, and cannot tell where the robot is")
        body.fence.on_change = self._note_down
        try:
            pilot.begin(self.ending, memo)
        except CancelledError:
            if not self.ending.is_set():
                raise RobotError("the robot was touched, or in trouble, as it stood up") from None
        self._jobs = self.cleanup.enter_context(closing(Jobs(self.call_soon, self._report)))

    def start(self) -> None:
        self._poller = Poller(self._watch, POLL_SECONDS, self.call_soon, self.complain)
        self.cleanup.callback(self._poller.close)
        self.cleanup.callback(self._jobs.cancel_all)
        publish_health(self, self.settings.url, self._health)
        if self.settings.reckon:
            self.create_timer(POLL_SECONDS, lambda: self._send_world(self._reckon()))
        self._observe_rest("Interrupted" if self.rejoined else None)

    def handles(self, action: Action) -> bool:
        name = action.action or ""
        return bool(name) and (name.lower().startswith("do(") or not action.wording)

    def perform(self, action: Action) -> None:
        name = self._pilot.actions.resolve(action.action or "")
        self._jobs.cancel_all()
        if not self._jobs:
            self.observe({"motion": "true"})
        self._jobs.add(partial(self._carry_out, name, action.expires))

    def is_busy(self) -> bool:
        return bool(self._jobs)

    def on_return(self, node: str) -> None:
        if node == "manager" and not self._jobs:
            self._observe_rest(None)

    def _heed_stop(self, observation: Observation) -> None:
        """Halt on "stop" whatever the manager makes of it, since that may have been learned."""
        acts = observation.variables.get("a_u", {})
        chances = {acts: 1.0} if isinstance(acts, str) else acts
        stop = sum(chance for act, chance in chances.items() if act.strip().lower() == "stop")
        if stop >= self.settings.stop_confidence and observation.run in (None, self.settings.run):
            self._jobs.cancel_all()

    def _take_bearing(self, bearing: Bearing) -> None:
        self._pilot.body.fence.see(bearing)

    def _carry_out(self, name: str, expires: float, cancel: Event) -> Outcome:
        permit = Permit(self._roll.call, cancel, lambda: time.time() - expires)
        return self._pilot.perform(name, cancel, permit)

    def _report(self, ended: Future[Outcome]) -> None:
        outcome = ended.result()
        self._reckon()
        self._note_down()
        if not self._jobs:
            self._announce_hazard()
            self._observe_rest(outcome)

    def _observe_rest(self, outcome: Outcome | None) -> None:
        variables = {"motion": "false", "carried": f"[{self._pilot.actions.carried or ''}]"}
        self.observe({**variables, "outcome": outcome} if outcome else {**variables})

    def _announce_hazard(self) -> bool:
        hazard, told = self._pilot.hazard, self._told
        self._told = hazard
        if hazard and hazard != told:
            self.complain(
                f"{hazard[1]}; it needs a person. Put it back at the start, and begin a new run"
            )
        return hazard != told

    def _raise_alarm(self) -> None:
        if not self._jobs and self._announce_hazard() and self._pilot.hazard:
            self._observe_rest(self._pilot.hazard[0])

    def _watch(self) -> None:
        pilot = self._pilot
        try:
            pilot.watch()
        finally:
            if pilot.hazard != self._told:
                self.call_soon(self._raise_alarm)
        self._body_topics.publish(pilot.body)
        if pilot.sentry.polling:
            for _ in range(round(POLL_SECONDS / TOUCH_POLL_SECONDS)):
                pilot.body.link.pause(TOUCH_POLL_SECONDS)
                pilot.sentry.poll()
            self._poller.hurry()

    def _reckon(self) -> WorldState:
        pilot = self._pilot
        return self._reckoning.update(
            self.now(), pilot.body.fence.pose, pilot.actions.carried, moving=bool(self._jobs)
        )

    def _note_down(self) -> None:
        with self._noting:
            self.journal.replace((self._pilot.memo, self._reckoning.state))

    def _health(self) -> list[Health]:
        pilot = self._pilot
        battery, link = pilot.sentry.battery, pilot.body.link
        readings = {
            "battery (%)": battery,
            "hottest motor (C)": pilot.sentry.celsius,
            "edge margin (m)": round(pilot.body.fence.margin, 3),
        }
        if pilot.hazard:
            robot = Health("robot", "ERROR", f"needs a person: {pilot.hazard[1]}", readings)
        elif battery is not None and battery <= LOW_PERCENT:
            robot = Health("robot", "WARN", "the battery is low", readings)
        else:
            robot = Health("robot", "OK", "in order", readings)
        counts = {"reconnections": link.epoch}
        if pilot.ready and link.connected:
            return [Health("link", "OK", "connected", counts), robot]
        return [Health("link", "ERROR", "down; trying to connect again", counts)]
