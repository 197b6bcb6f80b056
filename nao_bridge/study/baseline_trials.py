"""The baselines as contestants in imitating a wizard."""

from collections.abc import Sequence
from functools import partial

from dialogue_manager.learning.corpus import Dialogue
from dialogue_manager.learning.curves import Trial
from dialogue_manager.learning.imitation import Agreement
from nao_bridge.study.baselines import BASELINES, predictions


def baseline_trials() -> dict[str, Trial]:
    """Return a trial for each baseline, by name."""
    return {name: partial(_try, name) for name in BASELINES}


def _try(name: str, training: Sequence[Dialogue], test: Sequence[Dialogue]) -> Agreement:
    hits = [
        guess == example.action
        for dialogue in test
        for example, guess in zip(dialogue, predictions(name, training, dialogue), strict=True)
        if example.is_chosen
    ]
    return Agreement(sum(hits), len(hits))
