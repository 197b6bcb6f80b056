"""Joins the bridge to a simulated Nao with no socket and no real time, for repeatable trials."""

import qi

from nao_bridge.robot.link import Link
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.world import LONGEST_STEP


class DirectLink(Link):
    """A link on which the world's time passes only while the bridge waits."""

    def __init__(self, naoqi: Naoqi) -> None:
        super().__init__("the simulated robot")
        self.naoqi = naoqi

    def start(self, name: str, *arguments: object) -> qi.Future:
        service, method = name.split(".")
        promise = qi.Promise()
        try:
            answer = self.naoqi.call(getattr(self.naoqi.services[service], method), *arguments)
        except (AttributeError, KeyError, ValueError) as error:
            promise.setError(str(error))
        else:
            if isinstance(answer, qi.Future):
                return answer
            promise.setValue(answer)
        return promise.future()

    def now(self) -> float:
        return self.naoqi.world.time

    def pause(self, seconds: float) -> None:
        self.naoqi.step(seconds)

    def wait(self, future: qi.Future, seconds: float) -> bool:
        deadline = self.now() + seconds
        while not future.isFinished() and self.now() < deadline:
            self.pause(LONGEST_STEP)
        return bool(future.isFinished())
