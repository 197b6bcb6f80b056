"""Frames from the robot's bottom camera."""

from typing import NamedTuple

import numpy as np

from nao_bridge.robot.link import Link, RobotError
from nao_bridge.vision.sighting import Pixels

BOTTOM = 1
QVGA, VGA = 1, 2
GREY, RGB = 0, 11
FRAMES_A_SECOND = 10


class Frame(NamedTuple):
    """An image, and when it was taken by the robot's clock."""

    pixels: Pixels
    stamp: tuple[int, int]


class Camera:
    """One subscription to the bottom camera, made when the first frame is asked for."""

    def __init__(self, link: Link, name: str, resolution: int, colour_space: int) -> None:
        self._link = link
        self._name = name
        self._format = resolution, colour_space
        self._handle = ""
        self._epoch = link.epoch

    def frame(self) -> Frame:
        if self._epoch != self._link.epoch:
            self._handle, self._epoch = "", self._link.epoch
        image = self._handle and self._link.call("ALVideoDevice.getImageRemote", self._handle)
        if not image:
            self._subscribe()
            image = self._link.call("ALVideoDevice.getImageRemote", self._handle)
        if not image:
            raise RobotError("the camera gives no images")
        width, height, layers, _, seconds, microseconds, data = image[:7]
        # A server written in Python can send a binary only as Latin-1 text.
        pixels = np.frombuffer(data.encode("latin-1") if isinstance(data, str) else data, np.uint8)
        if pixels.size != width * height * layers:
            raise RobotError(f"a {width}x{height}x{layers} image came with {pixels.size} bytes")
        return Frame(pixels.reshape(height, width, layers), (seconds, microseconds))

    def close(self) -> None:
        if self._handle:
            self._link.attempt("ALVideoDevice.unsubscribe", self._handle)
            self._handle = ""

    def _subscribe(self) -> None:
        # Handles outlive a client that crashed, and a name may have only six.
        for handle in self._link.call("ALVideoDevice.getSubscribers"):
            if handle.startswith(self._name):
                self._link.call("ALVideoDevice.unsubscribe", handle)
        self._handle = self._link.call(
            "ALVideoDevice.subscribeCamera", self._name, BOTTOM, *self._format, FRAMES_A_SECOND
        )
        if not self._handle:
            raise RobotError("the robot refused access to its bottom camera")
