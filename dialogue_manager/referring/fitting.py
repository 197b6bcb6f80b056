"""Fits the data-driven simulation to logged dialogues (the paper's sections 5.1, 5.3 and 7.1)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed
from scipy.optimize import minimize_scalar, nnls
from sklearn.cluster import KMeans

from dialogue_manager.referring.behaviour import Behaviour, Timing
from dialogue_manager.referring.simulation import Session, Simulation, effort
from dialogue_manager.referring.task import Knowledge, Task

Outcomes = Counter[bool]


def fit(task: Task, sessions: Sequence[Session], kinds: int, seed: int) -> Simulation:
    """Return a simulation whose users, behaviour and times are those of some dialogues."""
    users = cluster(sessions, len(task.entities), kinds, seed)
    task = task.with_difficult(difficult(sessions, len(task.entities)))
    task = replace(task, users=users, training=users)
    return Simulation(task, _behaviour(task, sessions), _timing(sessions))


def witten_bell(outcomes: Outcomes, broader: float) -> float:
    """Return the chance of True, with a count for each outcome seen going to a broader estimate."""
    seen = len(+outcomes)
    return (outcomes[True] + seen * broader) / (outcomes.total() + seen) if seen else broader


def difficult(sessions: Sequence[Session], entities: int) -> set[int]:
    """Return the entities whose jargon drew more than the mean number of questions."""
    exchanges = (exchange for session in sessions for exchange in session.exchanges)
    questions = Counter(place for each in exchanges for place in each.asked if place in each.jargon)
    return {place for place, count in questions.items() if count > questions.total() / entities}


def cluster(
    sessions: Sequence[Session], entities: int, kinds: int, seed: int
) -> dict[str, Knowledge]:
    """Return the centres that k-means finds in what users knew, from least knowledge to most."""
    rows = [[place in session.before for place in range(entities)] for session in sessions]
    kinds = min(kinds, len({session.before for session in sessions}))
    means = KMeans(kinds, n_init=10, random_state=seed).fit(np.array(rows, float))
    centres = {frozenset(np.flatnonzero(row > 0.5).tolist()) for row in means.cluster_centers_}
    ranked = sorted(centres, key=lambda known: (len(known), sorted(known)))
    return {f"Kind{number}": known for number, known in enumerate(ranked, 1)}


def _behaviour(task: Task, sessions: Sequence[Session]) -> Behaviour:
    counts = _counts(task, sessions)
    unknown = counts["easy"] + counts["difficult"]
    anything = witten_bell(unknown + counts["known"] + counts["described"], 0.5)
    if_unknown = witten_bell(unknown, anything)
    behaviour = Behaviour(
        ask_unknown_easy=witten_bell(counts["easy"], if_unknown),
        ask_unknown_difficult=witten_bell(counts["difficult"], if_unknown),
        ask_known=witten_bell(counts["known"], anything),
        ask_descriptive=witten_bell(counts["described"], anything),
        complain_descriptive_known=witten_bell(counts["complained"], 0.5),
        follow_instruction=witten_bell(counts["followed"], 0.5),
    )
    return changed(behaviour, learn_per_repeat=_learning(task, sessions, behaviour))


def _counts(task: Task, sessions: Sequence[Session]) -> dict[str, Outcomes]:
    """Count the responses to mentions at which it is certain what the user knew."""
    counts: dict[str, Outcomes] = defaultdict(Counter)
    for session in sessions:
        known, heard = set(session.before), set[int]()
        for exchange in session.exchanges:
            counts["followed"].update({True: 1, False: exchange.attempts - 1})
            for place in exchange.described:
                counts["described"][place in exchange.asked] += 1
                if place in known:
                    counts["complained"][place in exchange.complained] += 1
            for place in exchange.jargon:
                level = "difficult" if task.entities[place].is_difficult else "easy"
                if place in known or place not in heard:
                    counts["known" if place in known else level][place in exchange.asked] += 1
            heard.update(exchange.jargon)
            known.update(set(exchange.asked).intersection(exchange.jargon))
    return counts


def _learning(task: Task, sessions: Sequence[Session], behaviour: Behaviour) -> float:
    """Return the likeliest chance of learning a term at a repeat, which logs never show."""
    stories: Counter[tuple[float, int, bool, bool]] = Counter()
    for session in sessions:
        responses = defaultdict(list)
        for exchange in session.exchanges:
            for place in set(exchange.jargon) - session.before:
                responses[place].append(place in exchange.asked)
        for place, asks in responses.items():
            if repeats := asks.index(True) if any(asks) else len(asks) - 1:
                ask = behaviour.ask_unknown(task.entities[place])
                stories[ask, repeats, any(asks), place in session.after] += 1
    if not stories:
        return behaviour.learn_per_repeat

    def surprise(rate: float) -> float:
        chances = [_chance(rate, behaviour.ask_known, story) for story in stories]
        return float(-np.log(np.maximum(chances, 1e-300)) @ list(stories.values()))

    return float(minimize_scalar(surprise, bounds=(0, 1), method="bounded").x)


def _chance(rate: float, ask_known: float, story: tuple[float, int, bool, bool]) -> float:
    """Return the likelihood of some repeats, which end in a question or else in the final test."""
    ask_unknown, repeats, asked, knows = story
    unknown, learned = 1.0, 0.0
    for repeat in range(1, repeats + 1):
        unknown, learned = unknown * (1 - rate), learned + unknown * rate
        if asked and repeat == repeats:
            return unknown * ask_unknown + learned * ask_known
        unknown, learned = unknown * (1 - ask_unknown), learned * (1 - ask_known)
    return learned if knows else unknown


def _timing(sessions: Sequence[Session]) -> Timing:
    efforts = np.array([effort(session.exchanges) for session in sessions], float)
    return Timing(*nnls(efforts, [session.seconds for session in sessions])[0].tolist())
