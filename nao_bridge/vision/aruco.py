"""Finds square markers in an image, with OpenCV."""

from collections.abc import Iterable

import cv2
import numpy as np

from dialogue_manager.errors import InputError, suggestion
from nao_bridge.vision.sighting import Array, Pixels

# A frame takes a few milliseconds; a pool of threads would only compete with the other nodes.
cv2.setNumThreads(1)

_DICTIONARIES = {
    name.removeprefix("DICT_").upper(): getattr(cv2.aruco, name)
    for name in dir(cv2.aruco)
    if name.startswith("DICT_")
}


def dictionary(name: str, ids: Iterable[int] = ()) -> cv2.aruco.Dictionary:
    """Return one of OpenCV's dictionaries, such as 4X4_250, which must hold the given ids."""
    key = name.upper().removeprefix("DICT_")
    if key not in _DICTIONARIES:
        raise InputError(f"no marker dictionary is called '{name}'{suggestion(key, _DICTIONARIES)}")
    found = cv2.aruco.getPredefinedDictionary(_DICTIONARIES[key])
    count = len(found.bytesList)
    if (highest := max(ids, default=0)) >= count:
        raise InputError(f"the table uses marker {highest}, but {name} ends at {count - 1}")
    return found


class Detector:
    """Finds the markers of one dictionary."""

    def __init__(self, markers: cv2.aruco.Dictionary) -> None:
        parameters = cv2.aruco.DetectorParameters()
        parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        self._detector = cv2.aruco.ArucoDetector(markers, parameters)

    def corners(self, image: Pixels) -> dict[int, Array]:
        """Return each marker's four corners in pixels, by id."""
        corners, ids, _ = self._detector.detectMarkers(image)
        if ids is None:
            return {}
        return {
            int(marker): np.asarray(square, dtype=np.float64).reshape(4, 2)
            for marker, square in zip(ids.ravel(), corners, strict=True)
        }

    def offsets(self, image: Pixels, focal: float, size: float) -> dict[int, Array]:
        """Return each marker's centre in metres from the camera: x forward, y left, z up."""
        height, width = image.shape[:2]
        lens = np.array([[focal, 0, (width - 1) / 2], [0, focal, (height - 1) / 2], [0, 0, 1]])
        square = np.array([[-1, 1, 0], [1, 1, 0], [1, -1, 0], [-1, -1, 0]]) * size / 2
        offsets: dict[int, Array] = {}
        for marker, corners in self.corners(image).items():
            solved, _, centre = cv2.solvePnP(square, corners, lens, None, flags=cv2.SOLVEPNP_SQPNP)
            if solved:
                right, down, ahead = centre.ravel().tolist()
                offsets[marker] = np.array([ahead, -right, -down])
        return offsets
