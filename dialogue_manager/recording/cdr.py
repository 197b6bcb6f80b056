"""ROS messages as bytes, without ROS."""

import os
from functools import cache
from typing import TYPE_CHECKING, Final, Literal

from dialogue_manager.errors import InputError

if TYPE_CHECKING:
    from rosbags.typesys.store import Typestore

STRING: Final = "std_msgs/msg/String"
_LITTLE_ENDIAN = b"\0\1\0\0"


@cache
def standard_types() -> "Typestore":
    """Return the definitions of the standard messages in this ROS distribution."""
    from rosbags.typesys import Stores, get_typestore

    name = f"ROS2_{os.environ.get('ROS_DISTRO', '').upper()}"
    return get_typestore(Stores.__members__.get(name, Stores.ROS2_KILTED))


# Loading the standard types would take a fifth of the time of a replay, which needs only text.
def pack_text(text: str) -> bytes:
    """Return a `std_msgs/String`."""
    data = text.encode() + b"\0"
    return _LITTLE_ENDIAN + len(data).to_bytes(4, "little") + data


def unpack_text(message: bytes) -> bytes:
    """Return the UTF-8 text in a `std_msgs/String`."""
    order: Literal["little", "big"] = "little" if message[1:2] == b"\1" else "big"
    end = 8 + int.from_bytes(message[4:8], order)
    if not 8 < end <= len(message):
        raise InputError(f"it is not a {STRING}")
    return message[8 : end - 1]
