"""Fits a calibration to labelled recordings."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.files import read_text
from dialogue_manager.speech.audio import read_blocks
from dialogue_manager.speech.calibration import (
    FAMILIAR,
    Calibration,
    by_act,
    calibration_error,
    familiarity,
)
from dialogue_manager.speech.endpointing import Endpointer, Framer, Segment, VoiceDetector
from dialogue_manager.speech.grammar import Grammar, normalise
from dialogue_manager.speech.recogniser import Evidence, Recogniser
from dialogue_manager.speech.words import learn_words, speaker_folds

NO_COMMAND = "None"
FEWEST_EXAMPLES = 5
ACT_SHRINKAGE, COMMAND_SHRINKAGE = 0.25, 1.0
"""These keep a few recordings from giving certainty."""
VOICE_GROWTH = 2 / 3
"""A speaker's weight is this power of their number of recordings, so that no voice rules."""

Numbers = NDArray[np.float64]


class Recording(NamedTuple):
    """A sound file with one utterance, and its act. The rest is empty if it is unknown."""

    path: Path
    act: str
    transcript: str = ""
    speaker: str = ""


class Example(NamedTuple):
    """What an engine made of an utterance, and the act that was meant."""

    evidence: Evidence
    act: str
    transcript: str = ""
    speaker: str = ""


def read_labels(path: Path, grammar: Grammar) -> list[Recording]:
    """Read a table with tabs between the columns `file` and `act`, or `file` and `transcript`."""
    rows = csv.reader(io.StringIO(read_text(path)), delimiter="\t", quoting=csv.QUOTE_NONE)
    lines = [
        (rows.line_num, [cell.strip().strip('"') for cell in row])
        for row in rows
        if "".join(row).strip()
    ]
    header = [name.lower() for name in lines[0][1]] if lines else []
    if "file" not in header or not {"act", "transcript"} & set(header):
        raise InputError(
            f"{path}: the first line must name the columns 'file' and either 'transcript' or "
            "'act', with tabs between them"
        )
    acts = {act.lower().replace(" ", ""): act for act in (NO_COMMAND, *grammar.values())}
    recordings = []
    for number, cells in lines[1:]:
        row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
        if not (file := path.parent / row["file"]).is_file():
            raise InputError(f"{path}:{number}: there is no file called '{row['file']}'")
        transcript = normalise(row.get("transcript", ""))
        said = row.get("act") or grammar.get(transcript, NO_COMMAND)
        if not (act := acts.get(said.lower().replace(" ", ""))):
            hint = suggestion(said, acts.values())
            raise InputError(f"{path}:{number}: the grammar has no act '{said}'{hint}")
        recordings.append(Recording(file, act, transcript, row.get("speaker", "")))
    return recordings


def examine(recording: Recording, recogniser: Recogniser, detector: VoiceDetector) -> Example:
    """Recognise the longest utterance that end-pointing finds in a recording."""
    segments = filter(None, _segments(recording.path, detector))
    longest = max(segments, key=lambda segment: len(segment.samples), default=None)
    evidence = recogniser.recognise(longest.samples) if longest else Evidence({}, {})
    return Example(evidence, *recording[1:])


def _segments(path: Path, detector: VoiceDetector) -> Iterator[Segment | None]:
    detector.reset()
    framer, endpointer = Framer(), Endpointer(detector)
    for block in read_blocks(path):
        yield from map(endpointer.feed, framer.split(block))
    yield from map(endpointer.feed, framer.finish())
    yield endpointer.finish()


