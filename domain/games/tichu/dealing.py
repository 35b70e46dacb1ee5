"""Deals the cards, with one draw for each hand."""

from collections.abc import Iterator, Sequence

from ...rules.draw import Chance, Draw, Picks
from ...rules.event import Event
from ...rules.words import who
from .cards import DECK, in_order
from .events import Dealt, HandStarted
from .scoring import is_over
from .seats import SEATS
from .state import HAND_SIZE, State

_POOL = tuple(sorted(DECK))
_LINES = tuple((f"deal {seat}", HAND_SIZE) for seat in SEATS)


def due(state: State) -> Draw | None:
    if state.phase in ("dealing", "scored") and not is_over(state):
        return Draw(f"hand {state.number + 1} deal", _POOL, _LINES)
    return None


def deal(state: State, picks: Picks) -> list[Event]:
    events: list[Event] = [HandStarted(state.number + 1)]
    for seat in SEATS:
        cards = picks[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]
        events.append(Dealt(seat, in_order(cards[: state.first_look]), in_order(cards[state.first_look :])))
    return events


def dealt(events: Sequence[Event]) -> Picks:
    return tuple(card for event in events if isinstance(event, Dealt) for card in event.cards + event.unseen)


def board_draws(state: State, chance: Chance) -> Iterator[tuple[str, Picks]]:
    """Yields a board's one deal. Each seat's first eight cards are separate if Grand Tichu is called on them."""
    draw = due(state)
    assert draw is not None
    for event in deal(state, chance(draw)):
        if isinstance(event, Dealt) and event.unseen:
            yield f"{draw.purpose}, {who(event.seat)}, first eight", event.cards
            yield f"{draw.purpose}, {who(event.seat)}, last six", event.unseen
        elif isinstance(event, Dealt):
            yield f"{draw.purpose}, {who(event.seat)}", event.cards
