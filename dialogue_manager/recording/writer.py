"""Writes a bag that only its owner can read, and that is whole after every flush."""

import json
import os
import struct
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, cast

from rosbags.interfaces import Connection
from rosbags.rosbag2 import CompressionMode, StoragePlugin, Writer
from rosbags.rosbag2.storage_mcap import McapWriter

from dialogue_manager.recording.cdr import standard_types
from dialogue_manager.recording.compression import zstd

METADATA = "metadata.yaml"
UNFINISHED = "unfinished"
MCAP_MAGIC = b"\x89MCAP0\r\n"
MAX_UNFLUSHED_BYTES = 4_000_000

# The records that end an MCAP file with no index: data end, and a footer.
_ENDING = struct.pack("<BQI", 0x0F, 4, 0) + struct.pack("<BQQQI", 0x02, 20, 0, 0, 0) + MCAP_MAGIC

private = partial(os.open, mode=0o600)
"""An opener for files that are their owner's alone."""


def default_folder() -> Path:
    """Return the folder of the user's recordings."""
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (
        data if data.is_absolute() else Path.home() / ".local/share"
    ) / "nao_dialogue/recordings"


def new_bag(parent: Path, now: datetime) -> Path:
    """Make an empty folder that is named after the time, and was not there before."""
    parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for number in count(1):
        path = parent / (f"{now:%Y-%m-%d_%H-%M-%S}" + (f"_{number}" if number > 1 else ""))
        with suppress(FileExistsError):
            path.mkdir(mode=0o700)
            break
    return path.absolute()


class _GrowingFile:
    """Gathers bytes, and adds them to a file either whole or not at all."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("r+b", buffering=0)
        self._end = path.stat().st_size
        self.pending = bytearray()

    def write(self, data: bytes) -> None:
        self.pending += data

    def tell(self) -> int:
        return self._end + len(self.pending)

    def commit(self, ending: bytes) -> None:
        """Write what has gathered, and after it an ending that the next commit replaces."""
        try:
            self._put(bytes(self.pending) + ending)
        except OSError:
            with suppress(OSError):
                self._file.truncate(self._end + len(_ENDING))
                self._put(_ENDING)
            self._file.close()
            raise
        self._end += len(self.pending)
        self.pending.clear()

    def close(self) -> None:
        self.commit(b"")
        self._file.close()

    def _put(self, data: bytes) -> None:
        self._file.seek(self._end)
        while data:
            data = data[self._file.write(data) :]


class BagWriter:
    """Fills an empty folder with a rosbag2 in MCAP. After an `OSError`, leave it alone."""

    def __init__(self, folder: Path) -> None:
        # rosbags would make the folder itself, open to all, and write it out only at the end.
        self._bag = Writer(folder / "unmade", version=8, storage_plugin=StoragePlugin.MCAP)
        self._bag.path, self._bag.metapath = folder, folder / METADATA
        self._mcap = self._bag.storage = McapWriter(folder, CompressionMode.STORAGE)
        self._mcap.path.chmod(0o600)
        self._mcap.bio.close()
        self._file = _GrowingFile(self._mcap.path)
        self._mcap.bio = cast("BinaryIO", self._file)  # type: ignore[assignment]
        checked: dict[int, int] = {zstd.CompressionParameter.checksum_flag: 1}
        self._mcap.compressor = partial(zstd.compress, options=checked)
        self._connections: dict[str, Connection] = {}
        self._time = -1

    def write(self, topic: str, kind: str, nanoseconds: int, data: bytes) -> None:
        """Add a message. No two get the same time, since players reorder those that do."""
        if topic not in self._connections:
            self._connections[topic] = self._bag.add_connection(
                f"/{topic}", kind, typestore=standard_types()
            )
        self._time = max(nanoseconds, self._time + 1)
        self._bag.write(self._connections[topic], self._time, data)
        if len(self._file.pending) > MAX_UNFLUSHED_BYTES:
            self.flush()

    def flush(self) -> None:
        """Leave on disk a bag that any reader opens, should this process die now."""
        if self._mcap.chunk.msgs:
            self._mcap.close_chunk()
        if self._file.pending:
            self._file.commit(_ENDING)
            draft = self._bag.metapath.with_suffix(".draft")
            with open(draft, "w", encoding="utf-8", opener=private) as file:
                # JSON is YAML, and takes a hundredth of the time to write.
                file.write(json.dumps({"rosbag2_bagfile_information": self._metadata()}))
            draft.replace(self._bag.metapath)

    def close(self) -> None:
        self.flush()
        self._bag.close()
        self._bag.metapath.chmod(0o600)

    def _metadata(self) -> dict[str, Any]:
        bag = self._bag
        span = {
            "starting_time": {"nanoseconds_since_epoch": bag.min_timestamp},
            "duration": {"nanoseconds": bag.max_timestamp - bag.min_timestamp},
            "message_count": sum(bag.counts.values()),
        }
        topics = [
            {
                "topic_metadata": {
                    "name": each.topic,
                    "type": each.msgtype,
                    "serialization_format": "cdr",
                    "offered_qos_profiles": "",
                    "type_description_hash": each.digest,
                },
                "message_count": bag.counts[each.id],
            }
            for each in bag.connections
        ]
        return span | {
            "version": bag.version,
            "storage_identifier": "mcap",
            "relative_file_paths": [self._mcap.path.name],
            "files": [span | {"path": self._mcap.path.name}],
            "topics_with_message_count": topics,
            "compression_format": "",
            "compression_mode": "",
            "custom_data": {UNFINISHED: "true"},
            "ros_distro": "rosbags",
        }
