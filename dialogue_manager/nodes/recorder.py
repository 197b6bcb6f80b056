"""The recorder. It lives in the manager's node, where it misses nothing and costs little memory."""

import errno
import os
from datetime import datetime
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any

from msgspec import Meta

from dialogue_manager.errors import InputError
from dialogue_manager.messages import Message
from dialogue_manager.nodes.base import GraphNode
from dialogue_manager.recording.cdr import standard_types
from dialogue_manager.recording.recorder import Recorder
from dialogue_manager.recording.writer import default_folder, new_bag
from dialogue_manager.settings import Settings

DEPTH = 50

TopicAndType = Annotated[str, Meta(pattern=r"^[A-Za-z]\w*(/[A-Za-z]\w*)* \w+/msg/\w+$")]


class RecorderSettings(Settings, frozen=True):
    """`record` is the folder to make the bag in. `graph` is every node's settings, as JSON."""

    record: str | None = None
    no_record: bool = False
    record_sound: bool = False
    record_images: bool = False
    other_topics: tuple[TopicAndType, ...] = ()
    sound_topics: tuple[TopicAndType, ...] = ()
    image_topics: tuple[TopicAndType, ...] = ()
    graph: str = "{}"


def message_class(kind: str) -> Any:  # noqa: ANN401
    """Return the class of a type such as `nav_msgs/msg/Odometry`."""
    package, _, name = kind.rpartition("/")
    try:
        return resolve_name(f"{package.replace('/', '.')}:{name}")
    except (ImportError, AttributeError):
        raise InputError(f"the message type {kind} is not installed") from None


def _require_writable(folder: Path) -> None:
    """Refuse before any node connects, so that no robot stands up for a run that cannot begin."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise InputError(f"cannot record in {folder}: {nearest} is not a writable folder")


class NodeRecorder:
    """Records what its node hands it, and the topics in the settings. Make it in `prepare`."""

    def __init__(self, node: GraphNode[Any], settings: RecorderSettings) -> None:
        self._node, self._settings = node, settings
        self._recorder: Recorder | None = None
        if settings.no_record:
            if settings.record_sound or settings.record_images:
                raise InputError("with --no-record, neither sound nor images can be recorded")
            return
        if settings.record:
            _require_writable(Path(settings.record).expanduser().absolute())
        topics = settings.other_topics + settings.sound_topics * settings.record_sound
        topics += settings.image_topics * settings.record_images
        for topic, kind in map(str.split, dict.fromkeys(topics)):
            if kind not in standard_types().types:
                raise InputError(f"cannot record {topic}: {kind} is not a standard message type")
            take = partial(self._add_raw, topic, kind)
            node.create_subscription(message_class(kind), topic, take, DEPTH, raw=True)

    def open(self, now: datetime) -> Path | None:
        """Begin the bag, in `start`, so that a run that fails to start leaves none."""
        if self._settings.no_record:
            return None
        given, warn = self._settings.record, self._node.get_logger().warning
        parent = Path(given).expanduser() if given else default_folder()
        try:
            folder = new_bag(parent, now)
        except OSError as error:
            problem = f"cannot record in {parent}: {error.strerror}"
            if given and error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise InputError(problem) from None
            warn(f"{problem}; the dialogue goes on unrecorded")
            return None
        self._recorder = Recorder(folder, self._node.now, warn)
        self._node.cleanup.callback(self._recorder.close)
        return folder

    def add(self, topic: str, message: Message) -> None:
        if self._recorder:
            self._recorder.add(topic, message)

    def _add_raw(self, topic: str, kind: str, data: Any) -> None:  # noqa: ANN401
        if self._recorder:
            self._recorder.add_raw(topic, kind, data)
