"""The speed of referring expressions, and their accuracy on users unlike the shipped ones."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from dialogue_manager import DialogueSystem
from dialogue_manager.referring.bayes import Bayesian
from dialogue_manager.referring.behaviour import Behaviour
from dialogue_manager.referring.evaluation import measure
from dialogue_manager.referring.logs import with_users
from dialogue_manager.referring.policies import BASELINES, Policy
from dialogue_manager.referring.sarsa import train
from dialogue_manager.referring.simulation import Simulation
from dialogue_manager.referring.task import Knowledge, Task
from dialogue_manager.referring.user_model import UserModel
from dialogue_manager.rules.reader import read_domain

FLIP = 0.12


def reordered(task: Task, random: Random) -> dict[str, Knowledge]:
    """Users know nested sets of terms, but in another order of difficulty."""
    order = random.sample(range(len(task.entities)), len(task.entities))
    return {name: frozenset(order[: len(known)]) for name, known in task.users.items()}


def noisy(task: Task, random: Random) -> dict[str, Knowledge]:
    """Each user's knowledge of each term is flipped with a chance of FLIP."""
    places = range(len(task.entities))
    return {
        name: known ^ {place for place in places if random.random() < FLIP}
        for name, known in task.users.items()
    }


def unrelated(task: Task, random: Random) -> dict[str, Knowledge]:
    """Each user knows as many terms as before, drawn independently."""
    places = range(len(task.entities))
    return {name: frozenset(random.sample(places, len(each))) for name, each in task.users.items()}


def strangers(task: Task, random: Random) -> dict[str, Knowledge]:
    """The training users stay, and the unseen ones are unrelated to them."""
    return {**unrelated(task, random), **task.training}


def contrary(task: Task, random: Random) -> dict[str, Knowledge]:
    """The training users stay, and the unseen ones know only the hardest terms."""
    ease = [
        sum(place in known for known in task.users.values()) for place in range(len(task.names))
    ]
    order = sorted(range(len(ease)), key=lambda place: (ease[place], random.random()))
    return {name: frozenset(order[: len(each)]) for name, each in task.users.items()} | dict(
        task.training
    )


def populations(task: Task, count: int, first_seed: int, *, sarsa: bool) -> None:
    """Print each policy's accuracy on all five users and on the unseen two, and its minutes."""
    for make in reordered, noisy, strangers, unrelated, contrary:
        scores: dict[str, list[tuple[float, float, float]]] = {}
        for seed in range(first_seed, first_seed + count):
            simulation = Simulation(with_users(task, make(task, Random(seed))))
            policies = {"jargon": BASELINES["jargon"]}
            if sarsa:
                policies["sarsa_data"] = train(simulation, seed, 5000)[0]
            policies["default"] = Bayesian(simulation.task, Behaviour())
            unseen = [name not in task.training for name in task.users]
            for name, policy in policies.items():
                table = measure(policy, simulation, seed, 100)
                row = table[..., 0].mean(), table[unseen, :, 0].mean(), table[..., 1].mean()
                scores.setdefault(name, []).append(row)
        for name, rows in scores.items():
            every, new, minutes = np.mean(rows, axis=0)
            print(
                f"{make.__name__:10} {name:11} {every:.1%} (worst {min(rows)[0]:.1%}), "
                f"unseen {new:.1%}, {minutes:.2f} min"
            )


class Timed(Policy):
    """Times each choice, with the update of the belief that it needs."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self.seconds: list[float] = []

    def uses_jargon(self, user: UserModel, place: int) -> bool:
        began = time.thread_time()
        choice = self._policy.uses_jargon(user, place)
        self.seconds.append(time.thread_time() - began)
        return choice


def large_domain(folder: Path, size: int) -> Path:
    """Write a domain that names each of many entities twice, two to an instruction."""
    entities = [
        f'<entity id="e{n}" jargon="term {n}" descriptive="thing {n}"/>' for n in range(size)
    ]
    users = [
        f'<user id="u{count}" knows="{" ".join(f"e{n}" for n in range(count))}"/>'
        for count in (1, size // 2, size)
    ]
    cases = [
        f'<case><condition><if var="step" value="{n}"/></condition><effect>'
        f'<set var="u_m" value="Join {{@e{n * 7 % size}}} to {{@e{(n * 7 + 3) % size}}}."/>'
        "</effect></case>"
        for n in range(size)
    ]
    (path := folder / "domain.xml").write_text(
        f"<domain><entities>{''.join(entities + users)}</entities>"
        f'<model trigger="step"><rule>{"".join(cases)}</rule></model></domain>'
    )
    return path


def report(what: str, seconds: list[float]) -> None:
    """Print a summary in milliseconds."""
    worst = np.percentile(seconds, 99)
    print(f"{what}: median {1e3 * median(seconds):.3f} ms, 99th percentile {1e3 * worst:.3f} ms")


def cpu_time(work: Callable[[], object]) -> float:
    """Return the seconds of CPU that some work takes."""
    began = time.process_time()
    work()
    return time.process_time() - began


def speed(task: Task) -> None:
    """Time training, choices and whole turns."""
    print(f"5,000 training dialogues: {cpu_time(lambda: train(Simulation(task), 0, 5000)):.1f} s")
    with TemporaryDirectory() as folder:
        large = read_domain(large_domain(Path(folder), 200))
    assert large.lexicon
    for each, dialogues in (task, 200), (large.lexicon.task, 12):
        simulation = Simulation(each)
        policies = {"default": Bayesian(each, Behaviour()), "SARSA": train(simulation, 0, 20)[0]}
        for name, policy in policies.items():
            measure(timed := Timed(policy), simulation, 0, dialogues)
            report(f"A choice by {name}, {len(each.entities)} entities", timed.seconds)
    system = DialogueSystem(large)
    turns = [{"a_u": "Confirm", "step": step} for step in range(200)]
    report("A turn, 200 entities", [cpu_time(lambda t=t: system.observe(t)) for t in turns])


def main() -> None:
    """Run the part that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["speed", "populations"])
    parser.add_argument("--count", type=int, default=20, help="populations of each sort")
    parser.add_argument("--seed", type=int, default=1000, help="the first population's seed")
    parser.add_argument("--sarsa", action="store_true", help="also train SARSA on each")
    arguments = parser.parse_args()
    lexicon = read_domain("broadband").lexicon
    assert lexicon
    if arguments.part == "speed":
        speed(lexicon.task)
    else:
        populations(lexicon.task, arguments.count, arguments.seed, sarsa=arguments.sarsa)


if __name__ == "__main__":
    main()
