"""Replays the dialogues recorded from OpenDial.

Where a recording rests on a fault, a correction gives the right values, worked out without the
engine. It maps a step's number (0 is the start) to the variables whose recorded value it replaces.
"""

import json
from collections import Counter
from itertools import product
from math import prod

import pytest

from dialogue_manager import DialogueSystem

PRUNED = 0.011  # the tolerance where pruning may take its 1%
AS_BEFORE = object()  # a correction that repeats the step before


def with_none(table):
    return {**table, "None": table.get("None", 0) + 1 - sum(table.values())}


def normalised(table):
    return {value: p / sum(table.values()) for value, p in table.items()}


def vote(*draws):
    """Eq. 4 by enumeration."""
    result = Counter()
    for world in product(*(with_none(draw).items() for draw in draws)):
        votes = [value for value, _ in world if value != "None"] or ["None"]
        for value in votes:
            result[value] += prod(p for _, p in world) / len(votes)
    return dict(result)


def agreement(prediction, value):
    """The probability that a prediction agrees with a value. `F(a,*)` fits `F(a,b)`."""
    if value == "None":
        return 0.02
    fitting = (
        p
        for predicted, p in prediction.items()
        if predicted == value or (predicted.endswith("*)") and value.startswith(predicted[:-2]))
    )
    return sum(fitting) + 0.02 * with_none(prediction)["None"]


def weighed(table, prediction):
    return normalised({v: p * agreement(prediction, v) for v, p in with_none(table).items()})


def likelihood(prediction, heard):
    return sum(p * agreement(prediction, value) for value, p in with_none(heard).items())


def scaled(table, factor=1, spelling="{}"):
    return {spelling.format(value): p * factor for value, p in table.items() if value != "None"}


def domain2_junit_words():
    def words(x):
        return {f"Do {x}": 0.4, f"Please do {x}": 0.3, f"Could you do {x}?": 0.3}

    worlds = {("None", "None"): 0.1}
    for x, p in {"A": 0.6, "B": 0.2, "C": 0.1}.items():
        worlds |= {(x, x): 0.9 * p, (x, "None"): 0.1 * p}
    joint = Counter()
    for (want, ask), p in worlds.items():
        first = likelihood({} if ask == "None" else words(ask), {"Please do B": 0.4, "Do B": 0.4})
        for act, q in {"C": 0.7, "None": 0.3}.items():
            joint[want, act] += p * first * q * agreement({ask: 1}, act)
    joint = normalised(joint)
    wants = {x: sum(p for (want, _), p in joint.items() if want == x) for x in "ABC"}
    asked = sum(p for (_, act), p in joint.items() if act == "C")
    said = {text: 0.9 * p * q for x, p in wants.items() for text, q in words(x).items()}
    return {
        2: {
            "i_u2": scaled(wants, 1, "Want({})"),
            "a_u2": {"Ask(C)": asked},
            "a_u2^p": scaled(wants, 0.9, "Ask({})"),
            "u_u2^p": said,
        }
    }


def flight_low_scores():
    """OpenDial prunes Oslo at 0.009 from the third turn, just before the prior would raise it."""
    cities, inform = {"Oslo": 0.25, "Bergen": 0.15, "elsewhere": 0.6}, "[Inform(Airport,{})]"

    def revised(old, chance):
        """The user names or confirms Bergen with some chance; otherwise the old value stays."""
        prior = scaled(old, 1 - chance)
        prior["Bergen"] += chance
        posterior = weighed(prior, cities)
        return posterior, chance * posterior["Bergen"] / prior["Bergen"]

    third, heard = weighed({"Oslo": 0.009, "Bergen": 0.02}, cities), {"Bergen": 0.2}
    old = normalised({c: p * likelihood(scaled({c: 0.3}), heard) for c, p in third.items()})
    fourth, named = revised(old, weighed(heard, scaled(third, 0.3))["Bergen"])
    fifth, yes = revised(fourth, weighed({"yes": 0.15}, {"yes": 0.2, "no": 0.2})["yes"])
    return {
        3: {
            "u_u": scaled(third, 1, "to {}"),
            "a_u": scaled(third, 1, inform),
            "a_u^p": scaled(third, 0.3, inform),
            "Departure": third,
        },
        4: {"u_u": {"Bergen": named}, "a_u": {inform.format("Bergen"): named}, "Departure": fourth},
        5: {"u_u": {"yes": yes}, "a_u": {"[Confirm]": yes}, "Departure": fifth},
    }


