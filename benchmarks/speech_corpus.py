"""Builds labelled recordings: `fit` for the calibration and `test` for the benchmark.

No voice, person, noise or sentence of other speech is in both.
"""

import argparse
import csv
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soxr

from dialogue_manager.speech.audio import RATE, Samples, Sound, at_level, read_mono, to_wav
from dialogue_manager.speech.grammar import STOP, grammar_path, read_grammar
from nao_bridge.sim.acoustics import fan, hiss, in_room, motors
from nao_bridge.sim.voices import Voice

PARTS = ("fit", "test")
VOICES = {"fit": ("bryce", "kristin"), "test": ("cori", "john", "ljspeech")}
PHRASES_AN_ACT = 4
STOPS = 10
NOISES = 60
SPEECH_LEVEL = -26
OTHER_SPEECH = """
what time is it; I had soup for lunch; the meeting starts at three; it is raining again today;
could you pass the salt; my battery is almost flat; she left her keys at home; who wrote this book;
the red car is parked outside; I think the camera is broken; we need more coffee; how old are you;
is this thing recording; he turned forty last week; they walked to the station; close the window;
can you dance for me; that was a long day; tell me a joke; where did I put my glasses;
I will be back on Monday; look at the ceiling; the sky is very blue; let me check my notes;
how much does it cost; sing a song; the train was late; my sister plays the piano;
turn on the light; pick a number; do you like music; put the kettle on; take your time;
move the meeting to Friday; what do you think; go to sleep; good grief; raise your arms;
wave your hand; open the door; can you hear me; sit down; stand up; what is your name;
excuse me; never mind; one moment; oh dear; maybe later; over here; let me think; how strange;
table; window; seven; banana; light; night; shop; top; less; guess; toe; snow; lift; laugh;
yellow; pillow; black; bag; white; rice; spot; stuff; chess; yet; note; low; four; Howard;
hmm; um; wow; oops; sorry; why; robot; water; paper; Monday; twelve; green; music; little
"""
NEAR_MISSES = """
step; stock; stomp; drop; hop; start; stack; soft; loft; let; theft; shelf; lest; ride; ripe; fight;
bright; kite; rate; late; gate; grade; crate; wake; way; wet; mess; dress; yeast; year; yell;
know how; toad; slow; show; nose; hope; rope; hollow; fellow; jello; pie; buys; bike; bite; pack;
buck; bank; salt; fault; hall; tanks; ranks; agent; a game; foreign; former; award; street; strange;
police; relief; connect; collect; purpose; long; song; cake; obey; up; down; on; off; go; two;
three; five; nine; dog; cat; house; happy; hang on; not sure; no idea; all night; turn it off;
go home; that's life; take a seat; thank goodness; good night; good luck; let's see; see the doctor;
well then; come in; pick a card; keep quiet; stand by; step aside; one more coffee; walk the dog;
back at noon; top shelf; stamp; stall; stork; steep; stoop; swap; chop; mop; pop; slap; sock; stub;
laughed; leapt; leaf; lent; lived; heft; deaf; ledge; rhyme; rise; might; tight; height; rat; root;
riot; bless; yeti; jess; yak; yap; yard; gas; vest; used; mow; gnome; node; nor; new; though; dough;
soap; cope; knob; hide; hike; hive; tie; guy; my; bay; boy; buyer; bat; batch; bake; rack; sack;
hold; haunt; malt; health; waist; wade; wave; wheat; eight; grape; grain; greet; trait; stray;
strain; state; ring; rung; gong; thinks; banks; hang; halo; cello; below; hero; agenda;
against; begin; forehead; forest; forty; toward; backyard; backpack; awkward; bedroom; perfume;
prefect; corrupt; carrot; exact change; contain; venue; really; lease; oak; bouquet; good boy;
good point; thank him; turnip; turn it up; go figure; no way home; not yet; all done; let it be;
step down; left over; write it down; hi fi; go shopping; move house; straight face; carry out;
keep cool; well said; good news; that is all; once upon a time; come along; take care; drop by
"""
NEAR_VOICES = (*VOICES["fit"], "norman")
PACES = (0.88, 1.15)

Recording = tuple[str, str, str, str, Samples]
"""Group, speaker, transcript, act and sound."""


