"""Plays the games of `decklog arena` on all cores. Nothing is stored."""

from collections.abc import Generator
from functools import partial

from ...domain.bots.arena import Pair, arena_options, play_pair
from ...domain.games.registry import find_game
from ...domain.rules.options import Options
from ..parallel import in_order
from ..problems import accepted
from .bots import find_bot


def play_pairs(
    kind: str, chosen: Options, bots: tuple[str, str], *, pairs: int, seed: str, workers: int | None
) -> Generator[Pair, None, None]:
    """Plays pairs of mirrored games. A bot's name can run the user's code, so it must come from the command line."""
    options = accepted(arena_options(accepted(find_game(kind)), chosen))
    for name in bots:
        find_bot(name, own=True)
    seeds = (f"{seed.encode(errors='replace').hex()}/{number}" for number in range(pairs))
    return in_order(partial(_play_pair, kind, options, bots), seeds, few=4, workers=workers)


def _play_pair(kind: str, options: Options, bots: tuple[str, str], seed: str) -> Pair:
    first, second = (find_bot(name, own=True) for name in bots)
    return play_pair(accepted(find_game(kind)), options, first, second, seed)
