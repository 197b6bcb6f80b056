"""The part of the dialogue state that follows what the user knows, and words entities to suit."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from dialogue_manager.inference.network import Network
from dialogue_manager.referring.lexicon import LAST_JARGON, Lexicon, taught_by
from dialogue_manager.referring.user_model import Knows, Term, UserModel
from dialogue_manager.rules.domain import Settings, Table
from dialogue_manager.rules.templates import Template
from dialogue_manager.rules.values import NONE, RESERVED, Value, parse, verbatim

SURE = 0.5  # an act is evidence from this probability
_YES, _NO, _TAUGHT = map(parse, ("yes", "no", "taught"))


@dataclass(frozen=True, eq=False)
class Audience:
    """Never changed, so states can share it.

    `pending` holds the entities that were named since the user last showed that they understood,
    each with whether that was by jargon. `doubt` is the least likely jargon of the last wording.
    """

    lexicon: Lexicon
    user: UserModel
    pending: Mapping[int, bool] = field(default_factory=dict)
    doubt: int | None = None

    @staticmethod
    def of_stranger(lexicon: Lexicon) -> "Audience":
        return Audience(lexicon, UserModel.of_stranger(len(lexicon.task.entities)))

    def under(self, lexicon: Lexicon) -> "Audience":
        """Return the same evidence for another lexicon, on the jargon that has not changed."""
        new = {entity[:2]: place for place, entity in enumerate(lexicon.task.entities)}
        old = enumerate(self.lexicon.task.entities)
        moved = {place: new[entity[:2]] for place, entity in old if entity[:2] in new}
        kept = {after: self.user.terms[before] for before, after in moved.items()}
        user = self.user._replace(terms=tuple(kept.get(n, Term()) for n in range(len(new))))
        pending = {moved[place]: form for place, form in self.pending.items() if place in moved}
        return Audience(
            lexicon, user, pending, None if self.doubt is None else moved.get(self.doubt)
        )

    @cached_property
    def tables(self) -> dict[str, Table]:
        """The variables through which rules and people see this."""
        lexicon = self.lexicon
        doubt = NONE if self.doubt is None else parse(lexicon.task.names[self.doubt])
        tables: dict[str, Table] = {LAST_JARGON: ((doubt, 1.0),)}
        chances = (round(chance, 3) for chance in lexicon.policy.chances(self.user))
        for name, term, chance in zip(lexicon.variables, self.user.terms, chances, strict=True):
            tables[name] = ((_TAUGHT, 1.0),) if term.taught else ((_YES, chance), (_NO, 1 - chance))
        return tables

    def follow(
        self, network: Network, updated: tuple[str, ...], settings: Settings, imposed: str | None
    ) -> "Audience":
        """Take in a round's act and wording, and name the wording's entities in the network.

        `imposed` is what a recording shows was said, which outranks the policy.
        """
        if self.lexicon.act in updated and self.lexicon.act in network.names:
            others = tuple(name for name in updated if name != self.lexicon.act)
            return self._heard(network, settings.user).follow(network, others, settings, imposed)
        if settings.system not in updated or settings.system not in network.names:
            return self
        number = network.names[settings.system]
        values = tuple(self._worded(value, imposed) for value in network.nodes[number].values)
        network.nodes[number] = network.nodes[number]._replace(values=values)
        return self._said(network.likeliest(settings.system) or NONE)

    def _worded(self, value: Value, imposed: str | None) -> Value:
        if RESERVED not in value.text:
            return value
        return verbatim(imposed or self.lexicon.worded(value.text, self.user))

    def _said(self, wording: Value) -> "Audience":
        if wording is NONE or not (mentions := self.lexicon.mentions(wording.text)):
            return self
        taught = taught_by(mentions)
        user = self.user.after_lesson(taught) if taught else self.user
        chances = self.lexicon.policy.chances(user)
        jargon = [place for place, is_jargon in mentions if is_jargon]
        doubt = min(jargon, key=lambda n: (user.terms[n].taught, chances[n]), default=None)
        named = {place: is_jargon for place, is_jargon in mentions if place not in taught}
        return Audience(self.lexicon, user, {**self.pending, **named}, doubt)

    def _heard(self, network: Network, utterance: str) -> "Audience":
        lexicon, user = self.lexicon, self.user
        if question := _sure(network, lexicon.act, lexicon.question):
            captures = (lexicon.question.match(question.text) or {}).values()
            places = (lexicon.task.places.get(each.text.casefold()) for each in captures)
            place = next((each for each in places if each is not None), self.doubt)
            return self if place is None else replace(self, user=user.after_question(place))
        jargon = [place for place, is_jargon in self.pending.items() if is_jargon]
        described = [place for place, is_jargon in self.pending.items() if not is_jargon]
        if _sure(network, lexicon.act, lexicon.complaint):
            return replace(self, user=user.after_complaint().after_claim(described))
        used = self._own_jargon(network, utterance)
        if (self.pending or used) and _sure(network, lexicon.act, lexicon.understood):
            return replace(
                self, user=user.after_claim(used).after_response(jargon, described), pending={}
            )
        return self

    def _own_jargon(self, network: Network, utterance: str) -> list[int]:
        """Return the jargon that the user has surely said, and cannot have from the system."""
        if (number := network.names.get(utterance)) is None:
            return []
        shares: dict[int, float] = {}
        for index, hypothesis in enumerate(network.nodes[number].values):
            for place, is_jargon in set(self.lexicon.mentions(hypothesis.text)):
                term = self.user.terms[place]
                is_new = term.knows is Knows.NOT_SURE and not term.taught
                if is_jargon and is_new and not self.pending.get(place):
                    shares[place] = shares.get(place, 0) + network.joint((number,))[index]
        return [place for place, share in shares.items() if share >= SURE]


def _sure(network: Network, name: str, pattern: Template) -> Value | None:
    """Return a variable's likeliest value that fits a pattern, if those that do are likely."""
    number = network.names[name]
    values = network.nodes[number].values
    fitting = [
        index
        for index, value in enumerate(values)
        if value is not NONE and pattern.match(value.text) is not None
    ]
    if not fitting or (chances := network.joint((number,))[fitting]).sum() < SURE:
        return None
    return values[fitting[chances.argmax()]]
