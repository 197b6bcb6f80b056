import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer

from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.dialogue import read_dialogue
from dialogue_manager.recording.sensors import foreign_types
from dialogue_manager.recording.writer import new_bag

VERSION_1 = Path(__file__).parents[2] / "data" / "recording-v1"


@pytest.fixture
def version_1(tmp_path):
    """A copy of the recording in format 1."""
    return Path(shutil.copytree(VERSION_1, tmp_path / "v1"))


@pytest.fixture
def folder(tmp_path):
    return new_bag(tmp_path, datetime.now().astimezone())


@pytest.fixture
def dialogue_in():
    def read(path, namespace=None):
        with closing(Bag(path)) as bag:
            return read_dialogue(bag, namespace)

    return read


@pytest.fixture
def recorded():
    """The messages of the recording in format 1, as (topic, type, nanoseconds, bytes)."""
    with closing(Bag(VERSION_1)) as bag:
        return [(name, bag.topics[name].kind, *rest) for name, *rest in bag.entries(bag.topics)]


@pytest.fixture
def foreign(tmp_path):
    """Write messages as another recorder would."""

    def write(messages, name="foreign", storage="MCAP", compression="NONE"):
        writer = Writer(tmp_path / name, version=9, storage_plugin=StoragePlugin[storage])
        writer.set_compression(CompressionMode[compression], CompressionFormat.ZSTD)
        connections, types = {}, foreign_types()
        with writer:
            for topic, kind, time, message in messages:
                if topic not in connections:
                    connections[topic] = writer.add_connection(topic, kind, typestore=types)
                is_raw = isinstance(message, bytes)
                data = message if is_raw else types.serialize_cdr(message, kind)
                writer.write(connections[topic], time, data)
        return tmp_path / name

    return write


@pytest.fixture
def read_sensor(foreign):
    """Write (topic, type, fields) to a bag, and read it back with some function."""
    types = foreign_types().types

    def read_all(reader, *messages, **options):
        rows = [(topic, kind, 10**9, types[kind](*fields)) for topic, kind, fields in messages]
        with closing(Bag(foreign(rows, storage="SQLITE3"))) as bag:
            return [content for _, content in reader(bag, **options)]

    return read_all
