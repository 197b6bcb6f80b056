"""Fits the simulated recogniser to a wizard corpus."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean, pstdev, pvariance, variance

from dialogue_manager.errors import InputError
from dialogue_manager.learning.corpus import Dialogue
from nao_bridge.study.acts import NONE, movement
from nao_bridge.study.hindsight import Finding, WizardTurn, findings, wizard_turns
from nao_bridge.study.interpreter import Interpreter
from nao_bridge.study.recogniser import ANY, Confidences, Counts, RecogniserModel, Results, Stray
from nao_bridge.study.stored import VERSION
from nao_bridge.study.user import PAUSE

MISSED = round(1.6 / (5.4 + 0.52 + 1.6), 3)
"""From a 2013 draft of Lison's thesis: an utterance with no result leaves no trace in a corpus."""
MOVEMENT_SECONDS = 4.4
"""A corpus has no times. The simulated Nao takes this long for the mean movement in Lison's."""
ENOUGH = 10
"""The results that an act needs for confidences of its own."""
UNSEEN = (0.5, 0.15)
"""The confidence of a kind of result that the corpus lacks, and that is then never drawn."""


def fit_recogniser(
    dialogues: Sequence[Dialogue], interpreter: Interpreter, source: str
) -> RecogniserModel:
    """Return the recogniser that errs as a corpus's did. Each dialogue counts as one speaker."""
    turns = [wizard_turns(dialogue, interpreter) for dialogue in dialogues]
    judged = [[each for each in findings(some) if each.turn.words != NONE] for some in turns]
    speakers = [_turns(some, "right") for some in judged]
    found = [each for some in judged for each in some]
    right, wrong, stray = (_turns(found, verdict) for verdict in ("right", "wrong", "stray"))
    movements = sum(bool(movement(turn.action)) for some in turns for turn in some)
    if len(right) < ENOUGH or not movements:
        raise InputError(
            f"the corpus has {len(right)} utterances that the wizard followed and {movements} "
            f"movements; a fit needs at least {ENOUGH} and 1"
        )
    spoken = len(right) + len(wrong)
    waiting = spoken / (1 - MISSED) * fmean(PAUSE)
    repeats = _turns((each for each in found if each.is_repeat), "right")
    first_tries = _confidences(_turns((each for each in found if not each.is_repeat), "right"))
    between = _between(speakers, _confidences(right))
    return RecogniserModel(
        version=VERSION,
        source=source,
        turns=len(found),
        missed=MISSED,
        misheard=round(len(wrong) / spoken, 3),
        between_speakers=round(between, 3),
        when_repeated=round(fmean(_residuals(repeats, first_tries) or [0.0]), 3),
        right={
            act: (mean, round(_less(deviation, between), 3))
            for act, (mean, deviation) in first_tries.items()
        },
        wrong=Results(_count(turn.heard for turn in wrong), _confidences(wrong)),
        confusions=_grouped(
            (each.said, each.turn.heard) for each in found if each.verdict == "wrong" and each.said
        ),
        moving=_stray([t for t in stray if t.scene.moving], movements * MOVEMENT_SECONDS),
        still=_stray([t for t in stray if not t.scene.moving], waiting),
        phrases=_grouped((turn.heard, turn.words.lower()) for turn in (*wrong, *stray)),
    )


def _turns(found: Iterable[Finding], verdict: str) -> list[WizardTurn]:
    return [each.turn for each in found if each.verdict == verdict]


def _count(items: Iterable[str]) -> Counts:
    return dict(Counter(sorted(items)).most_common())


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, Counts]:
    groups = defaultdict(list)
    for key, item in pairs:
        groups[key].append(item)
    return {key: _count(groups[key]) for key in sorted(groups)}


def _stray(turns: Sequence[WizardTurn], seconds: float) -> Stray:
    acts = _count(turn.heard for turn in turns)
    return Stray(acts, _confidences(turns), round(len(turns) / seconds, 4))


def _confidences(turns: Sequence[WizardTurn]) -> Confidences:
    counts = Counter(turn.heard for turn in turns)
    groups = defaultdict(list)
    for turn in turns:
        groups[turn.heard if counts[turn.heard] >= ENOUGH else ANY].append(turn.confidence)
    if turns and len(groups[ANY]) < ENOUGH:
        groups[ANY] = [turn.confidence for turn in turns]
    return {ANY: UNSEEN} | {
        act: (round(fmean(scores), 3), round(pstdev(scores), 3))
        for act, scores in sorted(groups.items())
    }


def _residuals(turns: Iterable[WizardTurn], confidences: Confidences) -> list[float]:
    return [turn.confidence - confidences.get(turn.heard, confidences[ANY])[0] for turn in turns]


def _between(speakers: Sequence[Sequence[WizardTurn]], confidences: Confidences) -> float:
    """Return the deviation of the speakers' mean confidences, less what chance explains."""
    residuals = [_residuals(turns, confidences) for turns in speakers if len(turns) > 1]
    if len(residuals) < 2:
        return 0.0
    by_chance = fmean(pvariance(each) / (len(each) - 1) for each in residuals)
    return _less(math.sqrt(variance(map(fmean, residuals))), math.sqrt(by_chance))


def _less(deviation: float, part: float) -> float:
    return math.sqrt(max(0.0, deviation**2 - part**2))