def is2013():
    moves = ["Move(Left)", "Move(Forward)", "Move(Backward)", "Move(Right)"]
    asks = ["DoYouSee(o1)", "DoYouSee(o2)", "WhatDoYouSee"]
    goals = vote(
        dict.fromkeys(moves + asks, 1 / 8),
        {"Release(o1)": 1 / 3},
        {"PickUp(o1)": 1 / 4, "PickUp(o2)": 1 / 4},
    )
    return {0: {"i_u": goals, "a_u^p": {**scaled(goals, 0.5), "Nothing": 0.5}}}


def rulesandparams():
    """OpenDial cuts the rule that copies `init` off from `a_m`, which misweighs the start too."""
    moves = dict.fromkeys(["left", "right", "forward", "backward"], 0.2)
    goals = with_none({"init": 0.1, **scaled(vote(moves, {"pickup": 0.3 * 0.5}), 0.9)})
    answers = scaled(goals, 0.6, "I said I wanted {}") | scaled(goals, 0.2, "yes do {}")
    heard = {"yes do left": 0.8}

    def given(goal):
        return scaled({goal: 1}, 0.6, "I said I wanted {}") | scaled({goal: 1}, 0.2, "yes do {}")

    revised = normalised({goal: p * likelihood(given(goal), heard) for goal, p in goals.items()})
    return {
        0: {"i_u": goals, "a_u^p": scaled(goals, 0.75, "I want {}")},
        1: {"i_u": goals, "a_u^p": answers},
        2: {"i_u": revised, "a_u": weighed(heard, answers)},
    }


def sigdial_nbest():
    """In "move backward" OpenDial matches `move back`, rejects it, and never tries `backward`."""
    others = [{"other": 0.25}] * 6 + [{"other": 0.3}]
    goals = vote({"forward": 0.075, "backward": 0.075, "other": 7 * 0.075}, *others)
    heard = weighed({"forward": 0.8, "backward": 0.1}, goals)
    acts = scaled(heard, 1, "Move({})")
    return {1: {"u_u": scaled(heard, 1, "move {}"), "a_u": acts, "i_u": acts}}


MENU = {"Margherita": 0.2, "Marinara": 0.05, "Napoli": 0.1, "Capricciosa": 0.1, "Tonno": 0.05}
ORDERS = scaled(MENU | {"Coke": 0.2, "Fanta": 0.05, "Sprite": 0.05}, 1, "Request({},*)")
PIZZA_ACTS = {
    "a pizza Napoli": "Request(Napoli,one)",
    "a pizza Marinara": "Request(Marinara,one)",
    "one Margherita": "Request(Margherita,one)",
    "three Fantas": "Request(Fanta,three)",
    "three Sprites": "Request(Sprite,three)",
    "two bottles of Coke": "Request(Coke,two)",
    "a Coke": "Request(Coke,one)",
    "yes": "Confirm",
    "correct": "Confirm",
    "no": "Disconfirm",
    "None": "None",
}
PIZZA_REPLIES = {
    "AskConfirm": ("You said {1} {0}. Is that correct?", {"Confirm": 0.7, "Disconfirm": 0.1}),
    "Order": ("OK, now ordering {1} {0}. Anything else?", ORDERS),
    "AskRepeat": ("Sorry, I couldnt understand your request. Could you repeat?", ORDERS),
    "ReqQuantity": ("You said {0}. How many?", {}),
    "Finish": ("Thank you for your order, goodbye!", {}),
}


