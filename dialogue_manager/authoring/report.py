"""Prints an explanation for a person to read."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from dialogue_manager.turn import Decision, Explanation, Reason, Turn


def reply_lines(turn: Turn) -> Iterator[str]:
    """Yield what the system did and said."""
    return (f"system: {act.text}" for act in turn.acts)


def explanation_lines(
    explanation: Explanation, variables: Iterable[str], most: int
) -> Iterator[str]:
    """Yield the beliefs in some variables and each decision, at most `most` entries for each."""
    for name in variables:
        distribution = explanation.beliefs[name]
        yield f"  {name}"
        for value, probability in list(distribution.items())[:most]:
            reasons = explanation.reasons.get(name, {}).get(value, ())
            yield f"    {probability:6.3f}  {value}{_because(map(_cite, reasons), most)}"
        yield from _more(len(distribution) - most)
    for decision in explanation.decisions:
        yield from _decision_lines(decision, most)


def _decision_lines(decision: Decision, most: int) -> Iterator[str]:
    yield f"  chose {_action(decision.chosen) or 'nothing'}, by expected utility"
    for candidate in decision.candidates[:most]:
        yield f"    {candidate.utility:6.2f}  {_action(candidate.action) or 'nothing'}"
        for contribution in candidate.contributions:
            yield f"            {contribution.utility:+.2f} from {_cite(contribution.reason)}"
        if candidate.future:
            yield f"            {candidate.future:+.2f} from looking ahead"
    yield from _more(len(decision.candidates) - most)


def _action(action: Mapping[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in action.items() if value != "None")


def _cite(reason: Reason) -> str:
    file = Path(reason.file)
    rule = reason.rule.replace(f"{file.stem}:", "at line ")  # a rule without an id
    return f"rule {rule}, case {reason.case} ({file.name}:{reason.line})"


def _because(citations: Iterable[str], most: int) -> str:
    cited = list(citations)
    rest = f"; and {len(cited) - most} more" if len(cited) > most else ""
    return f"  <- {'; '.join(cited[:most])}{rest}" if cited else ""


def _more(count: int) -> Iterator[str]:
    if count > 0:
        yield f"            and {count} more"
