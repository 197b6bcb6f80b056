"""A microphone on this computer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dialogue_manager.errors import InputError
from dialogue_manager.speech.audio import Sound

BLOCK_SECONDS = 0.05


@contextmanager
def recording(device: str | int | None, take: Callable[[Sound], object]) -> Iterator[None]:
    """Pass on a device's sound, from another thread. `None` is the system's default device."""
    try:
        import sounddevice
    except OSError:
        raise InputError("a local microphone needs PortAudio: apt install libportaudio2") from None
    try:
        rate = round(sounddevice.query_devices(device, "input")["default_samplerate"])
        stream = sounddevice.InputStream(
            rate,
            round(rate * BLOCK_SECONDS),
            device,
            channels=1,
            callback=lambda block, *_: take(Sound(block.copy(), rate)),
        )
        stream.start()
    except (sounddevice.PortAudioError, ValueError) as error:
        inputs = [d["name"] for d in sounddevice.query_devices() if d["max_input_channels"]]
        if not inputs:
            raise InputError("this computer has no microphone; plug one in, or type") from None
        raise InputError(
            f"cannot record ({' '.join(str(error).split())}); set `device` to one of: "
            + "; ".join(inputs)
        ) from None
    try:
        yield
    finally:
        stream.close()
