"""Numbers the cards in the row, and decides who takes each."""

from functools import cache

from .events import CardDiscarded, CardTaken
from .material import FACES, End
from .state import State

_Claim = tuple[int, int]
"""A seat's dice at a card, and its pips at the cards beside it. The greater claim wins."""


def card_at(row: tuple[str, ...], end: End, number: int) -> str:
    return row[number - 1] if end == "left" else row[-number]


def contests(state: State) -> list[CardTaken | CardDiscarded]:
    """Returns what happens to each card of a numbered row if Shanghai is called now, from number 1 up."""
    north, south = state.players
    cards = state.row if state.end == "left" else state.row[::-1]
    return list(map(_contest, cards, FACES, _claims(*sorted(north.placed)), _claims(*sorted(south.placed))))


def _contest(card: str, number: int, north: _Claim, south: _Claim) -> CardTaken | CardDiscarded:
    dice, neighbours = (north[0], south[0]), (north[1], south[1])
    if north == south or dice == (0, 0):
        return CardDiscarded(card, number, dice, neighbours)
    won_by = "neighbours" if dice[0] == dice[1] else "dice"
    return CardTaken(0 if north > south else 1, card, number, won_by, dice, neighbours)


@cache  # Up to six dice fall in only 924 ways.
def _claims(*placed: int) -> tuple[_Claim, ...]:
    return tuple((placed.count(number), sum(die for die in placed if abs(die - number) == 1)) for number in FACES)
