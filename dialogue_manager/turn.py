"""What the dialogue system answers: its decisions, and the reasons for them."""

from dataclasses import dataclass

Distribution = dict[str, float]


@dataclass(frozen=True)
class Reason:
    """A case of a rule."""

    rule: str
    case: int
    file: str
    line: int

    def __str__(self) -> str:
        return f"rule {self.rule}, case {self.case} ({self.file}:{self.line})"


@dataclass(frozen=True)
class Contribution:
    """The share of a candidate's expected utility that one case gives."""

    reason: Reason
    utility: float


@dataclass(frozen=True)
class Candidate:
    """An action that was weighed. `future` is the part of `utility` that look-ahead adds."""

    action: dict[str, str]
    utility: float
    future: float
    contributions: tuple[Contribution, ...]


@dataclass(frozen=True)
class Decision:
    """One choice among candidates, best first. `chosen` is empty if none was worth taking."""

    chosen: dict[str, str]
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Explanation:
    """Why the system believes what it does, and why it chose what it chose in the last turn."""

    beliefs: dict[str, Distribution]
    reasons: dict[str, dict[str, tuple[Reason, ...]]]
    decisions: tuple[Decision, ...]
    edges: tuple[tuple[str, str], ...] = ()  # from parent to child; a certain variable has none


@dataclass(frozen=True)
class Act:
    """Something the system does: an action (`a_m`), its wording (`u_m`), or both."""

    action: str | None
    wording: str | None

    @property
    def text(self) -> str:
        """The act in a transcript: its wording, then its action in square brackets."""
        return " ".join(filter(None, (self.wording, self.action and f"[{self.action}]")))

    @property
    def gist(self) -> str:
        """What makes two acts the same: the action or, with none, the wording, in any case."""
        return "".join((self.action or self.wording or "").casefold().split())


@dataclass(frozen=True)
class Turn:
    """The system's response to one observation."""

    acts: tuple[Act, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def action(self) -> str | None:
        """The last action taken, if any."""
        return next((act.action for act in reversed(self.acts) if act.action), None)

    @property
    def wording(self) -> str | None:
        """All that the system said, if anything."""
        return " ".join(act.wording for act in self.acts if act.wording) or None
