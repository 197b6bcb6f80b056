"""Reads an N-best list as people type it: `turn left (0.6); turn right (0.2)`."""

import re

from dialogue_manager.errors import InputError

_NUMBER = r"[-+]?(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)"
# The space sets a score apart from an argument, as in `Take(2)`, unless it is a fraction.
_SCORE = re.compile(rf"(?:(?<=\s)\(|\((?=0?\.))\s*({_NUMBER})\s*(%?)\s*\)")


def parse_nbest(line: str) -> dict[str, float]:
    """Return the hypotheses of a line. A line with no score is one certain hypothesis."""
    entries = [_scored(entry.strip()) for entry in line.split(";") if entry.strip()]
    if all(score is None for _, score in entries):
        return {line.strip(): 1.0}
    hypotheses: dict[str, float] = {}
    for text, score in entries:
        if score is None:
            raise InputError(f"'{text}' needs a probability, as in: {text} (0.2)")
        if not 0 <= score <= 1:
            raise InputError(f"the probability of '{text}' is {score:g}; it must be from 0 to 1")
        hypotheses[text] = hypotheses.get(text, 0.0) + score
    return hypotheses


def _scored(entry: str) -> tuple[str, float | None]:
    score = _SCORE.search(entry)
    if score is None or not (text := entry[: score.start()].strip()):
        return entry, None
    if rest := entry[score.end() :].strip(" .,"):
        raise InputError(f"put ';' between '{text[:60]} {score[0]}' and '{rest[:60]}'")
    return text, float(score[1].replace(",", ".")) / (100 if score[2] else 1)
