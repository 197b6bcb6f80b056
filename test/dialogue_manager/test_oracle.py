"""Random domains, checked against pgmpy on a network built here from each domain's description.

The network has a node for every draw of every rule, as in Lison (2015). Nothing in it comes from
the engine. A dialogue has three turns: `first` sets x, y and the set s; `second` predicts z and
weighs actions; then z is observed, and actions are weighed again.
"""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

import domain_text as xml
import numpy as np
import pytest
from pgmpy.factors.discrete import TabularCPD
from pgmpy.inference import VariableElimination
from pgmpy.models import DiscreteBayesianNetwork

from dialogue_manager.inference import chains, outputs, pruning

LETTERS = ["a", "b", "c"]
OBJECTS = ["o1", "o2"]
ROOTS = ["p", "q", *(f"hue({name})" for name in OBJECTS)]
OUTPUTS = ["x", "y", "s"]


class Put(NamedTuple):
    variable: str
    value: str
    negated: bool = False


class Rule(NamedTuple):
    """Cases are pairs of a condition and effects; an effect is a weight and assignments."""

    cases: list
    priority: int = 1
    slot: str = ""

    def instances(self):
        return {"": [""], "O": OBJECTS, "V": LETTERS[:2]}[self.slot]


def random_table(random, values):
    weights = [random.randint(1, 4) for _ in values]
    return {value: weight / sum(weights) for value, weight in zip(values, weights, strict=True)}


def random_condition(random, names, depth=0):
    if depth < 2 and random.random() < 0.3:
        parts = [random_condition(random, names, depth + 1) for _ in range(2)]
        return (random.choice(["and", "or", "not"]), *parts)
    name = random.choice(names)
    relations = ["contains", "!contains"] if name == "s" else ["=", "!="]
    values = LETTERS if name == "s" else [*LETTERS, "None"]
    return (random.choice(relations), name, random.choice(values))


def random_rule(random, names, targets, *, is_utility=False, together=False):
    def put(target, value=None):
        wildcard = ["*"] if is_utility else []
        value = value or random.choice([*LETTERS, *LETTERS, "None", *wildcard])
        return Put(target, value, random.random() < 0.2)

    def effects(value=None):
        target = random.choice(targets)
        for index in range(random.randint(1, 2)):
            chosen = random.choices(targets, k=2) if together else [target] * random.randint(1, 2)
            weight = random.randint(-5, 9) / 2 if is_utility else random.randint(1, 5) / 10
            yield weight, [put(name, None if index else value) for name in chosen]

    slot = random.choice(["", "", "V", "O" if ROOTS[-1] in names else ""])
    if slot:
        plain = random.choice([name for name in names if name != "s"])
        test = ("=", "hue({O})", "a") if slot == "O" else ("!=", plain, "{V}")
        cases = [(test, list(effects(f"{{{slot}}}")))]
    else:
        cases = [(random_condition(random, names), list(effects())) for _ in range(2)]
    return Rule(cases, random.choice([1, 1, 2]), slot)


def written(rule, weight):
    def condition(part):
        if part[0] in ("and", "or", "not"):
            return xml.element(part[0], *map(condition, part[1:]))
        return xml.when(part[1], part[2], part[0])

    def put(one):
        relation = "!=" if one.negated else "="
        return xml.put(one.variable, one.value, relation=relation, exclusive=one.variable != "s")

    ranging = [xml.when("V", "[a,b]", "in")] if rule.slot == "V" else []
    cases = (
        xml.case(
            *ranging, condition(test), *(xml.effect(*map(put, e), **{weight: w}) for w, e in fx)
        )
        for test, fx in rule.cases
    )
    return xml.rule(*cases, priority=rule.priority)


def fill(text, filler):
    return text.replace("{O}", filler).replace("{V}", filler)


def names_in(part, filler):
    if part[0] in ("and", "or", "not"):
        return {name for each in part[1:] for name in names_in(each, filler)}
    return {fill(part[1], filler)}


