"""Agreement with the wizard on dialogues that a manager has not learned from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from dialogue_manager.errors import InputError
from dialogue_manager.jobs import in_parallel
from dialogue_manager.learning.corpus import Dialogue
from dialogue_manager.learning.imitation import Agreement, Learner

# Learns from the first dialogues, and is tested on the second. It is sent to other processes.
Trial = Callable[[Sequence[Dialogue], Sequence[Dialogue]], Agreement]
Fold = tuple[Sequence[Dialogue], Sequence[Dialogue]]

_FIRST_SIZE = 25


def rules_trial(learner: Learner) -> Trial:
    """Return the trial of a domain's rules."""
    return partial(_try_rules, replace(learner, jobs=1))


def leave_one_out(dialogues: Sequence[Dialogue]) -> list[Fold]:
    """Return a fold for each dialogue. Training starts with the one after it, and goes round."""
    if len(dialogues) < 2:
        raise InputError("leaving out each dialogue in turn takes at least two, one a file")
    return [((*dialogues[n + 1 :], *dialogues[:n]), (each,)) for n, each in enumerate(dialogues)]


def first_turns(dialogues: Sequence[Dialogue], turns: int) -> list[Dialogue]:
    """Return the dialogues, cut off after some turns in all."""
    kept = []
    for dialogue in dialogues:
        if turns > 0:
            kept.append(dialogue[:turns])
        turns -= len(dialogue)
    return kept


def doubling_sizes(folds: Sequence[Fold]) -> Iterator[int]:
    """Yield the numbers of training turns for a curve, from none to all."""
    most, size = max(sum(map(len, training)) for training, _ in folds), _FIRST_SIZE
    yield 0
    while size < most:
        yield size
        size *= 2
    yield most


def curves(
    trials: Mapping[str, Trial], folds: Sequence[Fold], sizes: Sequence[int], jobs: int = -1
) -> dict[str, dict[int, Agreement]]:
    """Return each manager's agreement over all folds, after each number of training turns."""
    keys = [(name, size) for size in reversed(sizes) for name in trials]
    tasks = [
        (trials[name], first_turns(training, size), test)
        for name, size in keys
        for training, test in folds
    ]
    results = iter(in_parallel(_run, tasks, "held-out dialogues", jobs))
    found: dict[str, dict[int, Agreement]] = {name: {} for name in trials}
    for name, size in keys:
        each = [next(results) for _ in folds]
        found[name][size] = Agreement(*map(sum, zip(*each, strict=True)))
    return {name: dict(sorted(curve.items())) for name, curve in found.items()}


def _run(task: tuple[Trial, Sequence[Dialogue], Sequence[Dialogue]]) -> Agreement:
    trial, training, test = task
    return trial(training, test)


def _try_rules(
    learner: Learner, training: Sequence[Dialogue], test: Sequence[Dialogue]
) -> Agreement:
    return learner.agreement(learner.learn(training) if training else None, test)
