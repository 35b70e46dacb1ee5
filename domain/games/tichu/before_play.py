"""The rules of the calls and of the exchange."""

from ...rules.event import Event
from ...rules.refusal import Refusal, illegal
from ...rules.words import listed, who
from .cards import MAHJONG, Cards, the_card, without
from .events import (
    BID_NAMES,
    GiftsGiven,
    GiftsReceived,
    GrandCalled,
    GrandDeclined,
    PlayOpened,
    SixPickedUp,
    TichuCalled,
)
from .evolve import evolve
from .moves import Call, Give, Word
from .seats import SEATS
from .state import HAND_SIZE, State


def yet_to_answer(state: State) -> tuple[int, ...]:
    return tuple([seat for seat in SEATS if state.calls[seat] is None])


def yet_to_give(state: State) -> tuple[int, ...]:
    return tuple([seat for seat in SEATS if not state.gifts[seat]])


def may_call_tichu(state: State, seat: int) -> bool:
    if len(state.hands[seat]) < HAND_SIZE and state.phase == "playing":
        return False
    return state.calls[seat] == _before_a_tichu(state)


def _before_a_tichu(state: State) -> Word | None:
    """Returns the last word of a seat that has seen all its cards and has not called."""
    return "decline" if state.house_rules.grand == "yes" else None


def call(state: State, seat: int, move: Call) -> list[Event] | Refusal:
    word, said = move.word, state.calls[seat]
    if word != "tichu" and state.house_rules.grand == "no":
        return illegal("By a house rule there is no Grand Tichu in this game: all 14 cards are picked up at once.")
    if said == "grand" or said == "tichu":
        return illegal(f"{who(seat)} has already called {BID_NAMES[said]}.")
    if word != "tichu":
        if said:
            return illegal(f"{who(seat)} has already declined Grand Tichu and seen all 14 cards.")
        answer = GrandCalled(seat) if word == "grand" else GrandDeclined(seat)
        return [answer, SixPickedUp(seat, state.unseen[seat])]
    if said != _before_a_tichu(state):
        return illegal(f"{who(seat)} must first say grand or decline.")
    if not may_call_tichu(state, seat):
        return illegal(f"{who(seat)} has played a card, and Tichu is called before the first.")
    return [TichuCalled(seat)]


def give(state: State, seat: int, move: Give) -> list[Event] | Refusal:
    if state.phase == "calling":
        return too_early(state)
    if not state.rules.exchange:
        return illegal("There is no exchange in this hand.")
    if state.gifts[seat]:
        return illegal(f"{who(seat)} has already given three cards.")
    if refusal := not_held(state, seat, move.cards):
        return refusal
    given = GiftsGiven(seat, move.cards)
    return [given, *open_play(evolve(state, given))]


def open_play(state: State) -> list[Event]:
    """Returns the events that end the exchange, if all have given or the rules in force have no exchange."""
    if not state.rules.exchange:
        arriving, events = state.gifts, []
    elif all(state.gifts):
        arriving = [state.gifts_for(seat) for seat in SEATS]
        events = [GiftsReceived(seat, arriving[seat]) for seat in SEATS]
    else:
        return []
    opener = next(seat for seat in SEATS if MAHJONG in state.hands[seat] + arriving[seat])
    return [*events, PlayOpened(opener)]


def too_early(state: State) -> Refusal:
    if state.phase == "calling":
        return illegal(f"First {listed(map(who, yet_to_answer(state)))} must say grand or decline.")
    return illegal(f"Play begins after the exchange: {listed(map(who, yet_to_give(state)))} must still give.")


def not_held(state: State, seat: int, cards: Cards) -> Refusal | None:
    hand = state.hands[seat]
    for card in cards:
        if card not in hand:
            return illegal(f"{who(seat)} does not hold {listed(map(the_card, without(cards, hand)), 'or')}.")
    return None