def pizza_action(last, acts):
    utilities = {
        ("None", ""): 0.001,
        ("AskRepeat", ""): (acts["Other"] + acts["Disconfirm"]) / 2 - 0.1,
    }
    if last[0] == "AskConfirm":
        utilities["Order", last[1]] = 2 * acts["Confirm"] - 1
    if last[0] == "Order":
        utilities["Finish", ""] = 2 * acts["Disconfirm"] - 1
    for act, p in acts.items():
        kind, _, item = act.rstrip(")").partition("(")
        if kind == "Request":
            utilities["AskConfirm", item] = p - 0.5
        if kind == "AskQuantity":
            utilities["ReqQuantity", item] = p
    return max(utilities, key=utilities.get)


def pizzas(case):
    """The pizza domains, written out again, with their wildcard predictions in force."""
    meanings = PIZZA_ACTS
    if "v2" in case["domain"]:
        meanings = meanings | {"Tonno please": "AskQuantity(Tonno)", "two": "Request(Tonno,two)"}
    steps, prediction, action, order = {0: {"a_u^p": ORDERS}}, ORDERS, ("None", ""), {"[]": 1}
    for number, step in enumerate(case["steps"], start=1):
        heard = {
            text: (p, meanings.get(text, "Other")) for text, p in with_none(step["user"]).items()
        }
        words = normalised({text: p * agreement(prediction, a) for text, (p, a) in heard.items()})
        acts = Counter()
        for text, p in words.items():
            acts[heard[text][1]] += p
        kind, item = action = pizza_action(action, acts)
        wording, prediction = PIZZA_REPLIES.get(kind, (None, {}))
        if kind == "Order":
            # The domain copies the order as an exclusive value, which ties with a second item.
            order = {f"[{item}]": 1} if "[]" in order else {**scaled(order, 0.5), item: 0.5}
        steps[number] = {
            "u_u": words,
            "a_u": acts,
            "a_u^p": prediction,
            "a_m": f"{kind}({item})" if item else kind,
            "u_m": wording.format(*item.split(",")) if wording else AS_BEFORE,
            "order": order,
        }
    return steps


def two_types(table):
    """Two draws share Dirichlet(2, 2): both name a type with chance 0.3, and just one with 0.4."""
    typed = {f"value: {v} with type {n}": p / 4 for v, p in table.items() for n in (1, 2)}
    return {"b": {**typed, "something else": sum(table.values()) / 2}}


