import cv2
import numpy as np
import pytest

from dialogue_manager.errors import InputError
from nao_bridge.vision.aruco import Detector, dictionary


@pytest.mark.parametrize(
    ("photo", "name", "ids"),
    [
        ("table-6x6_250.jpg", "6X6_250", {23, 40, 62, 98, 124, 203}),
        ("pair-5x5_1000.png", "DICT_5X5_1000", {245, 246}),
        ("single-5x5_1000.jpg", "5x5_1000", {403}),
    ],
)
def test_it_finds_the_markers_in_real_photographs(shared, photo, name, ids):
    image = cv2.imread(str(shared(f"marker-photos/{photo}")), cv2.IMREAD_GRAYSCALE)
    assert set(Detector(dictionary(name)).corners(image)) == ids


def test_a_marker_up_and_to_the_left_is_placed_there():
    markers = dictionary("4X4_50")
    image = np.full((480, 640), 255, np.uint8)
    image[80:200, 60:180] = markers.generateImageMarker(7, 120)
    offsets = Detector(markers).offsets(image, focal=600, size=0.1)
    assert offsets[7] == pytest.approx([0.5, 200 / 1200, 100 / 1200], abs=0.003)


def test_a_blank_image_has_no_markers():
    assert Detector(dictionary("4X4_50")).corners(np.zeros((48, 64), np.uint8)) == {}


def test_a_wrong_dictionary_is_explained():
    with pytest.raises(InputError, match="did you mean '4X4_250'"):
        dictionary("4x4-250")
    with pytest.raises(InputError, match="marker 84, but 4X4_50 ends at 49"):
        dictionary("4X4_50", [3, 84])