def holds(part, world, filler):
    if part[0] in ("and", "or", "not"):
        truths = [holds(each, world, filler) for each in part[1:]]
        return {"and": all(truths), "or": any(truths), "not": not all(truths)}[part[0]]
    actual, wanted = world[fill(part[1], filler)], fill(part[2], filler)
    found = wanted in actual[1:-1].split(", ") if "contains" in part[0] else actual == wanted
    return found != part[0].startswith("!")


def applied(rule, world, filler):
    """Return the effects of the first true case."""
    effects = next((fx for test, fx in rule.cases if holds(test, world, filler)), [])
    return [
        (w, tuple(p._replace(value=fill(p.value, filler)) for p in puts)) for w, puts in effects
    ]


def inputs_of(rule, filler):
    return sorted({name for test, _ in rule.cases for name in names_in(test, filler)})


def pooled(name, draws):
    """The distribution of a variable, given the priority and effect of each draw."""
    puts = [(priority, put) for priority, effect in draws for put in effect if put.variable == name]
    banned = {"None"} | {put.value for _, put in puts if put.negated}
    best = min((priority for priority, _ in puts), default=None)
    votes = [put.value for priority, put in puts if priority == best and put.value not in banned]
    if name == "s" and puts:
        return {f"[{', '.join(sorted(set(votes)))}]": 1}
    return {value: n / len(votes) for value, n in Counter(votes).items()} or {"None": 1}


class Oracle:
    def __init__(self):
        self.model, self.states, self.evidence = DiscreteBayesianNetwork(), {}, {}

    def add(self, name, parents, distribution):
        worlds = product(*(self.states[parent] for parent in parents))
        rows = [distribution(dict(zip(parents, world, strict=True))) for world in worlds]
        self.states[name] = list(dict.fromkeys(value for row in rows for value in row))
        table = [[row.get(value, 0) for row in rows] for value in self.states[name]]
        self.model.add_node(name)
        self.model.add_edges_from((parent, name) for parent in parents)
        sizes = [len(self.states[parent]) for parent in parents]
        self.model.add_cpds(TabularCPD(name, len(table), table, parents, sizes))

    def add_rules(self, rules, targets):
        draws = {}
        for rule, filler in [(each, name) for each in rules for name in each.instances()]:

            def draw(world, rule=rule, filler=filler):
                table = Counter()
                for p, effect in applied(rule, world, filler):
                    table[rule.priority, effect] += p
                return {**table, (rule.priority, ()): 1 - table.total()}

            node = f"draw {len(self.states)}"
            self.add(node, inputs_of(rule, filler), draw)
            draws[node] = {put.variable for _, effect in self.states[node] for put in effect}
        for name in targets:
            parents = [node for node in draws if name in draws[node]]
            self.add(name, parents, lambda world, name=name: pooled(name, world.values()))

    def worlds(self, names):
        factor = VariableElimination(self.model).query(names, self.evidence, show_progress=False)
        for index, p in np.ndenumerate(factor.values):
            yield {v: self.states[v][i] for v, i in zip(factor.variables, index, strict=True)}, p

    def check_beliefs(self, system, names):
        for name in names:
            right = {world[name]: p for world, p in self.worlds([name]) if p > 1e-11}
            assert system.belief(name) == pytest.approx(right, abs=1e-9), name

    def check_utilities(self, system, rules):
        gains = [
            (p * weight, effect)
            for rule in rules
            for filler in rule.instances()
            for world, p in self.worlds(inputs_of(rule, filler))
            for weight, effect in applied(rule, world, filler)
            if p > 0
        ]
        candidates = [c for decision in system.explain().decisions for c in decision.candidates]
        for put in (put for _, effect in gains for put in effect if not put.negated):
            assert any(put.value in ("*", each.action[put.variable]) for each in candidates)
        for each in candidates:
            right = sum(gain for gain, effect in gains if covers(effect, each.action))
            assert each.utility == pytest.approx(right, abs=1e-9), each.action
            assert sum(part.utility for part in each.contributions) == pytest.approx(
                right, abs=1e-9
            )


