"""A small domain, and a simulated wizard who follows it with known parameters."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from domain_text import case, effect, initial, model, parameter, put, rule, settings, when

from dialogue_manager import DialogueSystem
from dialogue_manager.learning.corpus import Dialogue, Example
from dialogue_manager.learning.posterior import Posterior
from dialogue_manager.rules.priors import Dirichlet, Gaussian
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.turn import Act

ACTS = ("Left", "Right")
TURNS_A_DIALOGUE = 50


def write_domain(folder: Path) -> Path:
    """Write a domain with a probability, a uniform cost and a Gaussian cost to learn."""
    habits = [effect(put("a_u^p", act), prob=f"habit[{n}]") for n, act in enumerate(ACTS)]
    utilities = [
        rule(
            case(
                when("a_u", act),
                effect(put("a_m", f"Go({act})"), util=10),
                effect(put("a_m", f"Ask({act})"), util=3),
            ),
            case(
                effect(put("a_m", f"Go({act})"), util="-wrong_move"),
                effect(put("a_m", f"Ask({act})"), util="-wrong_question"),
            ),
        )
        for act in ACTS
    ]
    sections = (
        settings(learning="false"),
        initial("begun", {"true": 1}),
        parameter("habit", "dirichlet", alpha=(1, 1)),
        parameter("wrong_move", "uniform", min=0, max=80),
        parameter("wrong_question", "gaussian", mean=3, variance=9),
        model("begun,a_m", rule(*habits)),
        model("a_u", *utilities),
    )
    (path := folder / "domain.xml").write_text(f"<domain>{''.join(sections)}</domain>")
    return path


def dialogues(
    domain: Path, truth: dict[str, float], turns: int, seed: int, slips: float = 0.0
) -> list[Dialogue]:
    """Return what the wizard does. With the chance `slips`, they pass over each best action."""
    marginals = {name: Gaussian((value,), (1e-9,), False) for name, value in truth.items()}
    habit = Dirichlet((truth["habit"] * 1e9, (1 - truth["habit"]) * 1e9))
    known = read_domain(domain).with_posterior(Posterior(marginals | {"habit": habit}))
    random = Random(seed)

    def examples() -> Iterator[Example]:
        system = DialogueSystem(known)
        for number in range(TURNS_A_DIALOGUE):
            left = random.random()
            state = {"a_u": dict(zip(ACTS, (left, 1 - left), strict=True))}
            # Some turns are mostly noise, which the wizard lets pass.
            heard = random.choice((1.0, random.random() ** 3))
            state = {"a_u": {act: chance * heard for act, chance in state["a_u"].items()}}
            (trial := system.copy()).observe(state)
            *better, last = (c.action["a_m"] for c in trial.explain().decisions[0].candidates)
            action = next((each for each in better if random.random() >= slips), last)
            system.observe(state, acts=[Act(action, None)] * (action != "None"))
            yield Example(state, action, f"turn {number + 1}")

    return [tuple(examples()) for _ in range(turns // TURNS_A_DIALOGUE)]
