"""Moves over HTTP, in so many games at once."""

from collections.abc import Iterator
from random import Random

from load import Load, load
from scripts import script

from decklog.domain.rules.options import Options
from decklog.services.application.host import Host

GAMES_AT_ONCE = 32


def lanes(host: Host, kind: str, options: Options, moves: int, rng: Random) -> list[list[bytes]]:
    """Each lane plays one game after another, and all have as many moves."""

    def lane() -> Iterator[bytes]:
        while True:
            yield from (move.request() for move in script(host, kind, options, rng))

    each = moves // GAMES_AT_ONCE
    return [[request for _, request in zip(range(each), lane(), strict=False)] for _ in range(GAMES_AT_ONCE)]


def served_moves(host: Host, port: int, kind: str, options: Options, moves: int, rng: Random) -> Load:
    """`host` is the same store as the server's."""
    return load([(port, lane) for lane in lanes(host, kind, options, moves, rng)])
