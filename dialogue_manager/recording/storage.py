"""Reads one storage file of a bag: MCAP or sqlite3, compressed or not, whole or cut off."""

import shutil
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Protocol

from rosbags.rosbag2 import Reader

from dialogue_manager.errors import InputError
from dialogue_manager.recording.compression import zstd
from dialogue_manager.recording.writer import MCAP_MAGIC

ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
SQLITE_MAGIC = b"SQLite format 3\0"
MAX_RECORD_BYTES = 250_000_000


class Topic(NamedTuple):
    """A topic of a bag."""

    name: str
    kind: str
    messages: int
    encoding: str = "cdr"


class Entry(NamedTuple):
    """A serialised message, and when it was recorded."""

    topic: str
    nanoseconds: int
    data: bytes


class Storage(Protocol):
    """A file of messages."""

    topics: list[Topic]

    def entries(self, topics: Collection[str]) -> Iterator[Entry]: ...


class WholeFile:
    """A file that was closed properly."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.topics = [
            Topic(
                each.topic,
                each.msgtype,
                each.msgcount,
                getattr(each.ext, "serialization_format", ""),
            )
            for each in reader.connections
        ]

    def entries(self, topics: Collection[str]) -> Iterator[Entry]:
        if wanted := [each for each in self._reader.connections if each.topic in topics]:
            for connection, time, data in self._reader.messages(wanted):
                yield Entry(connection.topic, time, data)


class CutOffFile:
    """An MCAP file with no end, read as far as it goes. rosbags refuses these."""

    def __init__(self, path: Path) -> None:
        self._path = path
        counts = Counter(topic for topic, _ in self._scan())
        self.topics = [topic._replace(messages=count) for topic, count in counts.items()]

    def entries(self, topics: Collection[str]) -> Iterator[Entry]:
        return (entry for _, entry in self._scan() if entry.topic in topics)

    def _scan(self) -> Iterator[tuple[Topic, Entry]]:
        from mcap.records import Channel, Message, Schema

        schemas: dict[int, str] = {}
        topics: dict[int, Topic] = {}
        for record in self._records():
            if isinstance(record, Schema):
                schemas[record.id] = record.name
            elif isinstance(record, Channel):
                kind = schemas.get(record.schema_id, "")
                topics[record.id] = Topic(record.topic, kind, 0, record.message_encoding)
            elif isinstance(record, Message):
                topic = topics[record.channel_id]
                yield topic, Entry(topic.name, record.log_time, record.data)

    def _records(self) -> Iterator[Any]:
        from mcap.stream_reader import StreamReader

        with self._path.open("rb") as file:
            reader = StreamReader(file, validate_crcs=True, record_size_limit=MAX_RECORD_BYTES)
            try:
                yield from reader.records
            except Exception:  # noqa: BLE001
                return  # the cut can fall anywhere, and each place has its own error


def open_storage(path: Path, stack: ExitStack) -> Storage:
    """Open a file by what it holds, whatever its name."""
    scratch = Path(stack.enter_context(TemporaryDirectory()))
    if _ends(path)[0].startswith(ZSTD_MAGIC):
        with zstd.open(path) as packed, (path := scratch / "unpacked").open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    head, tail = _ends(path)
    if head.startswith(MCAP_MAGIC) and (tail != MCAP_MAGIC or len(head) < len(SQLITE_MAGIC)):
        return CutOffFile(path)
    if not head.startswith((MCAP_MAGIC, SQLITE_MAGIC)):
        if head.startswith(b"#ROSBAG"):
            raise InputError("it is a ROS 1 bag; convert it with rosbags-convert")
        raise InputError("it is neither MCAP nor sqlite3" if head else "it is empty")
    # rosbags goes by the suffix, and puts a database's path into a URI as it stands.
    link = scratch / ("bag.db3" if head == SQLITE_MAGIC else "bag.mcap")
    link.symlink_to(path.absolute())
    return WholeFile(stack.enter_context(Reader(link)))


def _ends(path: Path) -> tuple[bytes, bytes]:
    with path.open("rb") as file:
        head = file.read(len(SQLITE_MAGIC))
        file.seek(max(0, path.stat().st_size - len(MCAP_MAGIC)))
        return head, file.read()