SIDES = ("Left", "Right", "Forward", "Backward", "Stop")
EXACT = {
    "domain2_junit_words": domain2_junit_words(),
    "feature_alternative_order": {2: {"shortfirst": "yes"}},
    "feature_arithmetic_limits": {
        1: {"root": "3", "spaced": "7"},
        2: {"root": "3", "spaced": "4.5", "diff": "3.5", "prod": "2", "quot": "8"},
    },
    "feature_case_sensitivity": {2: {"plain": "yes"}, 3: {"plain": "yes"}},
    "feature_contains_number": {1: {"has3": "yes"}},
    "feature_continuous_parameters": {
        n: {"y": {"a": 0.6, "b": 0.3}, "z": {"a": 0.4}} for n in (1, 2)
    },
    "feature_duplicate_effects": {1: {"z": {"k": 0.6}}},
    "feature_effect_hash_collision": {1: {"a": {"b": 0.6}, "b": {"a": 0.4}}},
    "feature_explicit_void_short_mass": {1: {"y": {"a": 0.4}}},
    "feature_input_duplicates": {
        1: {name: {"yes": 0.8} for name in ("u_u", "copy")},
        2: {name: {"a": 6 / 7, "b": 1 / 7} for name in ("u_u", "copy")},
    },
    "feature_length": {
        1: {"len3": "yes"},
        2: {"len3": "yes"},
        3: {"len3": "no"},
        4: {"len3": "no"},
    },
    "feature_none_ordering": {
        1: {"lt": "no", **{name: {"yes": 0.6, "no": 0.4} for name in ("gt0", "gtneg")}}
    },
    "feature_parameter_hides_evidence": {3: {"x": {"a": 0.9, "b": 0.1}, "z": {"a": 2 / 3}}},
    "feature_recursion_limit": {1: {"n'": "None"}},
    "feature_set_removal_uncertain": {3: {"bag": {"[apple]": 0.6, "[apple, fig]": 0.4}}},
    "feature_siblings_lose_correlation": {1: {"agree": "yes"}},
    "feature_slot_number_text": {2: {"one": "2.50"}, 3: {"one": "007"}},
    "feature_text_reread_as_template": {
        2: {"y": "a|b"},
        4: {"y": "2*3 please"},
        5: {"y": "4712345678"},
    },
    "feature_utility_over_groundings": {1: {"act": "both"}},
    "feature_wildcard_in_effect": {
        1: {"x^p": {"F(*)": 0.6, "G(a)": 0.2}},
        2: {"x": normalised({"F(z)": 0.5 * 0.604, "G(a)": 0.3 * 0.204, "None": 0.2 * 0.02})},
    },
    "is2013": is2013(),
    "sigdial_nbest": sigdial_nbest(),
    # Dirichlet(4, 2, 1). OpenDial loses the second effect whenever it equals the first.
    "simulator_test_as_domain": {1: {"a_u^o": {f"Request({side})": 6 / 35 for side in SIDES}}},
    "testparams3": {0: two_types({"first": 0.7, "second": 0.2}), 1: two_types({"third": 0.9})},
    # The fault does not touch what these three record.
    "feature_prediction_impossible": {},
    "params_junit": {},
    "params2_junit": {},
}
WITH_PRUNING = {"flight_low_scores": flight_low_scores(), "rulesandparams": rulesandparams()}
PIZZAS = [f"pizzas{v}_{name}" for v in ("", "_v2") for name in ("nbest", "order", "vague")]
CORRECTED = [*EXACT, *WITH_PRUNING, *PIZZAS]


def comparable(table):
    return {
        frozenset(value.lower()[1:-1].split(", ")) if value.startswith("[") else value.lower(): p
        for value, p in table.items()
    }


def mismatches(folder, case, corrections, tolerance):
    system, previous = DialogueSystem.load(folder / case["domain"]), {}
    for number, step in enumerate([case["start"], *case["steps"]]):
        if "user" in step:
            system.hear(step["user"])
        elif "set" in step:
            system.observe(step["set"])
        wanted = {name: (table, step["tolerance"]) for name, table in step["expect"].items()}
        for name, right in corrections.get(number, {}).items():
            table = {right: 1} if isinstance(right, str) else right
            wanted[name] = previous[name] if right is AS_BEFORE else (with_none(table), tolerance)
        beliefs, previous = system.beliefs(), wanted
        for name, (table, allowed) in wanted.items():
            found, right = comparable(beliefs.get(name, {"None": 1})), comparable(table)
            if any(abs(found.get(v, 0) - right.get(v, 0)) > allowed for v in {*found, *right}):
                yield f"step {number}: {name} is {found}, not {right}"


@pytest.fixture(scope="module")
def cases(shared):
    paths = sorted(shared("opendial/cases").glob("*.json"))
    return {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in paths}


def test_every_binding_case_but_one_gives_what_opendial_gave(shared, cases):
    plain = {name: case for name, case in cases.items() if name not in CORRECTED}
    assert len(plain) == 106
    assert all(case["binding"] for case in plain.values())
    assert [name for name in CORRECTED if cases[name]["binding"]] == ["sigdial_nbest"]
    found = {name: list(mismatches(shared("opendial"), c, {}, 0)) for name, c in plain.items()}
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("name", CORRECTED)
def test_a_case_that_records_a_fault_gives_the_right_values(shared, cases, name):
    corrections = pizzas(cases[name]) if name in PIZZAS else (EXACT | WITH_PRUNING)[name]
    tolerance = 1e-4 if name in EXACT else PRUNED
    assert list(mismatches(shared("opendial"), cases[name], corrections, tolerance)) == []
