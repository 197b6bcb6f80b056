"""Looks for the table's markers, and says where they are in the odometry frame."""

import math
from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

import numpy as np

from nao_bridge.geometry import Point, Pose, to_frame
from nao_bridge.robot.camera import BOTTOM, GREY, VGA, Camera
from nao_bridge.robot.fence import Bearing
from nao_bridge.robot.link import CALL_SECONDS, Link, RobotError
from nao_bridge.robot.senses import odometry, transform
from nao_bridge.table import LANDMARK, Table
from nao_bridge.topics import Outlook
from nao_bridge.vision import aruco
from nao_bridge.vision.outlook import outlook
from nao_bridge.vision.sighting import Array, Place, focal_length, locate

Markers = Literal["aruco", "naomark"]

STILLNESS = 0.01  # the most that the camera's transform may change while a frame is taken
NAOMARK_PERIOD_MS = 100
FRAME_POLL_SECONDS = 0.01


class View(NamedTuple):
    """What is in sight, by name. The gait sways the camera, so trust places only if `steady`."""

    places: dict[str, Place]
    steady: bool
    feet: Pose = Pose(0.0, 0.0, 0.0)  # the odometry at the time
    outlook: Outlook | None = None

    def bearing(self) -> Bearing | None:
        """Return where the landmark is from the feet, if the view can be trusted for that."""
        if self.steady and (place := self.places.get(LANDMARK)):
            return Bearing(to_frame(self.feet, Point(place.x, place.y)), self.feet)
        return None


class Eye(ABC):
    """The bottom camera, with one way to find markers."""

    def __init__(self, link: Link, table: Table) -> None:
        self._link = link
        self._size = table.marker_size
        self._field_of_view = link.call("ALVideoDevice.getHorizontalFOV", BOTTOM)
        self._known = {item.marker: (item.name, item.height) for item in table.objects}
        self._known[table.landmark.marker] = (LANDMARK, 0.0)

    def look(self, *, fresh: bool = False) -> View:
        """Return the latest view, or with `fresh` one that was taken after this call began."""
        was_walking = self._link.call("ALMotion.moveIsActive")
        feet = odometry(self._link)
        before = transform(self._link, "CameraBottom")
        offsets = self._offsets(fresh=fresh)
        camera = transform(self._link, "CameraBottom")
        places = {
            name: locate(camera, offsets[marker], height)
            for marker, (name, height) in self._known.items()
            if marker in offsets
        }
        steady = not was_walking and bool(abs(camera - before).max() <= STILLNESS)
        named = {self._known[key][0]: offsets[key] for key in offsets if key in self._known}
        seen = outlook(before, feet, self._field_of_view, named, self._size)
        return View(places, steady, feet, seen)

    @abstractmethod
    def close(self) -> None:
        """Unsubscribe."""

    @abstractmethod
    def _offsets(self, *, fresh: bool) -> dict[int, Array]:
        """Return each marker's centre in the camera's frame, by id."""


class ArucoEye(Eye):
    """Finds square markers on this computer, in frames fetched from the robot."""

    def __init__(self, link: Link, table: Table, name: str, dictionary: str) -> None:
        super().__init__(link, table)
        self._detector = aruco.Detector(aruco.dictionary(dictionary, self._known))
        self._camera = Camera(link, name, VGA, GREY)

    def close(self) -> None:
        self._camera.close()

    def _offsets(self, *, fresh: bool) -> dict[int, Array]:
        first = frame = self._camera.frame()
        deadline = self._link.now() + CALL_SECONDS
        while fresh and frame.stamp == first.stamp:
            if self._link.now() > deadline:
                raise RobotError(f"the camera gave no new frame for {CALL_SECONDS:g} s")
            self._link.pause(FRAME_POLL_SECONDS)
            frame = self._camera.frame()
        focal = focal_length(frame.pixels.shape[1], self._field_of_view)
        return self._detector.offsets(frame.pixels, focal, self._size)


class NaomarkEye(Eye):
    """Has the robot find Naomarks itself."""

    def __init__(self, link: Link, table: Table, name: str) -> None:
        super().__init__(link, table)
        self._name = name
        self._epoch: int | None = None

    def close(self) -> None:
        self._link.attempt("ALLandMarkDetection.unsubscribe", self._name)

    def _offsets(self, *, fresh: bool) -> dict[int, Array]:
        # Autonomous Life and other programs switch cameras too.
        active = self._link.call("ALVideoDevice.getActiveCamera")
        if self._epoch != self._link.epoch or active != BOTTOM:
            self._subscribe()
            fresh = True
        detected = first = self._link.optional("ALMemory.getData", "LandmarkDetected")
        deadline = self._link.now() + CALL_SECONDS
        # An empty result has no stamp, so only time tells that it is new.
        while fresh:
            self._link.pause(2 * NAOMARK_PERIOD_MS / 1000)
            detected = self._link.optional("ALMemory.getData", "LandmarkDetected")
            if not (first and detected and first[0] == detected[0]):
                break
            if self._link.now() > deadline:
                raise RobotError(f"the Naomark detector gave nothing new for {CALL_SECONDS:g} s")
        offsets = {}
        for (_, alpha, beta, size, *_), (marker, *_) in detected[1] if detected else ():
            if size > 0:
                level = math.cos(beta)
                ray = math.cos(alpha) * level, math.sin(alpha) * level, -math.sin(beta)
                offsets[marker] = np.array(ray) * self._size / (2 * math.tan(size / 2))
        return offsets

    def _subscribe(self) -> None:
        self._link.optional("ALLandMarkDetection.unsubscribe", self._name)
        self._link.call("ALVideoDevice.setActiveCamera", BOTTOM)
        self._link.call("ALLandMarkDetection.subscribe", self._name, NAOMARK_PERIOD_MS, 0.0)
        self._epoch = self._link.epoch


def open_eye(link: Link, table: Table, name: str, markers: Markers, dictionary: str) -> Eye:
    """Return the eye for a kind of marker. `name` labels its subscription on the robot."""
    if markers == "naomark":
        return NaomarkEye(link, table, name)
    return ArucoEye(link, table, name, dictionary)
