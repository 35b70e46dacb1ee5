"""Deals each round's five tiles. The three tiles that the rules set aside are simply never drawn."""

from collections.abc import Iterator, Sequence

from ...rules.draw import Chance, Draw, Picks
from ...rules.event import Event
from ...tuples import without
from .events import Dealt
from .material import ROUNDS, TILES_PER_ROUND
from .state import State


def due(state: State) -> Draw | None:
    return _deal(state.round + 1, state.pile) if state.phase == "dealing" else None


def draw(state: State, picks: Picks) -> Sequence[Event]:
    return (Dealt(state.round + 1, state.round % 2, tuple(sorted(picks))),)


def picked(events: Sequence[Event]) -> Picks:
    return next((event.tiles for event in events if isinstance(event, Dealt)), ())


def board_draws(state: State, chance: Chance) -> Iterator[tuple[str, Picks]]:
    pile = state.pile
    for number in range(1, ROUNDS + 1):
        deal = _deal(number, pile)
        tiles = chance(deal)
        pile = without(pile, tiles)
        yield deal.purpose, tuple(sorted(tiles))


def _deal(round_number: int, pile: Picks) -> Draw:
    return Draw(f"round {round_number} deal", pile, (("deal", TILES_PER_ROUND),))
