"""Derives a game's draws from a secret: commitments, seeds and unbiased sampling. See docs/specification.md."""

import hmac
from collections.abc import Iterator, Sequence
from itertools import count

from ..rules.draw import Draw, Picks
from .canonical import canonical, digest


def commit(secret: str) -> str:
    """Returns the commitment to a secret, which the host publishes before the secret is used."""
    return digest(secret.encode())


def mix(secret: str, entropy: Sequence[str | None]) -> str:
    """Returns the seed that a secret and the players' entropy give together."""
    return digest(canonical(["decklog seed v1", secret, entropy]))


def sample(seed: str, draw: Draw) -> Picks:
    stream = byte_stream(seed, draw.purpose)
    pool = list(draw.pool)
    take = pool.__getitem__ if draw.replace else pool.pop
    return tuple([take(uniform_below(len(pool), stream)) for _ in range(draw.count)])


def byte_stream(seed: str, purpose: str) -> Iterator[int]:
    key = bytes.fromhex(seed)
    for block in count():
        # `hmac.digest` would release the GIL, and getting it back is slow while other threads are busy.
        yield from hmac.new(key, f"{purpose}\n{block}".encode(), "sha256").digest()


def uniform_below(bound: int, stream: Iterator[int]) -> int:
    """Returns a uniform random number below `bound`, by rejection sampling."""
    wide = bound > 256
    span = 65536 if wide else 256
    while True:
        value = next(stream) * 256 + next(stream) if wide else next(stream)
        if value < span - span % bound:
            return value % bound
