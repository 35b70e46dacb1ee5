"""Describes the random draws that a game needs, such as a deal or a throw of dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct

from .words import quoted

Picks = tuple[str, ...]


class Draw(Struct, frozen=True):
    """A request for random picks from a pool: a deal or a throw that is due.

    `purpose` names the draw in a way that does not depend on how people played, as in "round 3 deal". `pool` is what is
    left to pick from, in notation, sorted as strings. `lines` describes the scoresheet lines that hold the picks: how
    each starts, and how many picks it has. With `replace`, an item can be picked again, as with dice.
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
        """Says why these picks cannot come from the pool, if they cannot. They may be only the first few."""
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
        """Returns picks for a simulation. A logged game gets its picks from its seed, by `log.chance.sample`."""
        return tuple(rng.choices(self.pool, k=self.count) if self.replace else rng.sample(self.pool, self.count))


Chance = Callable[[Draw], Picks]
"""A source of randomness: it returns the picks for a draw."""
