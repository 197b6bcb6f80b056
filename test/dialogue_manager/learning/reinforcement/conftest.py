from types import SimpleNamespace

import pytest
from domain_text import case, effect, model, parameter, put, rule, settings, when

from dialogue_manager.learning.reinforcement.simulator import SimulatorFile
from dialogue_manager.learning.reinforcement.task import Task
from dialogue_manager.learning.source import Source

DRINKS = {"tea": 0.7, "coffee": 0.2, "juice": 0.1}


def wishes(variable, chances):
    return [effect(put(variable, drink), prob=p) for drink, p in zip(DRINKS, chances, strict=True)]


def waiter():
    """Serves a drink or asks again. Its prior makes it ask far too often."""
    asked = case(when("a_m", "AskRepeat"), when("goal", "None", "!="), put("wish", "{goal}"))
    anew = case(*wishes("wish", [f"taste[{n}]" for n in range(3)]))
    return [
        parameter("taste", "dirichlet", alpha=(1, 1, 1)),
        parameter("asking", "gaussian", mean=4, variance=25),
        "<initialstate><variable id='a_m'><value>Hello</value></variable></initialstate>",
        model("a_m", rule(asked, anew)),
        model("wish", rule(put("a_u^p", "{wish}"))),
        model("a_u", rule(put("goal", "{wish}"))),
        model(
            "goal",
            rule(effect(put("a_m", "Serve({goal})"), util=10)),
            rule(effect(put("a_m", "Serve(*)"), util=-5)),
            rule(effect(put("a_m", "AskRepeat"), util="asking")),
        ),
    ]


def guest():
    """Says what they want, or in three turns of ten is heard to say something at random."""
    asked = case(when("a_m", "AskRepeat"), when("goal", "None", "!="), put("goal", "{goal}"))
    heard = case(when("a_u", "None", "!="), effect(put("a_u^o", "{a_u}"), prob="confidence[0]"))
    reward = (
        case(when("a_m", "AskRepeat"), effect(util=-1)),
        case(when("a_m", "None"), effect(util=-1.5)),
        case(when("a_u", "None", "!="), when("a_m", "Serve({goal})"), effect(util=5)),
        case(effect(util=-5)),
    )
    return [
        settings(user="a_u", horizon=2, discount=0.9),
        parameter("confidence", "dirichlet", alpha=(1, 19)),
        model("a_m", rule(asked, case(*wishes("goal", DRINKS.values()))), rule(*reward)),
        model("goal", rule(effect(put("a_u", "{goal}"), prob=0.7), *wishes("a_u", [0.1] * 3))),
        model("a_u", rule(heard)),
    ]


@pytest.fixture
def write(tmp_path):
    def domain(name, *sections):
        (tmp_path / name).write_text(f"<domain>{''.join(sections)}</domain>", encoding="utf-8")
        return str(tmp_path / name)

    return domain


@pytest.fixture
def cafe(write):
    domain, simulator = write("waiter.xml", *waiter()), write("guest.xml", *guest())
    task = Task(Source(domain), simulator, SimulatorFile(simulator))
    return SimpleNamespace(domain=domain, simulator=simulator, task=task, drinks=DRINKS)