def fit(engine: str, examples: Sequence[Example], grammar: Grammar) -> Calibration:
    """Return the calibration under which the labels are likeliest."""
    heard = [example for example in examples if example.evidence.scores]
    commands = sum(example.act != NO_COMMAND for example in heard)
    if min(commands, len(heard) - commands) < FEWEST_EXAMPLES:
        raise InputError(
            f"calibration needs speech in {FEWEST_EXAMPLES} recordings of commands and as many "
            f"of other things; it was heard in {commands} and {len(heard) - commands}"
        )
    words = _words(heard, grammar)
    known = _familiarity_to_strangers(heard, list(words), grammar) if words else [{}] * len(heard)
    scores = np.full((len(heard), len(set(grammar.values()))), -1e9)
    familiar, right = np.zeros(scores.shape), np.zeros(scores.shape, bool)
    for row, (evidence, meant, *_) in enumerate(heard):
        for column, (phrase, score) in enumerate(by_act(evidence.scores, grammar).items()):
            scores[row, column], right[row, column] = score, grammar[phrase] == meant
            familiar[row, column] = known[row].get(grammar[phrase], 0.0)
    listed = right.sum(axis=1) > 0
    recorded = Counter(example.speaker for example in heard)
    say = np.array([recorded[example.speaker] ** (VOICE_GROWTH - 1) for example in heard])
    say /= say.mean()

    temperature, trust = _fit_acts(scores[listed], familiar[listed], right[listed], say[listed])
    cues = {name: [e.evidence.cues[name] for e in heard] for name in heard[0].evidence.cues}
    if words:
        best = (scores / temperature + trust * familiar).argmax(axis=1)
        cues[FAMILIAR] = familiar[np.arange(len(heard)), best].tolist()
    table = np.reshape(list(cues.values()), (len(cues), len(heard))).T
    bias, weights = _fit_command(table, listed, say)
    return Calibration(
        engine,
        temperature=round(temperature, 4),
        bias=round(bias, 4),
        weights=dict(zip(cues, weights.round(5).tolist(), strict=True)),
        version=3,
        word_trust=round(trust, 4),
        words=words,
    )


def _fit_acts(
    scores: Numbers, familiar: Numbers, right: NDArray[np.bool_], say: Numbers
) -> tuple[float, float]:
    """Return the softmax's temperature and its trust in learned words."""

    def surprise(values: Numbers) -> float:
        tempered = scores / np.exp(values[0]) + values[1] * familiar
        return float((np.logaddexp.reduce(tempered, axis=1) - tempered[right]) @ say)

    best = _least(surprise, 2, ACT_SHRINKAGE)
    return float(np.exp(best[0])), float(best[1])


def _fit_command(cues: Numbers, listed: NDArray[np.bool_], say: Numbers) -> tuple[float, Numbers]:
    """Return the bias and the weights of the log odds that the act meant is among those listed."""
    mean, spread = cues.mean(axis=0), cues.std(axis=0) + 1e-3
    scaled = (cues - mean) / spread

    def surprise(values: Numbers) -> float:
        odds = values[0] + scaled @ values[1:]
        return float(np.logaddexp(0, np.where(listed, -odds, odds)) @ say)

    best = _least(surprise, 1 + len(mean), COMMAND_SHRINKAGE)
    weights = best[1:] / spread
    return float(best[0] - weights @ mean), weights


def _least(surprise: Callable[[Numbers], float], size: int, shrinkage: float) -> Numbers:
    from scipy.optimize import minimize

    found = minimize(lambda v: surprise(v) + shrinkage * v @ v, np.zeros(size), method="L-BFGS-B")
    return np.asarray(found.x)


def _words(
    examples: Sequence[Example], grammar: Grammar, wanted: list[str] | None = None
) -> dict[str, list[float]]:
    """Learn the wanted phrases, or else all that were recorded often enough."""
    known = [e for e in examples if e.evidence.sound and (e.transcript or e.act == NO_COMMAND)]
    texts = [e.transcript if grammar.get(e.transcript) == e.act else "" for e in known]
    return learn_words([example.evidence.sound for example in known], texts, wanted)


def _familiarity_to_strangers(
    examples: Sequence[Example], wanted: list[str], grammar: Grammar
) -> list[dict[str, float]]:
    """Judge each recording by words learned without its speaker, or they would seem infallible."""
    folds = speaker_folds([example.speaker for example in examples])
    pairs = list(zip(examples, folds, strict=True))
    words = {
        left_out: _words([example for example, fold in pairs if fold != left_out], grammar, wanted)
        for left_out in set(folds)
    }
    return [familiarity(words[fold], example.evidence, grammar) for example, fold in pairs]


def summary(calibration: Calibration, examples: Sequence[Example], grammar: Grammar) -> str:
    """Say how a calibration does on the recordings that it was fitted to."""
    claims, commands, others = [], [], []
    for evidence, act, *_ in examples:
        text, claim = next(iter(calibration.n_best(evidence, grammar).items()), ("", 0.0))
        claims.append((claim, right := grammar.get(text) == act))
        if act == NO_COMMAND:
            others.append(claim > 0.5)
        else:
            commands.append(claim > 0.5 and right)
    return (
        f"Over 0.5: the right act for {sum(commands)} of {len(commands)} commands, and some act "
        f"for {sum(others)} of {len(others)} other recordings. Calibration error: "
        f"{calibration_error(claims):.3f}. New speakers will do worse."
    )
