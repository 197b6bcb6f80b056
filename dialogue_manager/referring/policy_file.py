"""The file that keeps a learned policy."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from dialogue_manager.errors import InputError
from dialogue_manager.files import Header, read_versioned, write_text
from dialogue_manager.referring.bayes import Bayesian
from dialogue_manager.referring.behaviour import Behaviour
from dialogue_manager.referring.sarsa import Linear
from dialogue_manager.referring.task import MAX_KINDS, Task

FORMAT = "nao_dialogue referring policy"
VERSION = 1
MAX_BYTES = 5_000_000

_Weight = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Bayesian(Struct, tag="bayesian", forbid_unknown_fields=True):
    users: Annotated[dict[str, list[str]], Meta(max_length=MAX_KINDS)]
    difficult: list[str]
    behaviour: Behaviour


class _Linear(Struct, tag="linear", forbid_unknown_fields=True):
    weights: list[list[_Weight]]


class _File(Header, forbid_unknown_fields=True):
    entities: list[str]
    policy: _Bayesian | _Linear


def write_policy(policy: Bayesian | Linear, task: Task, path: Path) -> None:
    """Write a policy that was learned for a task."""
    stored: _Bayesian | _Linear
    if isinstance(policy, Linear):
        stored = _Linear(policy.weights.round(5).tolist())
    else:
        users = {name: task.named(known) for name, known in task.training.items()}
        difficult = [entity.name for entity in task.entities if entity.is_difficult]
        stored = _Bayesian(users, difficult, policy.behaviour)
    text = msgspec.json.encode(_File(FORMAT, VERSION, list(task.names), stored)).decode()
    write_text(path, (text if isinstance(policy, Linear) else msgspec.json.format(text)) + "\n")


def read_policy(path: Path, task: Task) -> Bayesian | Linear:
    """Read a policy for a task's entities, which it may list in another order."""
    file = read_versioned(path, _File, "policy file", Header(FORMAT, VERSION), MAX_BYTES)
    try:
        places = [task.place(name) for name in file.entities]
        if sorted(places) != list(range(len(task.entities))):
            raise InputError("it does not list each of the domain's entities once")
        if isinstance(file.policy, _Linear):
            return _linear(file.policy, places)
        return _bayesian(file.policy, task)
    except InputError as error:
        raise InputError(f"{path}: learn this policy again for the domain: {error}") from None


def _linear(stored: _Linear, places: list[int]) -> Linear:
    size = len(places)
    if [len(row) for row in stored.weights] != [1 + 2 * size] * size:
        raise InputError(f"it needs {size} rows of {1 + 2 * size} weights")
    order = np.argsort(places)
    return Linear(np.array(stored.weights)[order][:, [0, *(1 + order), *(1 + size + order)]])


def _bayesian(stored: _Bayesian, task: Task) -> Bayesian:
    users = {name: task.knowledge(known) for name, known in stored.users.items()}
    task = task.with_difficult(task.knowledge(stored.difficult))
    return Bayesian(replace(task, training=users), stored.behaviour)
