"""The paper's measures of a dialogue (its sections 6.1 and 7.1)."""

from collections import Counter
from math import nan

from dialogue_manager.referring.simulation import Session


def accuracy(session: Session) -> float:
    """Return the mean over entities of the share of mentions that suit what the user knew."""
    mentions: Counter[int] = Counter()
    suited: Counter[int] = Counter()
    for exchange in session.exchanges:
        for places, is_jargon in (exchange.jargon, True), (exchange.described, False):
            for place in places:
                mentions[place] += 1
                suited[place] += is_jargon == (place in session.before)
    return sum(suited[place] / count for place, count in mentions.items()) / len(mentions)


def learning_gain(session: Session, entities: int) -> float:
    """Return the share of the unknown jargon that the user learned, or NaN if none was unknown."""
    unknown = entities - len(session.before)
    return (len(session.after) - len(session.before)) / unknown if unknown else nan
