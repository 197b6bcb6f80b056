# ruff: noqa: N802
"""The NAOqi services through which the robot sees. Method names are NAOqi's."""

import math
from typing import NamedTuple

from nao_bridge.sim.camera import Renderer
from nao_bridge.sim.naomarks import timestamp
from nao_bridge.sim.world import World

CAMERAS = ("CameraTop", "CameraBottom")
SIZES = ((160, 120), (320, 240), (640, 480), (1280, 960))
GREY, RGB, BGR = 0, 11, 13
HANDLES_A_NAME = 6


class _Subscription(NamedTuple):
    camera: int
    resolution: int
    colour_space: int


class ALVideoDevice:
    """The two cameras. A frame is drawn when it is asked for, and handles outlive their client."""

    def __init__(self, world: World, renderer: Renderer) -> None:
        self._world = world
        self._renderer = renderer
        self._subscriptions: dict[str, _Subscription] = {}
        self._active_camera = 0

    def subscribeCamera(
        self, name: str, camera: int, resolution: int, colour_space: int, _fps: int
    ) -> str:
        if camera in (0, 1) and 0 <= resolution < len(SIZES) and colour_space in (GREY, RGB, BGR):
            for handle in (f"{name}_{number}" for number in range(HANDLES_A_NAME)):
                if handle not in self._subscriptions:
                    self._subscriptions[handle] = _Subscription(camera, resolution, colour_space)
                    return handle
        return ""

    def unsubscribe(self, handle: str) -> bool:
        return self._subscriptions.pop(handle, None) is not None

    def getSubscribers(self) -> list[str]:
        return list(self._subscriptions)

    def getHorizontalFOV(self, _camera: int) -> float:
        return self._renderer.field_of_view

    def getActiveCamera(self) -> int:
        return self._active_camera

    def setActiveCamera(self, camera: int) -> bool:
        if camera in (0, 1):
            self._active_camera = camera
        return self._active_camera == camera

    def getImageRemote(self, handle: str) -> list[object] | None:
        if handle not in self._subscriptions:
            return None
        camera, resolution, colour_space = self._subscriptions[handle]
        width, height = SIZES[resolution]
        image = self._renderer.render(CAMERAS[camera], width, height, grey=colour_space == GREY)
        # Python's qi cannot send a binary in an untyped value; Latin-1 text survives the trip.
        pixels = (image[..., ::-1] if colour_space == BGR else image).tobytes().decode("latin-1")
        side = self._renderer.field_of_view / 2
        top = math.atan(math.tan(side) * height / width)
        header = [width, height, image.size // (width * height), colour_space]
        return [*header, *timestamp(self._world.time), pixels, camera, side, -top, -side, top]


class ALLandMarkDetection:
    """The Naomark detector, which runs while it has a subscriber."""

    def __init__(self) -> None:
        self._subscribers: dict[str, tuple[int, float]] = {}

    def subscribe(self, name: str, period_ms: int = 30, precision: float = 0.0) -> None:
        self._subscribers[name] = period_ms, precision

    def unsubscribe(self, name: str) -> None:
        del self._subscribers[name]

    def getSubscribersInfo(self) -> list[list[object]]:
        return [[name, *wishes] for name, wishes in self._subscribers.items()]
