"""What a policy is, and the paper's three hand-coded ones (its section 7.2)."""

from collections.abc import Sequence

from dialogue_manager.referring.user_model import Knows, UserModel


class Policy:
    """Chooses between an entity's two names. It keeps no state: the user model holds it all."""

    def uses_jargon(self, user: UserModel, place: int) -> bool:
        raise NotImplementedError

    def chances(self, user: UserModel) -> Sequence[float]:
        """Return the probability that the user knew each entity's jargon at the start."""
        return [term.knows.value for term in user.terms]


class Descriptive(Policy):
    """Describes whatever the user is not known to know."""

    def uses_jargon(self, user: UserModel, place: int) -> bool:
        return user.terms[place].knows is Knows.YES


class Jargon(Policy):
    """Uses jargon until the user asks about it."""

    def uses_jargon(self, user: UserModel, place: int) -> bool:
        return user.terms[place].knows is not Knows.NO


class Switching(Policy):
    """Uses new jargon until the user asks about any, and again once they complain."""

    def uses_jargon(self, user: UserModel, place: int) -> bool:
        knows = user.terms[place].knows
        return not user.is_lost if knows is Knows.NOT_SURE else knows is Knows.YES


BASELINES: dict[str, Policy] = {
    "descriptive": Descriptive(),
    "jargon": Jargon(),
    "switching": Switching(),
}
