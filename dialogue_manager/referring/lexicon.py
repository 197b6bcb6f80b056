"""A domain's entities, the policy that names them, and the acts that show what a user knows."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from dialogue_manager.errors import Location
from dialogue_manager.referring.marks import DESCRIPTIVE, JARGON, MARK
from dialogue_manager.referring.policies import Policy
from dialogue_manager.referring.task import Task
from dialogue_manager.referring.user_model import UserModel
from dialogue_manager.rules.templates import Template

LAST_JARGON = "last_jargon"

# An entity's place, and whether it is named by its jargon.
Mention = tuple[int, bool]


def plain(text: str) -> str:
    """Return text as names are compared."""
    return " ".join(text.casefold().replace("\u2019", "'").split())


def taught_by(mentions: Collection[Mention]) -> set[int]:
    """Return the entities that a wording explains, which it does by giving both names."""
    return {place for place, is_jargon in mentions if (place, not is_jargon) in mentions}


@dataclass(frozen=True, eq=False)
class Lexicon:
    """`act` is the variable whose values are matched by the three patterns."""

    task: Task
    policy: Policy
    act: str
    question: Template
    complaint: Template
    understood: Template
    locations: Mapping[str, Location]

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """For each entity, the variable that says whether the user knows its jargon."""
        return tuple(f"knows({name})" for name in self.task.names)

    def worded(self, text: str, user: UserModel) -> str:
        """Return a wording with a name in place of each mark."""

        def name(mark: re.Match[str]) -> str:
            if (place := self.task.places.get(mark[1].casefold())) is None:
                return mark[1]
            form = mark[2] or (JARGON if self.policy.uses_jargon(user, place) else DESCRIPTIVE)
            entity = self.task.entities[place]
            return entity.jargon if form == JARGON else entity.descriptive

        return MARK.sub(name, text)

    @lru_cache(512)  # noqa: B019 - utterances and wordings recur
    def mentions(self, text: str) -> tuple[Mention, ...]:
        """Return the names in a text. Of two that overlap, the longer counts."""
        return tuple(self._names[found] for found in self._finder.findall(plain(text)))

    @cached_property
    def _names(self) -> dict[str, Mention]:
        return {
            plain(name): (place, is_jargon)
            for place, entity in enumerate(self.task.entities)
            for name, is_jargon in ((entity.jargon, True), (entity.descriptive, False))
        }

    @cached_property
    def _finder(self) -> re.Pattern[str]:
        names = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        return re.compile(rf"(?<!\w)({names})s?(?!\w)")
