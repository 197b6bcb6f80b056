# ruff: noqa: N802
"""The NAOqi services that move the robot or make it speak. Method names are NAOqi's.

A call that blocks on a robot returns a `Later` here, which the server turns into a future.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from nao_bridge.geometry import Pose
from nao_bridge.robot.joints import LEGS, LIMITS
from nao_bridge.sim import kinematics
from nao_bridge.sim.motors import POSTURES
from nao_bridge.sim.task import Task
from nao_bridge.sim.world import POSTURE_SPEED, World

CANCELLED = object()
HAND_SPEED = 0.15


class Later(NamedTuple):
    """The answer to a call: `result` of whether the task was completed, once it has ended."""

    task: Task
    result: Callable[[bool], object] = lambda _: None


def _within(world: World, name: str, value: float, low: float, high: float) -> float:
    """Refuse and note a value that a real robot would take, to its harm."""
    if not (math.isfinite(value) and low <= value <= high):
        world.abuses.append(f"{name} is {value}, not a finite number from {low} to {high}")
        raise ValueError(world.abuses[-1])
    return float(value)


def _joints(names: str | list[str]) -> list[str]:
    if names == "Body":
        return list(LIMITS)
    joints = [names] if isinstance(names, str) else names
    if unknown := set(joints) - set(LIMITS):
        raise ValueError(f"the simulated robot has no joint called {min(unknown)}")
    return joints


class ALMotion:
    """Walking, joints and frames."""

    def __init__(self, world: World, *, returns_success: bool) -> None:
        self._world = world
        self._success: Callable[[bool], bool | None] = bool if returns_success else lambda _: None
        self.switches: dict[tuple[str, str], bool] = {}

    def wakeUp(self) -> bool | None:
        self._world.motors.stiff = True
        self._world.motors.limp.clear()
        return self._success(True)

    def robotIsWakeUp(self) -> bool:
        return self._world.motors.stiff

    def rest(self) -> Later:
        return Later(self._world.rest())

    def setBreathEnabled(self, chain: str, enabled: bool) -> None:
        self.switches["breath", chain] = enabled

    def setIdlePostureEnabled(self, chain: str, enabled: bool) -> None:
        self.switches["idle posture", chain] = enabled

    def setMoveArmsEnabled(self, left: bool, right: bool) -> None:
        self.switches["swing", "LArm"], self.switches["swing", "RArm"] = left, right

    def setExternalCollisionProtectionEnabled(self, part: str, enabled: bool) -> None:
        self.switches["collision protection", part] = enabled

    def setStiffnesses(self, names: str | list[str], stiffness: float) -> None:
        limp, joints = self._world.motors.limp, set(_joints(names))
        self._world.motors.limp = limp - joints if stiffness else limp | joints

    def moveInit(self) -> Later:
        legs = {joint: POSTURES["StandInit"][joint] for joint in LEGS}
        return Later(self._world.motors.glide(legs, POSTURE_SPEED))

    def moveTo(
        self, x: float, y: float, theta: float, gait: Iterable[tuple[str, float]] = ()
    ) -> Later:
        move = Pose(
            _within(self._world, "x", x, -math.inf, math.inf),
            _within(self._world, "y", y, -math.inf, math.inf),
            _within(self._world, "theta", theta, -3.1415, 3.1415),
        )
        return Later(self._world.walk(move, dict(gait)), self._success)

    def stopMove(self) -> Later:
        return Later(self._world.gait.stop(self._world.time), lambda _: self._success(True))

    def moveIsActive(self) -> bool:
        return self._world.gait.walking

    def getRobotPosition(self, _use_sensors: bool) -> list[float]:
        return list(self._world.gait.odometry)

    def getTransform(self, name: str, frame: int, _use_sensors: bool) -> list[float]:
        world = self._world
        if frame == 0:
            transform = kinematics.on_torso(name, world.motors.angles)
        else:
            transform = world.frame(name, {1: world.gait.odometry, 2: Pose(0, 0, 0)}[frame])
        return [float(entry) for entry in transform.flat]

    def getPosition(self, name: str, frame: int, use_sensors: bool) -> list[float]:
        matrix = np.reshape(self.getTransform(name, frame, use_sensors), (4, 4))
        return kinematics.position_6d(matrix)

    def getBodyNames(self, name: str) -> list[str]:
        return _joints(name)

    def getAngles(self, names: str | list[str], _use_sensors: bool) -> list[float]:
        return [self._world.motors.angles[joint] for joint in _joints(names)]

    def angleInterpolationWithSpeed(
        self, names: str | list[str], angles: float | list[float], fraction: float
    ) -> Later:
        targets = angles if isinstance(angles, list) else [angles]
        by_joint = {
            name: _within(self._world, name, angle, *LIMITS[name])
            for name, angle in zip(_joints(names), targets, strict=True)
        }
        return Later(self._world.motors.glide(by_joint, fraction))

    def openHand(self, hand: str) -> Later:
        return self.angleInterpolationWithSpeed(hand, 1.0, HAND_SPEED)

    def closeHand(self, hand: str) -> Later:
        return self.angleInterpolationWithSpeed(hand, 0.0, HAND_SPEED)

    def killTasksUsingResources(self, names: list[str]) -> None:
        self._world.motors.kill(_joints(names))


class ALRobotPosture:
    """Whole-body postures."""

    def __init__(self, world: World, crouch_family: str) -> None:
        self._crouch_family = crouch_family
        self._world = world

    def goToPosture(self, name: str, speed: float) -> Later:
        # As on a robot (known issue 41196), it claims success even when it was stopped.
        return Later(self._world.take_posture(name, speed), lambda _: name in POSTURES)

    def getPosture(self) -> str:
        return "LyingBelly" if self._world.fallen else self._world.motors.posture

    def getPostureFamily(self) -> str:
        posture = self.getPosture()
        return {"LyingBelly": posture, "Crouch": self._crouch_family}.get(posture, "Standing")

    def stopMove(self) -> None:
        self._world.motors.kill(LEGS)


class ALAutonomousLife:
    """Turns the head while it is on. Switching them off crouches it and cuts its motors."""

    def __init__(self, world: World) -> None:
        self._world = world

    def getState(self) -> str:
        return self._world.life

    def setState(self, state: str) -> Later | None:
        if state not in {"disabled", "solitary", "interactive", "safeguard"}:
            raise ValueError(f"there is no state called '{state}'")
        before, self._world.life = self._world.life, state
        return Later(self._world.rest()) if state == "disabled" != before else None


class ALBasicAwareness21:
    """Head tracking, as NAOqi 2.1 names its switch."""

    def __init__(self) -> None:
        self.enabled = True

    def stopAwareness(self) -> None:
        self.enabled = False


class ALBasicAwareness28(ALBasicAwareness21):
    """Head tracking, with the newer switch."""

    def setEnabled(self, enabled: bool) -> None:
        self.enabled = enabled


class ALTextToSpeech:
    """The voice. As on a robot, an interrupted `say` ends as a cancelled future."""

    def __init__(self, world: World) -> None:
        self._world = world

    def say(self, text: str, _language: str = "English") -> Later:
        return Later(self._world.say(text), lambda completed: None if completed else CANCELLED)

    def getLanguage(self) -> str:
        return "English"

    def stopAll(self) -> None:
        self._world.hush()


class ALSystem:
    """Facts about the robot."""

    def __init__(self, version: str) -> None:
        self._version = version

    def systemVersion(self) -> str:
        return self._version
