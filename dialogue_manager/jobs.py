"""Runs the parts of a long job on all cores, with a progress bar."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], label: str, jobs: int = -1
) -> list[Result]:
    """Return `work(task)` for each task, in order. `jobs` counts processes; -1 is one a core.

    Each task must carry its own seed. `joblib.parallel_config` can choose a cluster instead.
    """
    from joblib import Parallel, delayed
    from tqdm import tqdm

    parallel = Parallel(n_jobs=jobs if len(tasks) > 1 else 1, return_as="generator")
    results = parallel(delayed(work)(task) for task in tasks)
    return list(tqdm(results, desc=label, total=len(tasks), disable=None, leave=False))
