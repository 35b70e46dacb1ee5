"""From a secret to the cards: commitments, seeds and unbiased draws. docs/specification.md fixes all three."""

import hmac
from collections.abc import Iterator, Sequence
from itertools import count

from ..rules.draw import Draw, Picks
from .canonical import canonical, digest


def commit(secret: str) -> str:
    return digest(secret.encode())


def mix(secret: str, entropy: Sequence[str | None]) -> str:
    """The seed that a secret and the players' entropy give together."""
    return digest(canonical(["decklog seed v1", secret, entropy]))


def sample(seed: str, draw: Draw) -> Picks:
    stream = byte_stream(seed, draw.purpose)
    pool = list(draw.pool)
    take = pool.__getitem__ if draw.replace else pool.pop
    return tuple([take(below(len(pool), stream)) for _ in range(draw.count)])


def byte_stream(seed: str, purpose: str) -> Iterator[int]:
    key = bytes.fromhex(seed)
    for block in count():
        # Not `hmac.digest`, which hands the interpreter to another thread.
        yield from hmac.new(key, f"{purpose}\n{block}".encode(), "sha256").digest()


def below(bound: int, stream: Iterator[int]) -> int:
    """A uniform number under `bound`. Values past the last whole multiple would favour the low ones."""
    wide = bound > 256
    span = 65536 if wide else 256
    while True:
        value = next(stream) * 256 + next(stream) if wide else next(stream)
        if value < span - span % bound:
            return value % bound
