"""The public views of a tournament. They have names, and leave out the results on hidden duplicate boards."""

from typing import Literal

from msgspec import Struct

from ..rules.words import counted, listed
from . import events as ev
from .formats import format_of
from .matches import legs_of, seats_of, sides_of
from .names import Names
from .pairing import all_paired
from .plan import Plan
from .results import Fixture, Result
from .scorecards import has_left
from .scoring import table_points, tell_result
from .state import BySide, Match, Tournament

Status = Literal["entering", "running", "closed"]

_MOST_NAMED = 10


class Member(Struct, frozen=True):
    id: str
    name: str
    checked_in: bool


class EntrantSight(Struct, frozen=True):
    number: int
    name: str
    club: str
    players: list[Member]
    seed: int | None
    withdrawn: bool
    disqualified: bool
    on_leave: bool


class AmendmentSight(Struct, frozen=True):
    """A correction after the close. `id` is that of its log. Until it is `closed`, it counts only in the standings."""

    id: str
    time: int | None
    director: str
    reason: str
    closed: bool

    def tell(self) -> str:
        return f"{'Amended after the close' if self.closed else 'Being amended'} by {self.director}: {self.reason}"


class TournamentSight(Struct, frozen=True):
    """A tournament's settings, entrants and progress.

    `round` is the last paired round, out of `rounds`. `commitments` are those of the duplicate boards. With
    `all_paired`, no further round will be played. With `open_field`, entrants may enter late, sit out and return after
    round 1.
    """

    id: str
    title: str
    game: str
    options: dict[str, str | int | None]
    plan: Plan
    status: Status
    version: int
    round: int
    rounds: int
    paused: bool
    entrants: list[EntrantSight]
    commitments: tuple[str, ...]
    warnings: list[str]
    amendments: list[AmendmentSight]
    qualification: ev.Qualification | None
    all_paired: bool
    open_field: bool


class LegSight(Struct, frozen=True):
    """One game of a match.

    `game` is the id of the online game or of the attached scoresheet. `shut` says that its board is still hidden, and
    then `result` is withheld. `points` are what the result gives each side, under the plan's scoring.
    """

    leg: int
    sides: tuple[int, int]
    game: str | None
    status: Literal["waiting", "playing", "ended"]
    shut: bool
    result: Result | None
    told: str
    reported: bool
    points: tuple[float, float] | None


class TableSight(Struct, frozen=True):
    """One match of a round. `winner` is the entrant who goes on in a knockout.

    `entrants` are by side: one on each, or two in an individual event, of whom `sides` has the first. `seats` are the
    players' names by seat, in the first game.
    """

    table: int
    sides: ev.Sides
    names: tuple[str, str]
    real: bool
    legs: list[LegSight]
    winner: int | None
    entrants: BySide
    seats: list[str]


class RoundSight(Struct, frozen=True):
    """One round. In duplicate, `points` has each entrant's match points from the boards that are open."""

    round: int
    tables: list[TableSight]
    bye: int | None
    by_hand: bool
    finished: bool
    sitting_out: tuple[int, ...]
    points: dict[int, float] | None


def status_of(t: Tournament) -> Status:
    return "closed" if t.closed else "running" if t.seeds else "entering"


def tournament_sight(t: Tournament, names: Names) -> TournamentSight:
    seeds = {entrant: seed for seed, entrant in enumerate(t.seeds, 1)}
    entrants = [
        EntrantSight(
            each.number,
            names.entrant(t, each.number),
            names.club(each.club),
            [Member(player, names.player(player), player in t.checked_in) for player in each.players],
            seeds.get(each.number),
            has_left(t, each.number),
            each.disqualified,
            each.number in t.leave,
        )
        for each in t.entrants
    ]
    present = [each for each in entrants if not each.withdrawn]
    rounds = t.length or t.plan.length(max(len(present), t.plan.traits.fewest_entrants))
    rules = t.origin, names.title, t.game.id, dict(t.options), t.plan
    progress = status_of(t), t.version, len(t.rounds), rounds, t.paused
    warnings = [*_warnings(t, present, rounds), *format_of(t).misfits(t, names).values()]
    notes = warnings, amendment_sights(t, names), t.qualification, all_paired(t)
    return TournamentSight(*rules, *progress, entrants, t.commitments, *notes, format_of(t).has_open_field(t))


def amendment_sights(t: Tournament, names: Names) -> list[AmendmentSight]:
    return [
        AmendmentSight(
            each.event.id,
            each.time,
            names.player(each.event.director),
            names.reason(each.event.reason),
            t.closed or each.event.id != t.id,
        )
        for each in t.amendments
    ]


def round_sight(t: Tournament, names: Names, number: int) -> RoundSight:
    played = t.rounds[number - 1]
    tables = [_table(t, names, number, table, match) for table, match in enumerate(played.matches, 1)]
    bye = next(iter(played.sitting_out), None) if not t.plan.traits.individual else None
    points = format_of(t).round_points(t, number)
    return RoundSight(number, tables, bye, played.by_hand, not played.pending, played.sitting_out, points)


def is_withheld(t: Tournament, event: ev.TournamentEvent) -> bool:
    """Returns whether the event holds a result on a hidden board."""
    match event:
        case ev.Reported(fixture=fixture) | ev.Defaulted(fixture=fixture) | ev.Ruled(ruling=ev.Award(fixture=fixture)):
            return t.is_hidden(fixture)
        case ev.PadEvent(fixture=fixture):
            return t.is_hidden(fixture)
        case ev.GameEnded(game=game):
            return t.is_hidden(t.games[game].fixture)
        case _:
            return False


def _table(t: Tournament, names: Names, number: int, table: int, match: Match) -> TableSight:
    first, second = (names.side(t, side) for side in match.by_side)
    legs = [_leg(t, Fixture(number, table, leg)) for leg in legs_of(t, match)]
    winner = format_of(t).advancing(t, match)
    seats = list(map(names.player, seats_of(t, Fixture(number, table)))) if legs else []
    return TableSight(table, match.sides, (first, second), match.real, legs, winner, match.by_side, seats)


def _leg(t: Tournament, fixture: Fixture) -> LegSight:
    leg, hidden = t.leg(fixture), t.is_hidden(fixture)
    status = "ended" if leg.result else "playing" if leg.begun or leg.pad.result else "waiting"
    result = None if hidden else leg.result
    told, points = (tell_result(t, result), table_points(t, result)) if result else (status, None)
    (first, *_), (second, *_) = sides_of(t, fixture)
    game = leg.sheet or leg.game
    return LegSight(fixture.leg, (first, second), game, status, hidden, result, told, leg.reported, points)


def _warnings(t: Tournament, present: list[EntrantSight], rounds: int) -> list[str]:
    common = []
    absent = [each for each in present if not all(player.checked_in for player in each.players)]
    if t.checked_in and absent and not t.seeds:
        subject = counted(len(absent), "entrant has", "entrants have")
        who = f": {listed(each.name for each in absent)}" if len(absent) <= _MOST_NAMED else ""
        common.append(f"{subject} not checked in{who}. Withdraw any who will not come.")
    return format_of(t).warnings(t, len(present), rounds, common)
