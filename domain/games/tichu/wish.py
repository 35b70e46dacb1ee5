"""The rules of the Mah Jong's wish."""

from ...rules.refusal import Refusal, illegal
from ...rules.words import who
from .cards import a_rank, has_rank
from .combination import Combination
from .state import State


def required_plays(state: State, seat: int) -> list[Combination]:
    """Returns the plays that would meet the wish, or none if it does not bind this seat now."""
    wish, hand = state.wish, state.hands[seat]
    if wish is None or seat != state.turn or seat == state.collector:
        return []
    if seat in state.rules.free_of_wish or not has_rank(hand, wish):
        return []
    return [play for play in state.rules.plays(hand, state.top) if has_rank(play.cards, wish)]


def refuse_if_unmet(state: State, seat: int) -> Refusal | None:
    """Returns the refusal for a move that does not meet the wish, or None if the wish does not bind this seat."""
    if state.wish is None or not (plays := required_plays(state, seat)):
        return None
    rank = a_rank(state.wish)
    how = f" in {plays[0]}" if len(plays[0].cards) > 1 else ""
    return illegal(f"{who(seat)} holds {rank} and can play it{how}, and the wish for {rank} is open.")


def why_not_binding(state: State, seat: int) -> str:
    """Explains why the open wish allows a legal move that does not meet it."""
    if state.wish is None:
        return ""
    rank = a_rank(state.wish)
    if seat == state.collector:
        reason = "a seat that is about to collect is not bound"
    elif seat != state.turn:
        reason = "it binds only the seat on turn"
    elif seat in state.rules.free_of_wish:
        reason = f"{who(seat)} is freed from it in this hand"
    elif not has_rank(state.hands[seat], state.wish):
        reason = f"{who(seat)} holds none"
    elif required_plays(state, seat):
        reason = "any bomb may still be thrown on an open trick"
    else:
        reason = f"{who(seat)} has no play with {rank} that beats {state.top}"
    return f"The wish for {rank} is open, but {reason}."
