"""What players and directors see of a real table's score pad, and of the round's timer."""

from typing import Literal

from msgspec import Struct

from . import pads, scoring
from .matches import seats_of, sides_of
from .names import Names
from .results import Fixture, Result
from .state import Tournament

PadStatus = Literal["empty", "open", "complete", "disagreed", "counted"]


class PadPlayer(Struct, frozen=True):
    id: str
    name: str


class HandSight(Struct, frozen=True):
    """One hand. `written` is its notation with seats, and `told` with names. The pairs are by side."""

    written: str
    told: str
    scores: tuple[int, int]
    victory_points: tuple[int, int] | None


class PadSight(Struct, frozen=True):
    """A table's score pad or, once its status is `counted`, the result that counts.

    It is `complete` when the game has come to its end. `version` changes with each entry. `author` made the last one,
    and any of the `confirmers` can confirm it. In a game without `by_hands`, only the totals are entered.
    """

    fixture: Fixture
    names: tuple[str, str]
    seats: list[PadPlayer]
    by_hands: bool
    status: PadStatus
    version: int
    hands: list[HandSight]
    result: Result | None
    author: PadPlayer | None
    confirmers: list[PadPlayer]
    disagreeing: list[PadPlayer]
    complete: bool


class TimerSight(Struct, frozen=True):
    """The milliseconds that are `left` of a round's time. They are negative once time has been called."""

    round: int
    left: int
    running: bool


def pad_status(t: Tournament, fixture: Fixture) -> PadStatus:
    leg = t.leg(fixture)
    if leg.result:
        return "counted"
    if leg.pad.result is None:
        return "empty"
    return (
        "disagreed" if leg.pad.disagreeing else "complete" if pads.is_complete(t, fixture, leg.pad.result) else "open"
    )


def pad_sight(t: Tournament, names: Names, fixture: Fixture) -> PadSight:
    def person(player: str) -> PadPlayer:
        return PadPlayer(player, names.player(player))

    leg, seats = t.leg(fixture), list(map(person, seats_of(t, fixture)))
    pad, result = leg.pad, leg.result or leg.pad.result
    first, second = (names.side(t, side) for side in sides_of(t, fixture))
    return PadSight(
        fixture,
        (first, second),
        seats,
        t.game.hand_notation is not None,
        pad_status(t, fixture),
        pad.version,
        hand_sights(t, result, [each.name for each in seats]),
        result,
        person(pad.author) if pad.author else None,
        [] if leg.result else list(map(person, pads.confirmers(t, fixture))),
        [] if leg.result else list(map(person, pad.disagreeing)),
        result is not None and pads.is_complete(t, fixture, result),
    )


def hand_sights(t: Tournament, result: Result | None, seats: list[str]) -> list[HandSight]:
    if not (result and result.hands and (notation := t.game.hand_notation)):
        return []
    counts = t.plan.scoring == "victory-points"
    return [
        HandSight(
            hand.written,
            notation.tell(hand, seats),
            hand.scores,
            (scoring.victory_points(hand, 0), scoring.victory_points(hand, 1)) if counts else None,
        )
        for hand in result.hands
    ]


def timer_sight(t: Tournament, now: int) -> TimerSight | None:
    """Returns the timer of the last round, while one of its real tables has no result."""
    if t.plan.round_time is None or not any(match.real and number == len(t.rounds) for number, _, match in t.pending()):
        return None
    timer = t.rounds[-1].timer
    return TimerSight(len(t.rounds), t.plan.round_time - timer.at(now), timer.since is not None)
