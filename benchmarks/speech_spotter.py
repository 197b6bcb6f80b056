"""Fits the detector of "stop" under the robot's voice, on the `fit` part of speech_corpus.py.

The simulated robot's voice is left out, since a real robot's is unknown too.
"""

import argparse
import csv
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
import soxr
from sklearn.linear_model import LogisticRegression

from dialogue_manager.files import write_text
from dialogue_manager.speech.audio import RATE, Samples, at_level, read_mono
from dialogue_manager.speech.decoding import Network
from dialogue_manager.speech.endpointing import FRAME
from dialogue_manager.speech.hub import fetch
from dialogue_manager.speech.listener import WINDOW
from dialogue_manager.speech.moonshine import FILES, REPOSITORY, REVISION
from dialogue_manager.speech.spotting import BORDER, Spotter, stretches
from dialogue_manager.speech.views import plain
from nao_bridge.sim.acoustics import fan, in_room, motors
from nao_bridge.sim.hearing_services import ROBOT_VOICE
from nao_bridge.sim.voices import Voice

WORD = "stop"
LENGTH = WINDOW * FRAME
SYLLABLE = RATE // 10
VOICE, LOUDEST_SYLLABLE = -26, (-29, -13)
ROUNDS, SHRINKAGE = 2, 0.0007
CAUTION = 1.6
"""Taken off the log odds, so that the simulated robot's own voice stays below even odds."""
MORE_VOICES = ("cori", "john", "ljspeech")
"""They only stand in for the robot, so they help no test of these voices as users."""
SENTENCES = """
Something soft is lying on the spot; Sorry, my software has a problem; I saw a small doll; That is
not so hot; Shall I start at the top; This part is too far apart; I suppose it is possible; Please
drop the sock in the box; The last object was not marked; It is dark, so I cannot see a lot; My
father bought some hard apples; I must ask somebody else; Stand up, and step across; Just a moment,
I am still stuck; Perhaps the doctor is at the shop; Our task is almost done; Should I cross the
hall; It costs a dollar at most; The stars are often out; Follow the path past the wall
"""


def loudest(samples: Samples) -> tuple[int, float]:
    """Return the place and the amplitude of the loudest syllable."""
    power = np.convolve(samples**2, np.ones(SYLLABLE) / SYLLABLE, "same")
    return int(power.argmax()), float(np.sqrt(power.max()))


def mixtures(
    folder: Path, count: int, sentences: list[Samples]
) -> Iterator[tuple[Samples, float, bool]]:
    """Yield speech with the word, another or none in it, its place from 0 to 1, and which.

    The speech is made of the sentences, or without any, of the folder's synthetic recordings.
    """
    random = np.random.default_rng(len(sentences))
    talk, people, voices, others = [], [], [], []
    with (folder / "index.tsv").open(newline="") as index:
        for row in csv.DictReader(index, delimiter="\t"):
            text, synthetic = row["transcript"], row["group"].startswith("Piper")
            if text and "clean" in row["group"] and row["speaker"] != ROBOT_VOICE:
                sound = read_mono(folder / row["file"])
                if WORD not in text:
                    talk += [sound[RATE // 2 : -RATE // 2]] * synthetic
                    others += [sound] * (" " not in text)
                elif text == WORD and SYLLABLE < loudest(sound)[0] < len(sound) - SYLLABLE:
                    (voices if synthetic else people).append(sound)

    def one_of(sounds: list[Samples], spread: float) -> Samples:
        pace = spread ** random.uniform(-1, 1)
        return np.asarray(soxr.resample(sounds[random.integers(len(sounds))], pace, 1))

    for number in range(count):
        voice = np.concatenate([one_of(sentences or talk, 1.3) for _ in range(6)])
        start = random.integers(len(voice) - LENGTH)
        mixed = at_level(in_room(voice, random), VOICE)[start : start + LENGTH]
        mixed += at_level((fan, motors)[number % 2](LENGTH, random), random.uniform(-56, -36))
        place = random.integers(LENGTH // 4, 3 * LENGTH // 4)
        if kind := (people, people, people, voices, others, others, [], [], [])[number % 9]:
            peak, amplitude = loudest(word := one_of(kind, 1.14))
            word = in_room(
                word * 10 ** (random.uniform(*LOUDEST_SYLLABLE) / 20) / amplitude, random
            )
            mixed += np.pad(word, LENGTH)[LENGTH + peak - place :][:LENGTH]
        yield plain(mixed), place / LENGTH, kind is people or kind is voices


def more_talk() -> list[Samples]:
    """Return sentences that come near the word, by further voices."""
    texts = [" ".join(text.split()) for text in SENTENCES.split(";")]
    voices = map(Voice, MORE_VOICES)
    return [at_level(voice.say(text), VOICE) for voice in voices for text in texts]


def fit(examples: list[tuple[np.ndarray, float, bool]]) -> Spotter:
    """Fit to frames of the word and of other sound, adding those that look most like the word."""
    random = np.random.default_rng(0)
    rows, labels = [], []
    weights, bias = None, 0.0
    for _ in range(ROUNDS):
        for frames, place, is_word in examples:
            found, centre = stretches(frames.astype(np.float32)), round(place * len(frames))
            if is_word:
                chosen = [centre + random.integers(-1, 2)]
            elif weights is None:
                chosen = [centre, *random.integers(BORDER, len(found) - BORDER, 2)]
            else:
                chosen = [BORDER + (found[BORDER:-BORDER] @ weights).argmax()]
            rows.append(found[chosen])
            labels += [is_word] * len(chosen)
        table = np.vstack(rows)
        mean, spread = table.mean(axis=0), table.std(axis=0)
        shrinkage = np.full(len(labels), SHRINKAGE)
        model = LogisticRegression(max_iter=300).fit((table - mean) / spread, labels, shrinkage)
        weights = model.coef_[0] / spread
        bias = float(model.intercept_[0] - weights @ mean)
    return Spotter(1, WORD, round(bias - CAUTION, 4), [float(f"{w:.4g}") for w in weights])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="such as corpus/fit")
    parser.add_argument("--out", type=Path, required=True, help="the JSON file to write")
    arguments = parser.parse_args()
    model_folder = fetch(REPOSITORY, REVISION, FILES)
    network = Network(model_folder / FILES[0], model_folder / FILES[1])
    heard = [
        (network.middle(sound).astype(np.float16), *label)
        for count, talk in ((4500, []), (2700, more_talk()))
        for sound, *label in mixtures(arguments.folder, count, talk)
    ]
    write_text(arguments.out, msgspec.json.encode(fit(heard)).decode() + "\n")
