"""Applies each event to the state."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ...rules.event import Event
from ...tuples import replaced
from . import events as ev
from .cards import in_order, without
from .state import Laid, State, TakenTrick


def evolve(state: State, event: Event) -> State:
    return _EFFECTS[type(event)](state, event)


def _hand_started(state: State, event: ev.HandStarted) -> State:
    phase = "calling" if state.house_rules.grand == "yes" else "exchanging"
    return State(state.target, state.hands_to_play, state.results, event.number, phase, house_rules=state.house_rules)


def _dealt(state: State, event: ev.Dealt) -> State:
    hands, unseen = replaced(state.hands, event.seat, event.cards), replaced(state.unseen, event.seat, event.unseen)
    return replace(state, hands=hands, unseen=unseen)


def _grand_called(state: State, event: ev.GrandCalled) -> State:
    return replace(state, calls=replaced(state.calls, event.seat, "grand"))


def _grand_declined(state: State, event: ev.GrandDeclined) -> State:
    return replace(state, calls=replaced(state.calls, event.seat, "decline"))


def _tichu_called(state: State, event: ev.TichuCalled) -> State:
    return replace(state, calls=replaced(state.calls, event.seat, "tichu"))


def _six_picked_up(state: State, event: ev.SixPickedUp) -> State:
    hands = replaced(state.hands, event.seat, in_order(state.hands[event.seat] + event.cards))
    unseen = replaced(state.unseen, event.seat, ())
    return replace(state, hands=hands, unseen=unseen, phase="calling" if any(unseen) else "exchanging")


def _gifts_given(state: State, event: ev.GiftsGiven) -> State:
    hands = replaced(state.hands, event.seat, without(state.hands[event.seat], event.cards))
    return replace(state, hands=hands, gifts=replaced(state.gifts, event.seat, event.cards))


def _gifts_received(state: State, event: ev.GiftsReceived) -> State:
    hand = in_order(state.hands[event.seat] + event.cards)
    return replace(state, hands=replaced(state.hands, event.seat, hand))


def _play_opened(state: State, event: ev.PlayOpened) -> State:
    if not state.rules.exchange:
        hands = tuple(in_order(hand + gifts) for hand, gifts in zip(state.hands, state.gifts, strict=True))
        state = replace(state, hands=hands, gifts=((), (), (), ()))
    return replace(state, phase="playing", opener=event.seat, turn=event.seat)


def _played(state: State, event: ev.Played) -> State:
    seat = event.seat
    return replace(
        state,
        hands=replaced(state.hands, seat, without(state.hands[seat], event.cards)),
        trick=(*state.trick, Laid(seat, event.combination)),
        turn=state.holder_from((seat + 1) % 4),
    )


def _wish_made(state: State, event: ev.WishMade) -> State:
    return replace(state, wish=event.rank)


def _wish_met(state: State, _: ev.WishMet) -> State:
    return replace(state, wish=None)


def _passed(state: State, event: ev.Passed) -> State:
    owner, turn = state.trick[-1].seat, (event.seat + 1) % 4
    while turn != owner and not state.hands[turn]:
        turn = (turn + 1) % 4
    return replace(state, turn=turn)


def _went_out(state: State, event: ev.WentOut) -> State:
    return replace(state, out=(*state.out, event.seat), turn=event.seat if event.place == 3 else state.turn)


def _trick_taken(state: State, taker: int, leader: int) -> State:
    return replace(state, trick=(), taken=(*state.taken, TakenTrick(taker, state.trick)), turn=leader)


def _lead_handed_over(state: State, event: ev.LeadHandedOver) -> State:
    return _trick_taken(state, event.seat, event.to)


def _trick_collected(state: State, event: ev.TrickCollected) -> State:
    return _trick_taken(state, event.seat, state.holder_from(event.seat))


def _dragon_given(state: State, event: ev.DragonGiven) -> State:
    return _trick_taken(state, event.to, state.holder_from(event.seat))


def _hand_scored(state: State, event: ev.HandScored) -> State:
    return replace(state, phase="scored", results=(*state.results, event), turn=None, wish=None)


_EFFECTS: dict[type[Event], Callable[[State, Any], State]] = {
    ev.HandStarted: _hand_started,
    ev.Dealt: _dealt,
    ev.GrandCalled: _grand_called,
    ev.GrandDeclined: _grand_declined,
    ev.TichuCalled: _tichu_called,
    ev.SixPickedUp: _six_picked_up,
    ev.GiftsGiven: _gifts_given,
    ev.GiftsReceived: _gifts_received,
    ev.PlayOpened: _play_opened,
    ev.Played: _played,
    ev.WishMade: _wish_made,
    ev.WishMet: _wish_met,
    ev.Passed: _passed,
    ev.WentOut: _went_out,
    ev.LeadHandedOver: _lead_handed_over,
    ev.TrickCollected: _trick_collected,
    ev.DragonGiven: _dragon_given,
    ev.HandScored: _hand_scored,
}
