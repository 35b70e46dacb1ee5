"""Scores a hand, and decides when the game ends."""

from ...rules.game import Outcome
from .cards import points
from .events import Bid, HandScored
from .seats import SEATS, SIDES, partner, side
from .state import State, points_in

STAKES: dict[Bid, int] = {"tichu": 100, "grand": 200}


def is_double_win(out: tuple[int, ...]) -> bool:
    return len(out) == 2 and out[1] == partner(out[0])


def score_hand(state: State) -> HandScored:
    """Scores a hand that ended in a double win, or whose last trick has been taken."""
    first, double_win = state.out[0], is_double_win(state.out)
    card_points = (0, 0) if double_win else _card_points(state)
    calls: tuple[Bid | None, ...] = tuple(None if call == "decline" else call for call in state.calls)
    won = list(card_points)
    if double_win:
        won[side(first)] += state.house_rules.double_win
    for seat, call in enumerate(calls):
        if call:
            won[side(seat)] += STAKES[call] if seat == first else -STAKES[call]
    totals = (state.totals[0] + won[0], state.totals[1] + won[1])
    return HandScored(state.number, state.out, double_win, calls, card_points, (won[0], won[1]), totals)


def _card_points(state: State) -> tuple[int, int]:
    last = state.holder_from(0)
    won = [0, 0]
    won[1 - side(last)] += points(state.hands[last])
    for trick in state.taken:
        won[side(state.out[0] if trick.seat == last else trick.seat)] += points_in(trick.plays)
    return won[0], won[1]


def reaches(target: int, totals: tuple[int, int]) -> bool:
    """Returns whether one side is ahead with at least the target."""
    return totals[0] != totals[1] and max(totals) >= target


def is_over(state: State) -> bool:
    if state.phase != "scored":
        return False
    if state.hands_to_play is not None:
        return state.number >= state.hands_to_play
    return reaches(state.target, state.totals)


def scores(state: State) -> tuple[int, ...]:
    return tuple(state.totals[side(seat)] for seat in SEATS)


def outcome(state: State) -> Outcome | None:
    if not is_over(state):
        return None
    first, second = state.totals
    return Outcome(scores(state), () if first == second else SIDES[second > first])