def noisy(speech: Samples, ratio: int, random: np.random.Generator) -> Samples:
    """Put speech in a room with a walking robot, `ratio` decibels above its noise."""
    frames = speech[: len(speech) // 320 * 320].reshape(-1, 320)
    power = np.mean(frames**2, axis=1)
    gain = 10 ** (SPEECH_LEVEL / 20) / np.sqrt(power[power > power.max() / 1000].mean())
    spoken = np.pad(in_room(speech * gain, random), (RATE, RATE // 2))
    return spoken + at_level(motors(len(spoken), random), SPEECH_LEVEL - ratio)


def synthetic(part: str, random: np.random.Generator) -> Iterator[Recording]:
    """Yield each act equally often, with short phrases as often as long ones, and other speech."""
    phrases = defaultdict(lambda: defaultdict(list))
    for phrase, act in read_grammar(grammar_path("nao")).items():
        phrases[act][phrase.count(" ")].append(phrase)
    others = [(text.strip(), "None") for text in OTHER_SPEECH.split(";")[PARTS.index(part) :: 2]]
    for name in VOICES[part]:
        voice = Voice(name)
        commands = [
            (str(random.choice(by_length[random.choice(list(by_length))])), act)
            for act, by_length in sorted(phrases.items())
            for _ in range(PHRASES_AN_ACT)
        ]
        for text, act in [*commands, *[("stop", STOP)] * STOPS, *others]:
            speech = at_level(voice.say(text.capitalize()), SPEECH_LEVEL)
            yield "Piper, clean", name, text, act, np.pad(speech, RATE // 2)
            for ratio in (10, 5) if act != "None" else (random.choice((10, 5)),):
                yield f"Piper, {ratio} dB", name, text, act, noisy(speech, ratio, random)


def near_misses(random: np.random.Generator) -> Iterator[Recording]:
    """Yield short commands and what resembles them, higher or lower than the voices speak."""
    grammar = read_grammar(grammar_path("nao"))
    words = [phrase for phrase in grammar if " " not in phrase]
    pairs = [phrase for phrase in grammar if phrase.count(" ") == 1]
    others = [text.strip() for text in NEAR_MISSES.split(";")]
    for name in NEAR_VOICES:
        voice = Voice(name)
        for text in map(str, [*words * 4, *random.choice(pairs, 80, replace=False), *others]):
            speech = soxr.resample(voice.say(text.capitalize()), random.uniform(*PACES), 1)
            speech, act = at_level(speech, SPEECH_LEVEL), grammar.get(text, "None")
            if ratio := random.choice((0, 10, 10, 5)):
                yield f"Piper, {ratio} dB", name, text, act, noisy(speech, ratio, random)
            else:
                yield "Piper, clean", name, text, act, np.pad(speech, RATE // 2)


def people(part: str, folder: Path, random: np.random.Generator) -> Iterator[Recording]:
    """Yield the clips of half of the speakers."""
    with (folder / "index.tsv").open(newline="") as index:
        for row in csv.DictReader(index, delimiter="\t"):
            speaker = row["speaker"] if row["transcript"] else row["file"]
            if PARTS[zlib.crc32(speaker.encode()) % 2] == part:
                clip = read_mono(folder / row["file"])
                label = speaker, row["transcript"], row["act"]
                yield "people, clean", *label, clip
                if row["transcript"]:
                    yield "people, 10 dB", *label, noisy(clip, 10, random)


def other_paces(recordings: Iterator[Recording]) -> Iterator[Recording]:
    """Yield people's clean words slower and faster, since there are so few of them."""
    for group, speaker, transcript, act, clip in recordings:
        if transcript and group == "people, clean":
            for pace in PACES:
                yield "other pace", speaker, transcript, act, soxr.resample(clip, pace, 1)


def noises(random: np.random.Generator) -> Iterator[Recording]:
    """Yield noises that start and end over a quiet fan."""
    for number in range(NOISES):
        length = int(random.uniform(0.3, 4) * RATE)
        burst = hiss(length, random, random.uniform(0, 2))
        knock = burst * np.exp(-np.arange(length) / (0.04 * RATE))
        noise = (motors(length, random), burst, knock)[number % 3]
        sound = np.pad(in_room(at_level(noise, random.uniform(-36, -20)), random), RATE)
        yield "noise", "-", "", "None", sound + at_level(fan(len(sound), random), -55)


def build(part: str, folder: Path, clips: Path) -> None:
    """Write one part's recordings and their `index.tsv`."""
    random = np.random.default_rng(PARTS.index(part))
    folder.mkdir(parents=True, exist_ok=True)
    rows = [("file", "group", "speaker", "transcript", "act")]
    sources = [people(part, clips, random), noises(random), synthetic(part, random)]
    if part == "fit":
        sources.append(near_misses(np.random.default_rng(len(PARTS))))
        sources.append(other_paces(people(part, clips, random)))
    for source in sources:
        for *label, samples in source:
            rows.append((f"{len(rows):04}.wav", *label))
            (folder / rows[-1][0]).write_bytes(to_wav(Sound(samples, RATE)))
    with (folder / "index.tsv").open("w", newline="") as index:
        csv.writer(index, delimiter="\t").writerows(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write fit/ and test/")
    parser.add_argument("--clips", type=Path, default=Path("../shared/speech-clips"))
    arguments = parser.parse_args()
    for each in PARTS:
        build(each, arguments.folder / each, arguments.clips)
