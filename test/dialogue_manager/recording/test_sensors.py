import cv2
import numpy as np
import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.recording import sensors

TYPES = sensors.foreign_types().types
HEADER = TYPES["std_msgs/msg/Header"](TYPES["builtin_interfaces/msg/Time"](0, 0), "")
GREY = np.arange(12, dtype=np.uint8).reshape(3, 4) * 20


def image(topic, encoding, pixels):
    rows = np.pad(pixels.reshape(3, -1), ((0, 0), (0, 2)))
    return topic, sensors.IMAGE, (HEADER, 3, 4, encoding, 0, rows.shape[1], rows.ravel())


@pytest.mark.parametrize(
    ("encoding", "layers"),
    [("mono8", [GREY]), ("bgr8", [GREY] * 3), ("yuv422", [GREY * 0, GREY])],
)
def test_images_of_the_bottom_camera_become_grey(read_sensor, encoding, layers):
    front = image("/camera/front/image_raw", "mono8", GREY * 0)
    bottom = image("/camera/bottom/image_raw", encoding, np.dstack(layers))
    assert np.array_equal(read_sensor(sensors.images, front, bottom), [GREY])


def test_a_compressed_image_is_unpacked(read_sensor):
    fields = (HEADER, "png", cv2.imencode(".png", GREY)[1].ravel())
    assert np.array_equal(
        read_sensor(sensors.images, ("/a", sensors.COMPRESSED_IMAGE, fields)), [GREY]
    )


def test_one_of_two_cameras_must_be_chosen(read_sensor):
    with pytest.raises(InputError, match="/a and /b; choose with --images-topic"):
        read_sensor(sensors.images, image("/a", "mono8", GREY), image("/b", "mono8", GREY))
