"""How sure the robot is that each object is in front of it."""

import math
from collections.abc import Collection, Iterable
from itertools import combinations

DOUBT_LEFT_BY_A_SIGHTING = 0.1
MOST_CERTAIN = 0.98
NOTICEABLE_CHANGE = 0.05
NEGLIGIBLE = 0.02
UNLIKELY = 0.25


class SceneBelief:
    """Rises with each sighting of an object, and fades while the object is out of sight."""

    def __init__(self, names: Iterable[str], half_life: float) -> None:
        self.chances = dict.fromkeys(sorted(names), 0.0)
        self.settled = False  # whether all that is out of sight has become unlikely
        self._half_life = half_life
        self._updated: float | None = None
        self._reported: dict[str, float] | None = None

    def update(self, now: float, seen: Collection[str]) -> None:
        elapsed = max(0.0, now - self._updated) if self._updated is not None else 0.0
        self._updated = now
        for name, chance in self.chances.items():
            if name in seen:
                self.chances[name] = min(MOST_CERTAIN, 1 - (1 - chance) * DOUBT_LEFT_BY_A_SIGHTING)
            else:
                faded = chance * 0.5 ** (elapsed / self._half_life)
                self.chances[name] = faded if faded > NEGLIGIBLE else 0.0
        self.settled = all(name in seen or p < UNLIKELY for name, p in self.chances.items())

    def scenes(self) -> dict[str, float]:
        """Return the distribution over sets of objects, spelt like `[BlueObj, RedObj]`."""
        possible = {name: chance for name, chance in self.chances.items() if chance}
        return {
            f"[{', '.join(scene)}]": math.prod(
                chance if name in scene else 1 - chance for name, chance in possible.items()
            )
            for count in range(len(possible) + 1)
            for scene in combinations(possible, count)
        }

    def repeat(self) -> None:
        """Have the next call of `news` give the scenes, changed or not."""
        self._reported = None

    def news(self) -> dict[str, float] | None:
        """Return `scenes()` if it has changed noticeably since it was last returned from here."""
        if (before := self._reported) is not None and not any(
            abs(chance - before[name]) >= NOTICEABLE_CHANGE or (before[name] and not chance)
            for name, chance in self.chances.items()
        ):
            return None
        self._reported = dict(self.chances)
        return self.scenes()
