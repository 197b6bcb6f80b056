"""Generated domains of any size, each with inputs and their right answers in closed form."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np
from domain_text import effect, initial, model, put, rule, when

Distribution = dict[str, float]


class Step(NamedTuple):
    """An observation, and the distribution that the variable `answer` must then have."""

    observation: dict[str, object]
    answer: Distribution


class Workload(NamedTuple):
    """The sections of a domain, and a source of ever-new steps."""

    sections: str
    step: Callable[[Random], Step]


def error(found: Distribution, right: Distribution) -> float:
    """Return the largest difference between two distributions."""
    return max(abs(found.get(value, 0) - right.get(value, 0)) for value in {*found, *right})


def n_best(size: int) -> Workload:
    """A long N-best list of fresh text, under 20 patterns and a choice of action."""
    return _commands(rules=20, hypotheses=size)


def many_rules(size: int) -> Workload:
    """Many rules that read one variable and set another, under a 5-best list of fresh text."""
    return _commands(rules=size, hypotheses=5)


def many_votes(size: int) -> Workload:
    """Many uncertain rules that all fire at once, each for its own value of one variable."""
    chances = [0.2 + 0.6 * index / size for index in range(size)]
    rules = (
        rule(when("u_u", "vote", "contains"), effect(put("answer", f"v{index}"), prob=chance))
        for index, chance in enumerate(chances)
    )
    shares = _shares(chances)

    def step(random: Random) -> Step:
        score = random.uniform(0.5, 0.9)
        answer = {f"v{index}": score * share for index, share in enumerate(shares)}
        return Step({"u_u": {f"vote {_word(random)}": score}}, _with_none(answer))

    return Workload(model("u_u", *rules), step)


def objects(size: int) -> Workload:
    """Objects whose colours are uncertain, under one rule that picks any of the colour asked."""
    return _objects(size, {})


def predicted_objects(size: int) -> Workload:
    """The same, with a prediction on the rule's output."""
    total = size * (size + 1) / 2
    return _objects(size, {f"o{index}": (index + 1) / total for index in range(size)})


def long_dialogue() -> Workload:
    """A goal that is predicted, heard, acted on and carried over, with new words each turn."""
    sections = (
        initial("answer", {"left": 0.5, "right": 0.5}),
        model("u_u", rule(when("u_u", "{Side} to {Place}"), put("side", "{Side}"))),
        model("u_u", rule(when("u_u", "* to {Place}"), effect(put("a_m", "Go({Place})"), util=1))),
        model("a_m", rule(when("a_m", "Go({Place})"), put("u_m", "Going to {Place}"))),
        model(
            "u_m",
            rule(
                effect(put("answer", "{answer}"), prob=0.6),
                *(effect(put("answer", side), prob=0.2) for side in ("left", "right")),
            ),
        ),
        model("answer", rule(put("side^p", "{answer}"))),
    )
    left = 0.5

    def step(random: Random) -> Step:
        nonlocal left
        score, place = random.uniform(0.3, 0.7), _word(random)
        left = 0.2 + 0.6 * left * score / (left * score + (1 - left) * (1 - score))
        heard = {f"left to {place}": score, f"right to {place}": 1 - score}
        return Step({"u_u": heard}, {"left": left, "right": 1 - left})

    return Workload("".join(sections), step)


def _commands(rules: int, hypotheses: int) -> Workload:
    understanding = (
        rule(when("u_u", f"(fetch|get) (the)? item{index}", "contains"), put("answer", f"i{index}"))
        for index in range(rules)
    )
    choice = rule(when("answer", "{Item}"), effect(put("a_m", "Fetch({Item})"), util=1))

    def step(random: Random) -> Step:
        heard: Distribution = {}
        answer: Distribution = {}
        for _ in range(hypotheses):
            index, score = random.randrange(rules), random.uniform(0.6, 0.9) / hypotheses
            heard[f"{_word(random)} get the item{index} {_word(random)}"] = score
            answer[f"i{index}"] = answer.get(f"i{index}", 0) + score
        return Step({"u_u": heard}, _with_none(answer))

    return Workload(model("u_u", *understanding) + model("answer", choice), step)


def _objects(size: int, prediction: Distribution) -> Workload:
    sections = model("wanted", rule(when("colour({O})", "{wanted}"), put("answer", "{O}")))
    if prediction:
        effects = (effect(put("answer^p", name), prob=p) for name, p in prediction.items())
        sections = initial("answer", {"None": 1}) + model("answer", rule(*effects)) + sections

    def step(random: Random) -> Step:
        reds = [random.uniform(0.1, 0.9) for _ in range(size)]
        seen = {f"colour(o{i})": {"red": red, "blue": 1 - red} for i, red in enumerate(reds)}
        answer = _with_none({f"o{index}": share for index, share in enumerate(_shares(reds))})
        if prediction:
            answer = {name: p * prediction.get(name, 0.02) for name, p in answer.items()}
            total = sum(answer.values())
            answer = {name: p / total for name, p in answer.items()}
        return Step({**seen, "wanted": "red"}, answer)

    return Workload(sections, step)


def _shares(chances: list[float]) -> list[float]:
    """Return each voter's expected share of the votes cast, by counting those of the others."""
    counts = np.ones(1)
    before, after = [], []
    for chance in chances:
        before.append(counts)
        counts = np.convolve(counts, [1 - chance, chance])
    share = 1 / np.arange(1, len(chances) + 1)
    for chance in reversed(chances):
        after.append(share)
        share = (1 - chance) * share[:-1] + chance * share[1:]
    triples = zip(chances, before, reversed(after), strict=True)
    return [chance * float(earlier @ later) for chance, earlier, later in triples]


def _with_none(distribution: Distribution) -> Distribution:
    return {**distribution, "None": 1 - sum(distribution.values())}


def _word(random: Random) -> str:
    return "".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=10))
