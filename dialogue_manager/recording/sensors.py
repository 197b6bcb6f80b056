"""Sensors' messages out of a bag, whichever driver sent them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rosbags.typesys import get_types_from_msg

from dialogue_manager.errors import InputError
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.cdr import standard_types
from dialogue_manager.recording.storage import Topic

IMAGE, COMPRESSED_IMAGE = "sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage"
AUDIO_BUFFER = "naoqi_bridge_msgs/msg/AudioBuffer"
AUDIO_DATA = "audio_common_msgs/msg/AudioData"
AUDIO_DATA_STAMPED = "audio_common_msgs/msg/AudioDataStamped"
AUDIO_INFO = "audio_common_msgs/msg/AudioInfo"

# The fields of other packages' messages. A bag from before ROS 2 Iron may not hold them.
FOREIGN_TYPES = {
    AUDIO_BUFFER: "std_msgs/Header header\nuint16 frequency\nuint8[] channel_map\nint16[] data",
    AUDIO_DATA: "uint8[] data",
    AUDIO_DATA_STAMPED: "std_msgs/Header header\naudio_common_msgs/AudioData audio",
    AUDIO_INFO: (
        "uint8 channels\nuint32 sample_rate\nstring sample_format\nuint32 bitrate\n"
        "string coding_format"
    ),
}
# For each encoding: the bytes in a pixel, and those of them whose mean is its brightness.
ENCODINGS = {
    **dict.fromkeys(("mono8", "8UC1"), (1, slice(1))),
    **dict.fromkeys(("rgb8", "bgr8", "8UC3"), (3, slice(3))),
    **dict.fromkeys(("rgba8", "bgra8"), (4, slice(3))),
    **dict.fromkeys(("yuv422_yuy2", "yuyv"), (2, slice(1))),
    **dict.fromkeys(("yuv422", "uyvy"), (2, slice(1, 2))),
}

Grey = NDArray[np.uint8]


def foreign_types() -> Any:  # noqa: ANN401
    """Return the standard types with the other packages' added."""
    store = standard_types()
    for kind, fields in FOREIGN_TYPES.items():
        store.register(get_types_from_msg(fields, kind))
    return store


def images(bag: Bag, prefix: str = "/", name: str | None = None) -> Iterator[tuple[float, Grey]]:
    """Yield each of a camera's images in grey, with the time at which it was recorded."""
    topic = choose_topic(bag, (IMAGE, COMPRESSED_IMAGE), prefix, name, "images")
    for time, message in messages(bag, topic):
        try:
            yield time, _grey(message) if topic.kind == IMAGE else _unpacked(message)
        except ValueError as error:  # noqa: PERF203
            raise bag.error(f"the image on {topic.name} at {time:.3f} s: {error}") from None


def choose_topic(
    bag: Bag, kinds: tuple[str, ...], prefix: str, name: str | None, what: str
) -> Topic:
    """Return the topic of some types that is named, or else the one that plainly fits best."""
    topics = [each for each in bag.topics.values() if each.kind in kinds and each.messages]
    if name:
        topics = [each for each in topics if each.name.strip("/") == name.strip("/")]
    if not topics:
        where = f" on {name}" if name else f"; a run keeps them with --record-{what}"
        raise bag.error(f"it has no messages with {what}{where}")

    def rank(topic: Topic) -> tuple[bool, bool, int]:
        # The bottom camera is the one that sees the table.
        is_elsewhere = not topic.name.startswith(prefix)
        return is_elsewhere, "bottom" not in topic.name, kinds.index(topic.kind)

    best = [each.name for each in topics if rank(each) == min(map(rank, topics))]
    if len(best) > 1:
        raise bag.error(f"it has {what} on {' and '.join(best)}; choose with --{what}-topic")
    return bag.topics[best[0]]


def messages(bag: Bag, topic: Topic) -> Iterator[tuple[float, Any]]:
    """Yield each message of a topic, with its time in seconds."""
    store = foreign_types()
    for entry in bag.entries([topic.name]):
        time = entry.nanoseconds / 1e9
        try:
            message = store.deserialize_cdr(entry.data, topic.kind)
        except Exception:  # noqa: BLE001
            raise bag.error(f"the message on {topic.name} at {time:.3f} s is damaged") from None
        yield time, message


def _grey(image: Any) -> Grey:  # noqa: ANN401
    if image.encoding not in ENCODINGS:
        raise InputError(f"its encoding is {image.encoding}, not one of {', '.join(ENCODINGS)}")
    if not (image.width and image.height):
        raise InputError("it has no pixels")
    size, bright = ENCODINGS[image.encoding]
    rows = image.data.reshape(image.height, image.step)[:, : image.width * size]
    layers = rows.reshape(image.height, image.width, size)[..., bright].transpose(2, 0, 1)
    total = sum(layer.astype(np.uint16) for layer in layers)
    return np.asarray(total // len(layers), np.uint8)


def _unpacked(image: Any) -> Grey:  # noqa: ANN401
    import cv2

    pixels = cv2.imdecode(image.data, cv2.IMREAD_GRAYSCALE) if len(image.data) else None
    if pixels is None:
        raise InputError(f"it is not a readable {image.format} picture")
    return np.asarray(pixels, np.uint8)
