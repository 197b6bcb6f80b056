"""Sound out of a bag, as this package, naoqi_driver2 or audio_common sends it."""

from bisect import bisect
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import numpy as np

from dialogue_manager.errors import DialogueError, InputError
from dialogue_manager.messages import UTTERANCE, Setup, Variables
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.cdr import STRING
from dialogue_manager.recording.dialogue import Dialogue
from dialogue_manager.recording.replay import DEFAULT_DOMAIN
from dialogue_manager.recording.sensors import (
    AUDIO_BUFFER,
    AUDIO_DATA,
    AUDIO_DATA_STAMPED,
    AUDIO_INFO,
    choose_topic,
    messages,
)
from dialogue_manager.recording.snapshot import unpack_domain
from dialogue_manager.speech.audio import MAX_CHANNELS, MAX_RATE, MIN_RATE, Sound, from_wav

if TYPE_CHECKING:
    from dialogue_manager.speech.listener import Listener, Utterance

OWN_TYPE = "std_msgs/msg/UInt8MultiArray"
SPEAKING, WORDS, BOOL = "robot_speaking", "robot_words", "std_msgs/msg/Bool"
SOUND_TYPES = (OWN_TYPE, AUDIO_BUFFER, AUDIO_DATA_STAMPED, AUDIO_DATA)
SAMPLE_FORMATS = {"S16LE": "<i2", "S16BE": ">i2", "S32LE": "<i4", "F32LE": "<f4"}


def sounds(bag: Bag, prefix: str = "/", name: str | None = None) -> Iterator[tuple[float, Sound]]:
    """Yield each block of a microphone's sound, with the time at which it was recorded."""
    topic = choose_topic(bag, SOUND_TYPES, prefix, name, "sound")
    info = None
    if topic.kind in (AUDIO_DATA, AUDIO_DATA_STAMPED):
        folder = f"{topic.name.rpartition('/')[0]}/"
        if not (found := bag.find("audio_info", AUDIO_INFO, folder)):
            raise bag.error(f"without {folder}audio_info, the format of {topic.name} is unknown")
        _, info = next(messages(bag, bag.topics[found]))
    for time, message in messages(bag, topic):
        try:
            yield time, _sound(topic.kind, message, info)
        except (DialogueError, ValueError) as error:  # noqa: PERF203
            raise bag.error(f"the sound on {topic.name} at {time:.3f} s: {error}") from None


def heard_in(
    bag: Bag, dialogue: Dialogue, domain: str | None, prefix: str, name: str | None
) -> Iterator[tuple[float, Variables]]:
    """Run speech recognition on a bag. What hinders hearing joins the dialogue's warnings."""
    choose_topic(bag, SOUND_TYPES, prefix, name, "sound")  # before a model is loaded for nothing
    listener = _listener(dialogue.setup, domain, dialogue.warnings.append)
    return utterances(bag, listener, prefix, name)


def _listener(setup: Setup | None, domain: str | None, warn: Callable[[str], object]) -> "Listener":
    """Load the recorded engine, with the grammar of a given domain or else of the recorded one."""
    from dialogue_manager.speech.listener import Listener, SpeechOptions

    recorded = setup.settings.get("speech", {}) if setup else {}
    chosen = {name: str(recorded[name]) for name in SpeechOptions._fields if recorded.get(name)}
    with TemporaryDirectory() as folder:
        if domain is None and setup and setup.domain:
            domain = str(unpack_domain(setup, Path(folder)))
        return Listener.load(SpeechOptions(**chosen | {"domain": domain or DEFAULT_DOMAIN}), warn)


def utterances(
    bag: Bag, listener: "Listener", prefix: str = "/", name: str | None = None
) -> Iterator[tuple[float, Variables]]:
    """Yield what is heard in the bag's sound, each with the time of its end."""
    speaking, words = _latest(bag, SPEAKING, BOOL, prefix), _latest(bag, WORDS, STRING, prefix)
    time = streamed = 0.0

    def timed(heard: list["Utterance"]) -> list[tuple[float, Variables]]:
        # A block is recorded at its end. Counting back from there is right after a gap too.
        return [(time - streamed + each.end, {UTTERANCE: each.u_u}) for each in heard if each.u_u]

    for time, sound in sounds(bag, prefix, name):
        streamed += len(sound.samples) / sound.rate
        own = bool(speaking(time)) and (words(time) or True)
        yield from timed(listener.hear(sound, robot_speaking=own))
    yield from timed(listener.finish())


def _latest(bag: Bag, name: str, kind: str, prefix: str) -> Callable[[float], Any]:
    """Return the function that gives a topic's last value before a time, or `None`."""
    found = bag.find(name, kind, prefix)
    changes = list(messages(bag, bag.topics[found])) if found else []
    times, values = [time for time, _ in changes], [None, *(each.data for _, each in changes)]
    return lambda time: values[bisect(times, time)]


def _sound(kind: str, message: Any, info: Any) -> Sound:  # noqa: ANN401
    if kind == OWN_TYPE:
        return from_wav(message.data.tobytes())
    if kind == AUDIO_BUFFER:
        samples, channels, rate = message.data, len(message.channel_map), message.frequency
    else:
        if info.coding_format not in ("wave", "raw", ""):
            raise InputError(f"it is coded as {info.coding_format}; capture with format:=wave")
        if (layout := SAMPLE_FORMATS.get(info.sample_format)) is None:
            raise InputError(
                f"its samples are {info.sample_format}, not {' or '.join(SAMPLE_FORMATS)}"
            )
        data = (message.audio if kind == AUDIO_DATA_STAMPED else message).data
        samples, channels, rate = np.frombuffer(data, layout), info.channels, info.sample_rate
    if not (MIN_RATE <= rate <= MAX_RATE and 1 <= channels <= MAX_CHANNELS):
        raise InputError(f"it claims {channels} channels at {rate} Hz")
    full_scale = 1 if samples.dtype.kind == "f" else 2 ** (8 * samples.itemsize - 1)
    scaled = np.nan_to_num(samples.astype(np.float32) / full_scale).clip(-1, 1)
    return Sound(scaled.reshape(-1, channels), rate)
