"""Says which of a model's tokens can carry on a text so that it stays within a grammar."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dialogue_manager.speech.grammar import normalise

MAX_SPELLINGS = 16
MAX_REPEATS = 4


def letters(text: str) -> str:
    """Return what is compared of a text: its letters and digits."""
    return normalise(text).replace(" ", "").replace("'", "")


class Speller:
    """Matches tokens to phrases, whatever the letter case, spaces, punctuation and spelling."""

    def __init__(
        self,
        phrases: Iterable[str],
        tokens: Mapping[int, str],
        spellings: Mapping[str, Sequence[str]],
    ) -> None:
        self.phrases = {letters(phrase): phrase for phrase in phrases}
        """Each phrase, under the letters of every way to write it."""
        for phrase in list(self.phrases.values()):
            for written in _ways_to_write(phrase, spellings):
                # The model often writes a short phrase several times, and people say it so too.
                for times in range(1, MAX_REPEATS + 1 if phrase.count(" ") < 2 else 2):
                    self.phrases.setdefault(letters(written) * times, phrase)
        self._sorted = sorted(self.phrases)
        self.letters = {token: letters(text) for token, text in tokens.items()}
        self._tokens = defaultdict(list)
        for token, piece in self.letters.items():
            self._tokens[piece].append(token)
        self._unfinished = {piece[:end] for piece in self._tokens for end in range(len(piece))}
        self.next_tokens = lru_cache(maxsize=1024)(self._next_tokens)

    def allows(self, start: str) -> bool:
        """Tell whether some phrase begins with these letters."""
        place = bisect_left(self._sorted, start)
        return place < len(self._sorted) and self._sorted[place].startswith(start)

    def _next_tokens(self, start: str) -> NDArray[np.intp]:
        found = []
        pieces = [""] if self.allows(start) else []
        while pieces:
            piece = pieces.pop()
            found += self._tokens.get(piece, [])
            if piece in self._unfinished:
                pieces += [piece + letter for letter in self._next_letters(start + piece)]
        return np.array(found, np.intp)

    def _next_letters(self, start: str) -> Iterable[str]:
        letter = "\0"
        while (place := bisect_left(self._sorted, start + letter)) < len(self._sorted):
            if not self._sorted[place].startswith(start):
                return
            letter = self._sorted[place][len(start)]
            yield letter
            letter = chr(ord(letter) + 1)


def _ways_to_write(phrase: str, spellings: Mapping[str, Sequence[str]]) -> list[str]:
    ways = [f" {phrase} "]
    for words, others in spellings.items():
        if f" {words} " in ways[0]:
            ways += [way.replace(f" {words} ", f" {other} ") for way in ways for other in others]
    return ways[:MAX_SPELLINGS]
