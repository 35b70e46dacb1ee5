"""The row of cards: which has which number, and who takes it."""

from .events import CardDiscarded, CardTaken
from .material import End
from .state import State


def card_at(row: tuple[str, ...], end: End, number: int) -> str:
    return row[number - 1] if end == "left" else row[-number]


def contest(state: State, card: str, number: int) -> CardTaken | CardDiscarded:
    """What becomes of a card if Shanghai is called now."""
    north, south = state.players[0].placed, state.players[1].placed
    dice = (north.count(number), south.count(number))
    neighbours = (_pips_beside(north, number), _pips_beside(south, number))
    if dice[0] != dice[1]:
        return CardTaken(dice.index(max(dice)), card, number, "dice", dice, neighbours)
    if any(dice) and neighbours[0] != neighbours[1]:
        return CardTaken(neighbours.index(max(neighbours)), card, number, "neighbours", dice, neighbours)
    return CardDiscarded(card, number, dice, neighbours)


def contests(state: State) -> list[CardTaken | CardDiscarded]:
    """The contest for each card of a numbered row, from number 1 up."""
    cards = state.row if state.end == "left" else reversed(state.row)
    return [contest(state, card, number) for number, card in enumerate(cards, 1)]


def _pips_beside(placed: tuple[int, ...], number: int) -> int:
    below, above = number - 1, number + 1
    return below * placed.count(below) + above * placed.count(above)
