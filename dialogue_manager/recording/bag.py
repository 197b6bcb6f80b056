"""Opens a ROS 2 bag from anywhere, and checks that it gives all the messages that it claims."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec import Struct

from dialogue_manager.errors import InputError, printable
from dialogue_manager.recording.compression import zstd
from dialogue_manager.recording.storage import (
    ZSTD_MAGIC,
    CutOffFile,
    Entry,
    Storage,
    Topic,
    open_storage,
)
from dialogue_manager.recording.writer import METADATA, UNFINISHED

MAX_TOPICS_LISTED = 30
_STORAGE_FILE = re.compile(r".*\.(mcap|db3)(\.zstd)?", re.IGNORECASE)

# Wraps a stream of so many messages, to show how far it has come.
Progress = Callable[[Iterator[Entry], int], Iterable[Entry]]


class _TopicMetadata(Struct):
    name: str
    type: str
    serialization_format: str = "cdr"


class _TopicCount(Struct):
    topic_metadata: _TopicMetadata
    message_count: int


class _Metadata(Struct):
    relative_file_paths: list[str] = []
    topics_with_message_count: list[_TopicCount] = []
    custom_data: dict[str, Any] | None = None


class _MetadataFile(Struct):
    rosbag2_bagfile_information: _Metadata


class Bag:
    """A bag's folder, or one of its files. `warnings` tell of what may be missing from it.

    The storage files are read one by one: through the folder, rosbags silently skips a topic whose
    QoS is spelt otherwise in the metadata.
    """

    def __init__(self, path: Path, progress: Progress = lambda entries, _: entries) -> None:
        self.path = path
        self.topics: dict[str, Topic] = {}
        self.warnings: list[str] = []
        self._progress = progress
        self._claimed: dict[str, Topic] = {}
        self._storages: list[tuple[Path, Storage]] = []
        with ExitStack() as stack:
            self._open(stack)
            self._stack = stack.pop_all()

    def close(self) -> None:
        self._stack.close()

    def entries(self, topics: Collection[str]) -> Iterator[Entry]:
        """Stream the messages of some topics, oldest first."""
        total = sum(self.topics[name].messages for name in set(topics))
        yield from self._progress(self._entries(set(topics), total), total)

    def find(self, name: str, kind: str, prefix: str = "/") -> str | None:
        """Return the full name of a topic of some type: the one under `prefix`, or the only one."""
        found = [
            topic.name
            for topic in self.topics.values()
            if topic.messages and topic.kind == kind and f"/{topic.name}".endswith(f"/{name}")
        ]
        return prefix + name if prefix + name in found else found[0] if len(found) == 1 else None

    def error(self, cause: str) -> InputError:
        """Return an error that names the bag, a cause and the topics found."""
        topics = sorted((self._claimed | self.topics).values())
        listed = [f"{each.name} ({each.kind}, {each.messages})" for each in topics]
        if len(listed) > MAX_TOPICS_LISTED:
            listed[MAX_TOPICS_LISTED:] = [f"and {len(listed) - MAX_TOPICS_LISTED} more"]
        text = f"{self.path}: {cause.rstrip('.')}. Topics found: {', '.join(listed) or 'none'}"
        return InputError(printable(text))

    def _entries(self, topics: set[str], total: int) -> Iterator[Entry]:
        count = 0
        for file, storage in self._storages:
            with self._reading(file):
                for entry in storage.entries(topics):
                    count += 1
                    # A serialised message starts with a zero, so this one is compressed.
                    is_packed = entry.data.startswith(ZSTD_MAGIC)
                    yield entry._replace(data=zstd.decompress(entry.data)) if is_packed else entry
        if count < total:
            raise self.error(f"the bag is damaged: only {count} of {total} messages can be read")

    @contextmanager
    def _reading(self, file: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self.error(f"cannot read {file.name}: {error.strerror or error}") from None
        except InputError as error:
            raise self.error(f"cannot read {file.name}: {error}") from None
        except Exception as error:  # noqa: BLE001
            # The libraries meet damage with errors of a dozen kinds.
            detail = re.sub(r"\S*/bag\.(db3|mcap)", file.name, " ".join(str(error).split()))
            raise self.error(f"{file.name} is damaged ({detail or 'bad data':.200})") from None

    def _open(self, stack: ExitStack) -> None:
        metadata = None
        try:
            is_folder = self._find_folder()
        except (OSError, InputError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(printable(f"{self.path}: {cause}")) from None
        if is_folder and (self.path / METADATA).exists():
            metadata = self._read_metadata()
        for file in self._files(metadata) if is_folder else [self.path]:
            with self._reading(file):
                storage = open_storage(file, stack)
            self._storages.append((file, storage))
            for topic in storage.topics:
                known = self.topics.get(topic.name, topic._replace(messages=0))
                self.topics[topic.name] = known._replace(messages=known.messages + topic.messages)
            if (log := Path(f"{file}-wal")).is_file() and log.stat().st_size:
                self.warnings.append(f"{log.name} is not read; run ros2 bag reindex to take it in")
        self._check(metadata)

    def _find_folder(self) -> bool:
        if self.path.name == METADATA:
            self.path = self.path.parent
        if not self.path.is_dir():
            self.path.stat()
            return False
        if not _is_bag(self.path):
            inner = sorted(each for each in self.path.iterdir() if each.is_dir() and _is_bag(each))
            if len(inner) > 1:
                raise InputError(f"it holds {len(inner)} bags; name one, such as {inner[-1]}")
            self.path = inner[0] if inner else self.path
        return True

    def _read_metadata(self) -> _Metadata:
        with self._reading(self.path / METADATA):
            content = yaml.load((self.path / METADATA).read_bytes(), yaml.CSafeLoader)
            metadata = msgspec.convert(content, _MetadataFile).rosbag2_bagfile_information
        for each in metadata.topics_with_message_count:
            name, kind, encoding = msgspec.structs.astuple(each.topic_metadata)
            self._claimed[name] = Topic(name, kind, each.message_count, encoding)
        return metadata

    def _files(self, metadata: _Metadata | None) -> list[Path]:
        if metadata and metadata.relative_file_paths:
            return [self.path / Path(name).name for name in metadata.relative_file_paths]
        files = [file for file in self.path.iterdir() if _STORAGE_FILE.fullmatch(file.name)]
        if not files:
            raise self.error("this is not a bag: it has no .mcap or .db3 file")
        return sorted(files, key=lambda file: [*map(int, re.findall(r"\d+", file.stem))])

    def _check(self, metadata: _Metadata | None) -> None:
        for topic in (*self._claimed.values(), *self.topics.values()):
            if topic.encoding != "cdr":
                raise self.error(f"its messages are in the format '{topic.encoding}', not 'cdr'")
        cut = [file.name for file, storage in self._storages if isinstance(storage, CutOffFile)]
        for name, topic in self._claimed.items():
            found = self.topics[name].messages if name in self.topics else 0
            if found < topic.messages:
                cause = f"{cut[0]} is cut off" if cut else "the bag is damaged"
                raise self.error(f"{cause}: {name} has {found} of its {topic.messages} messages")
        if cut and not self.topics:
            raise self.error(f"{cut[0]} is cut off or damaged before its first message")
        if cut:
            self.warnings.append(f"{cut[0]} is cut off, and is read as far as it goes")
        elif metadata and UNFINISHED in (metadata.custom_data or ()):
            self.warnings.append("the recording was not closed, so its end may be missing")


def _is_bag(folder: Path) -> bool:
    names = (file.name for file in folder.iterdir())
    return any(name == METADATA or _STORAGE_FILE.fullmatch(name) for name in names)
