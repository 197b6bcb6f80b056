"""What a user's responses have shown about the jargon that they know."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple


class Knows(Enum):
    """The three values of the paper's user model, each as a probability."""

    NO = 0.0
    NOT_SURE = 0.5
    YES = 1.0


class Term(NamedTuple):
    """The evidence on one entity's jargon.

    `mentions` counts the instructions with this entity that the user has carried out, and `passes`
    those with its jargon before any question. It is `claimed` if they used it or asked for it.
    """

    mentions: int = 0
    passes: int = 0
    asked: bool = False
    claimed: bool = False
    taught: bool = False

    @property
    def knows(self) -> Knows:
        """Whether the user knew the jargon when the dialogue began."""
        if self.asked:
            return Knows.NO
        return Knows.YES if self.passes or self.claimed else Knows.NOT_SURE


class UserModel(NamedTuple):
    """Never changed, so it is safe to share. The user `is_lost` from a question to a complaint."""

    terms: tuple[Term, ...]
    is_lost: bool = False

    @staticmethod
    def of_stranger(entities: int) -> "UserModel":
        return UserModel((Term(),) * entities)

    def after_question(self, place: int) -> "UserModel":
        """Return the model once the user has asked what an entity's jargon means."""
        return self._with([place], asked=True)._replace(is_lost=True)

    def after_complaint(self) -> "UserModel":
        """Return the model once the user has objected to being given descriptions."""
        return self._replace(is_lost=False)

    def after_claim(self, places: Iterable[int]) -> "UserModel":
        """Return the model once the user has shown that they know some jargon."""
        return self._with(places, claimed=True)

    def after_lesson(self, places: Iterable[int]) -> "UserModel":
        """Return the model once some jargon has been explained."""
        return self._with(places, taught=True)

    def after_response(self, jargon: Iterable[int], described: Iterable[int]) -> "UserModel":
        """Return the model once the user has carried out an instruction."""
        terms = list(self.terms)
        for places, is_jargon in (jargon, True), (described, False):
            for place in places:
                mentions, passes, asked, claimed, taught = terms[place]
                passes += is_jargon and not (asked or taught)
                terms[place] = Term(mentions + 1, passes, asked, claimed, taught)
        return UserModel(tuple(terms), self.is_lost)

    def _with(self, places: Iterable[int], **facts: bool) -> "UserModel":
        terms = list(self.terms)
        for place in places:
            terms[place] = terms[place]._replace(**facts)
        return UserModel(tuple(terms), self.is_lost)
