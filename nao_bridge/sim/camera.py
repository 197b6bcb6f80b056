"""Draws what a camera on the robot's head sees."""

import math
from random import Random

import cv2
import numpy as np

from nao_bridge.sim.world import Mark, World
from nao_bridge.table import Colour
from nao_bridge.vision import aruco
from nao_bridge.vision.sighting import Array, Pixels, focal_length

ROOM, TABLE_TOP = (70, 72, 78), (176, 150, 116)
INK, PAPER = 25, 240
NEAREST = 0.02  # metres; anything nearer to the lens is cut away
NOISE_LEVELS = 5
SMEAR = 9 / 640  # share of the image's width by which the gait blurs it
_FRACTION_BITS = 4
_CELL_PIXELS = 12
_ANGLES = np.linspace(0, math.tau, 24, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), np.zeros_like(_ANGLES)])
_SQUARE = np.array([[1, 1, 0], [1, -1, 0], [-1, -1, 0], [-1, 1, 0]]) / 2


class _Canvas:
    """An RGB image, with the pinhole camera that projects the table's frame onto it."""

    def __init__(self, camera: Array, width: int, height: int, field_of_view: float) -> None:
        self.image: Pixels = np.empty((height, width, 3), np.uint8)
        cv2.rectangle(self.image, (0, 0), (width, height), ROOM, cv2.FILLED)
        self._camera = camera
        self._focal = focal_length(width, field_of_view)
        self._centre = np.array([width - 1, height - 1]) / 2

    def fill(self, colour: Colour, *outlines: Array) -> None:
        """Paint the convex body that has these faces."""
        points = [point for outline in outlines for point in _in_front(self._local(outline))]
        if len(points) >= 3:
            pixels = self._project(np.array(points)) * 2**_FRACTION_BITS
            hull = cv2.convexHull(pixels.astype(np.int32))
            cv2.fillConvexPoly(self.image, hull, colour, cv2.LINE_8, _FRACTION_BITS)

    def paste(self, card: Pixels, corners: Array) -> None:
        """Paint a square picture with its corners at four places."""
        local = self._local(corners)
        if local[:, 0].min() < NEAREST:
            return
        pixels = self._project(local)
        low = np.maximum(np.floor(pixels.min(axis=0)), 0).astype(int)
        high = np.minimum(np.ceil(pixels.max(axis=0)) + 1, self.image.shape[1::-1]).astype(int)
        if (high <= low).any():
            return
        patch = self.image[low[1] : high[1], low[0] : high[0]]
        # A distant marker is drawn enlarged and then shrunk, so that its edges are not jagged.
        zoom = 3 if patch.shape[0] < 100 else 1
        large = cv2.resize(patch, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST)
        source = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * len(card) - 0.5
        target = (pixels - low + 0.5) * zoom - 0.5
        warp = cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))
        cv2.warpPerspective(
            card, warp, large.shape[1::-1], large, borderMode=cv2.BORDER_TRANSPARENT
        )
        patch[:] = cv2.resize(large, patch.shape[1::-1], interpolation=cv2.INTER_AREA)

    def _local(self, points: Array) -> Array:
        return np.asarray((points - self._camera[:3, 3]) @ self._camera[:3, :3])

    def _project(self, local: Array) -> Array:
        return np.asarray(self._centre - self._focal * local[:, 1:] / local[:, :1])


def _in_front(outline: Array) -> list[Array]:
    """Return the corners of the part of a polygon that is in front of the lens."""
    depths = outline[:, 0] - NEAREST
    corners = list(outline[depths >= 0])
    for index in np.flatnonzero(depths * np.roll(depths, 1) < 0):
        share = depths[index] / (depths[index] - depths[index - 1])
        corners.append(outline[index] + share * (outline[index - 1] - outline[index]))
    return corners


class Renderer:
    """Draws the table, the landmark and the objects. The walls are imaginary, so it omits them."""

    def __init__(self, world: World, dictionary: str, field_of_view: float) -> None:
        self.field_of_view = field_of_view
        self._world = world
        self._random = Random(world.seed)
        self._noise = np.frombuffer(self._random.randbytes(1 << 17), np.uint8) % NOISE_LEVELS
        ids = [mark.id for mark in world.marks()]
        markers = aruco.dictionary(dictionary, ids)
        cells = markers.markerSize + 2
        self._card_size = world.table.marker_size * (cells + 2) / cells
        self._cards = {marker: _card(markers, marker, cells) for marker in ids}

    def render(self, camera: str, width: int, height: int, *, grey: bool) -> Pixels:
        world, table = self._world, self._world.table
        lens = world.frame(camera, world.gait.pose)
        canvas = _Canvas(lens, width, height, self.field_of_view)
        canvas.fill(TABLE_TOP, (_SQUARE + 0.5) * (*table.size, 0))
        landmark = world.marks()[0]
        canvas.fill(table.landmark.colour, _CIRCLE * table.landmark.radius + landmark[1:])
        self._paste(canvas, landmark)
        for item in sorted(
            table.objects, key=lambda item: -math.dist(world.tops[item.name][1:3], lens[:2, 3])
        ):
            top = world.tops[item.name]
            rim = _CIRCLE * item.radius + top[1:]
            canvas.fill(item.colour, rim, rim - (0, 0, item.height))
            self._paste(canvas, top)
        image = cv2.cvtColor(canvas.image, cv2.COLOR_RGB2GRAY) if grey else canvas.image
        if world.gait.sway:
            image = cv2.blur(image, (round(SMEAR * width), 1))
        noise = np.resize(
            np.roll(self._noise, self._random.randrange(len(self._noise))), image.shape
        )
        return np.asarray(cv2.add(cv2.GaussianBlur(image, (3, 3), 0.6), noise), dtype=np.uint8)

    def _paste(self, canvas: _Canvas, mark: Mark) -> None:
        canvas.paste(self._cards[mark.id], _SQUARE * self._card_size + mark[1:])


def _card(markers: cv2.aruco.Dictionary, marker: int, cells: int) -> Pixels:
    """Return a printed marker, with a white border one cell wide."""
    white = np.pad(
        markers.generateImageMarker(marker, cells * _CELL_PIXELS) > 0,
        _CELL_PIXELS,
        constant_values=True,
    )
    return np.dstack([np.where(white, PAPER, INK)] * 3).astype(np.uint8)
