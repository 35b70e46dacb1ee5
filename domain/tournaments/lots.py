"""Draws lots, for seeds and for partners, in a way that an audit can check. See docs/specification.md.

The host commits once, to the end of a chain of hashes. Each draw reveals one more link, from which the later links
cannot be computed. Draw 0 is for the seeds, and draw N for round N.
"""

from collections.abc import Sequence

from ..log.chance import commit, mix, sample
from ..rules.draw import Draw
from .plan import MOST_ROUNDS
from .state import Tournament

SEEDING = 0


def secret_for(last_secret: str, draw: int) -> str:
    """Returns a draw's secret, given that of the last draw that a tournament can have."""
    return _hashed(last_secret, MOST_ROUNDS - draw)


def commitment_to(secret: str, draw: int) -> str:
    return _hashed(secret, draw + 1)


def validate_secret(t: Tournament, draw: int, secret: str | None, *, needed: bool) -> str | None:
    if not needed:
        return "It reveals a secret, although no lots are drawn." if secret else None
    return None if secret and commitment_to(secret, draw) == t.lots else "Its secret is not the one committed to."


def seed_of(t: Tournament, secret: str) -> str:
    return mix(secret, t.entropy)


def shuffled(t: Tournament, secret: str, entrants: Sequence[int]) -> tuple[int, ...]:
    draw = Draw("seeds", tuple(map(str, entrants)), (("", len(entrants)),))
    return tuple(map(int, sample(seed_of(t, secret), draw)))


def _hashed(secret: str, times: int) -> str:
    for _ in range(times):
        secret = commit(secret)
    return secret
