"""Builds the view of one seat, of a spectator, or of somebody who may see every card."""

from collections.abc import Container

from msgspec import Struct

from .cards import Cards
from .events import HandScored
from .house_rules import HouseRules
from .moves import Word
from .scoring import is_over
from .seats import SEATS
from .state import Phase, State, TakenTrick, Trick, points_in


class TichuSeat(Struct, frozen=True):
    """What a viewer sees of one seat. The last four fields are empty unless the viewer may see them.

    `gave` and `got` are in the order of the next seat, the partner and the previous seat.
    """

    count: int
    call: Word | None
    has_given: bool
    has_passed: bool
    trick_points: int
    cards: Cards = ()
    unseen: Cards = ()
    gave: Cards = ()
    got: Cards = ()


class TichuView(Struct, frozen=True):
    """The table as `seat` sees it. `State` says what the fields mean."""

    seat: int | None
    target: int
    hands_to_play: int | None
    results: tuple[HandScored, ...]
    totals: tuple[int, int]
    finished: bool
    number: int
    phase: Phase
    seats: tuple[TichuSeat, ...]
    opener: int | None
    turn: int | None
    wish: int | None
    trick: Trick
    taken: tuple[TakenTrick, ...]
    out: tuple[int, ...]
    house_rules: HouseRules = HouseRules()


def view(state: State, seat: int | None) -> TichuView:
    return _table(state, seat, face_up=(seat,), with_unseen=False)


def open_view(state: State) -> TichuView:
    return _table(state, None, face_up=SEATS, with_unseen=True)


def _table(state: State, viewer: int | None, face_up: Container[int | None], with_unseen: bool) -> TichuView:
    trick_points = [0, 0, 0, 0]
    for trick in state.taken:
        trick_points[trick.seat] += points_in(trick.plays)
    return TichuView(
        seat=viewer,
        target=state.target,
        hands_to_play=state.hands_to_play,
        results=state.results,
        totals=state.totals,
        finished=is_over(state),
        number=state.number,
        phase=state.phase,
        seats=tuple([_seat(state, seat, trick_points[seat], seat in face_up, with_unseen) for seat in SEATS]),
        opener=state.opener,
        turn=state.turn,
        wish=state.wish,
        trick=state.trick,
        taken=state.taken,
        out=state.out,
        house_rules=state.house_rules,
    )


def _seat(state: State, seat: int, trick_points: int, face_up: bool, with_unseen: bool) -> TichuSeat:
    return TichuSeat(
        count=len(state.hands[seat]),
        call=state.calls[seat],
        has_given=bool(state.gifts[seat]),
        has_passed=_has_passed(state, seat),
        trick_points=trick_points,
        cards=state.hands[seat] if face_up else (),
        unseen=state.unseen[seat] if with_unseen else (),
        gave=state.gifts[seat] if face_up else (),
        got=state.gifts_for(seat) if face_up and all(state.gifts) else (),
    )


def _has_passed(state: State, seat: int) -> bool:
    """Returns whether the seat has passed since the top combination was played."""
    if state.turn is None or not state.trick or not state.hands[seat] or state.last_play_made:
        return False
    first = state.trick[-1].seat + 1
    return (seat - first) % 4 < (state.turn - first) % 4