def covers(effect, action):
    truths = [
        (put.value in ("*", action.get(put.variable, "None"))) != put.negated for put in effect
    ]
    return any(truths) if len({put.variable for put in effect}) == 1 else all(truths)


def utility_rules(random, names):
    """Unquantified: a slot in an action also binds to the actions of other rules."""
    rules = (
        random_rule(random, names, ["act", "also"], is_utility=True, together=random.random() < 0.3)
        for _ in range(4)
    )
    return [rule for rule in rules if not rule.slot]


def play(load, seed, *, first_turn_only=False):
    random, oracle = Random(seed), Oracle()
    together = random.random() < 0.5
    first = [random_rule(random, ROOTS, OUTPUTS, together=together) for _ in range(3)]
    # The reduction is a projection. These restrictions keep to what it preserves exactly.
    readable = random.sample(OUTPUTS[:2], 1) if together else ROOTS + OUTPUTS
    second = [random_rule(random, readable, ["z^p"]) for _ in range(2)]
    before, after = utility_rules(random, readable), utility_rules(random, ["z"])
    tables = {
        name: random_table(random, random.sample([*LETTERS, "None"], random.randint(1, 3)))
        for name in ROOTS
    }
    system = load(
        *(xml.initial(name, table) for name, table in tables.items()),
        xml.model("first", *(written(rule, "prob") for rule in first)),
        xml.model("second", *(written(rule, "prob") for rule in second)),
        xml.model("second", *(written(rule, "util") for rule in before)),
        xml.model("z", *(written(rule, "util") for rule in after)),
    )
    for name, table in tables.items():
        oracle.add(name, [], lambda _, table=table: table)

    system.observe({"first": True})
    oracle.add_rules(first, OUTPUTS)
    oracle.check_beliefs(system, ROOTS + OUTPUTS)
    if first_turn_only:
        return

    system.observe({"second": True})
    oracle.add_rules(second, ["z^p"])
    oracle.check_beliefs(system, ["z^p"])
    oracle.check_utilities(system, before)

    heard = random_table(random, [*LETTERS, "None"])
    system.observe({"z": heard})
    oracle.add("z", [], lambda _: heard)

    def agree(world):
        p = 0.02 if "None" in world.values() else float(world["z"] == world["z^p"])
        return {True: p, False: 1 - p}

    oracle.add("agree", ["z", "z^p"], agree)
    oracle.evidence = {"agree": 0}
    oracle.check_beliefs(system, ["z"] if together else ["z", *ROOTS])
    oracle.check_utilities(system, after)


@pytest.fixture(autouse=True)
def _without_pruning(monkeypatch):
    monkeypatch.setattr(pruning, "_UNLIKELY", 1e-13)
    monkeypatch.setattr(pruning, "_NEGLIGIBLE", 1e-13)


@pytest.fixture
def _chained(monkeypatch):
    monkeypatch.setattr(outputs, "variable_table", lambda *_: None)


@pytest.mark.parametrize("seed", range(100))
def test_marginals_and_utilities(load, seed):
    play(load, seed)


@pytest.mark.usefixtures("_chained")
@pytest.mark.parametrize("seed", range(100, 150))
def test_with_every_variable_built_as_a_chain(load, seed):
    play(load, seed)


@pytest.mark.usefixtures("_chained")
@pytest.mark.parametrize("seed", range(150, 200))
def test_with_every_vote_summed(load, seed, monkeypatch):
    monkeypatch.setattr(chains, "MAX_CHAIN_CELLS", 0)
    chains._vote_tables.cache_clear()  # noqa: SLF001
    play(load, seed, first_turn_only=True)
