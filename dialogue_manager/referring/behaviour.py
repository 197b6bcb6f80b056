"""How users respond to referring expressions, and how long that takes.

The defaults are a rebuild: Janarthanam and Lemon (2010) did not publish their fitted numbers.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from dialogue_manager.referring.task import Entity

Chance = Annotated[float, Meta(ge=0, le=1)]


class Behaviour(Struct, frozen=True, forbid_unknown_fields=True):
    """The probabilities of the data-driven user (the paper's sections 5.1 and 5.3)."""

    ask_unknown_easy: Chance = 0.8
    ask_unknown_difficult: Chance = 0.9
    ask_known: Chance = 0.02
    ask_descriptive: Chance = 0.01
    learn_per_repeat: Chance = 0.2
    complain_descriptive_known: Chance = 0.3
    follow_instruction: Chance = 0.95

    def ask_unknown(self, entity: Entity) -> float:
        return self.ask_unknown_difficult if entity.is_difficult else self.ask_unknown_easy

    def rule_based(self) -> "Behaviour":
        """Return the user of section 5.2, who asks about unknown jargon and nothing else."""
        return replace(
            self, ask_unknown_easy=1, ask_unknown_difficult=1, ask_known=0, ask_descriptive=0
        )


class Timing(Struct, frozen=True):
    """The linear model of a dialogue's length."""

    seconds_per_instruction: float = 13.5
    seconds_per_word: float = 0.4
    seconds_per_clarification: float = 21.0

    def seconds(self, instructions: int, words: int, clarifications: int) -> float:
        return (
            instructions * self.seconds_per_instruction
            + words * self.seconds_per_word
            + clarifications * self.seconds_per_clarification
        )
