"""What a game asks of chance."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct

from .words import quoted

Picks = tuple[str, ...]


class Draw(Struct, frozen=True):
    """A deal or a throw that is due.

    `purpose` names it in a way that does not depend on how people played, as in "round 3 deal".
    `pool` is what is left to pick from, in notation, in ascending order of the strings.
    `lines` are the scoresheet lines that hold the picks: how each starts, and how many it takes.
    """

    purpose: str
    pool: Picks
    lines: tuple[tuple[str, int], ...]
    replace: bool = False

    @property
    def count(self) -> int:
        total = 0
        for _, count in self.lines:
            total += count
        return total

    def validate(self, picks: Sequence[str]) -> str | None:
        """Why these picks, which may be only the first few, cannot come from the pool."""
        left = Counter(self.pool)
        for pick in picks:
            if pick not in left:
                return f"{quoted(pick)} is not among what can be drawn here."
            if not left[pick]:
                return f"{quoted(pick)} is drawn more often than it is left."
            if not self.replace:
                left[pick] -= 1
        return None

    def allows(self, picks: Sequence[str]) -> bool:
        return len(picks) == self.count and self.validate(picks) is None

    def at_random(self, rng: Random) -> Picks:
        """For play that is only imagined. A logged game's picks come from its seed, by `log.chance.sample`."""
        return tuple(rng.choices(self.pool, k=self.count) if self.replace else rng.sample(self.pool, self.count))


Chance = Callable[[Draw], Picks]
