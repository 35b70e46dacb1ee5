"""Builds the entrants' scorecards, for formats in which a match is one game."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from . import scoring
from .results import DRAW, WIN, Result, won_by
from .state import Match, Round, Tournament

MarkKind = Literal["played", "bye", "forfeit-win", "forfeit-loss", "leave", "sit-out", "pending"]


class Mark(Struct, frozen=True):
    """One round on an entrant's scorecard.

    `points` are what it gives under the plan's scoring, and `halves` what it gives as a match. `difference` and
    `game_points` are what it adds to those tie-breaks. In an individual event, `opponent` is the first of the two.
    """

    kind: MarkKind
    halves: int = 0
    opponent: int | None = None
    side: int | None = None
    difference: int = 0
    reported: bool = False
    points: float = 0
    game_points: int = 0
    partner: int | None = None


Scorecards = dict[int, list[Mark]]
"""Each entrant's scorecard, which has a mark for each round. The entrants are in order of seed."""


def scorecards_of(tournament: Tournament, rounds: int | None = None) -> Scorecards:
    cards: Scorecards = {entrant: [] for entrant in tournament.seeds}
    for each in tournament.rounds[:rounds]:
        marks = marks_of(tournament, each)
        for entrant, card in cards.items():
            card.append(marks.get(entrant) or _without_table(tournament, "leave", each.leave.get(entrant, 0)))
    return cards


def marks_of(tournament: Tournament, played: Round) -> dict[int, Mark]:
    marks = dict.fromkeys(played.sitting_out, _sitting_out(tournament))
    marks |= dict.fromkeys(played.withdrawn, Mark("sit-out"))
    for match in played.matches:
        marks |= {entrant: _at_table(tournament, match, seat) for seat, entrant in enumerate(match.entrants)}
    return marks


def is_to_play(tournament: Tournament, entrant: int) -> bool:
    """Returns whether the entrant is paired in the next round, in a format with an open field."""
    return entrant not in tournament.leave and not is_out(tournament, entrant)


def is_out(tournament: Tournament, entrant: int) -> bool:
    """Returns whether the entrant is no longer paired: it withdrew or, in some formats, forfeited its last game."""
    record = tournament.entrant(entrant)
    if record.withdrawn or not tournament.plan.traits.forfeit_withdraws:
        return record.withdrawn
    for each in reversed(tournament.rounds[record.returned :]):
        if entrant in each.sitting_out:
            return False
        for match in each.matches:
            if entrant in match.sides:
                result = match.leg(1).result
                return result is not None and result.forfeit and not result.halves[match.sides.index(entrant)]
    return False


def has_left(tournament: Tournament, entrant: int) -> bool:
    """Returns whether the entrant is shown as withdrawn. A forfeit in the very last round makes it miss no other."""
    no_more = tournament.rounds and (tournament.closed or len(tournament.rounds) >= tournament.length)
    if no_more and any(entrant in match.entrants for match in tournament.rounds[-1].matches):
        return tournament.entrant(entrant).withdrawn
    return is_out(tournament, entrant)


def _sitting_out(tournament: Tournament) -> Mark:
    plan = tournament.plan
    if plan.traits.bye_wins:
        return replace(_without_table(tournament, "bye", WIN), difference=plan.margin if plan.counts_matches else 0)
    return _without_table(tournament, "sit-out", 0 if plan.counts_matches else DRAW)


def _without_table(tournament: Tournament, kind: MarkKind, halves: int) -> Mark:
    points, game_points = scoring.for_no_table(tournament, halves)
    return Mark(kind, halves, points=points, game_points=game_points)


def _at_table(tournament: Tournament, match: Match, seat: int) -> Mark:
    leg, side, seated = match.leg(1), seat % 2, match.entrants
    opponent, partner = match.sides[1 - side], seated[seat - 2] if len(seated) > 2 else None
    if (result := leg.result) is None:
        return Mark("pending", 0, opponent, side, partner=partner)
    if result.absent:
        result = won_by(1 - side if seat in result.absent else side, "forfeit")
    halves, difference = result.halves[side], _difference(tournament, result, side)
    kind = "played" if not result.forfeit else "forfeit-win" if halves else "forfeit-loss"
    earned = scoring.for_result(tournament, result, side, halves)
    return Mark(kind, halves, opponent, side, difference, leg.reported, *earned, partner)


def _difference(tournament: Tournament, result: Result, side: int) -> int:
    margin = tournament.plan.margin
    lead = result.scores[side] - result.scores[1 - side] if result.scores else 0
    if result.played_out:
        return lead
    if tournament.plan.scoring != "match":  # As for the points, only its hands count, and an award has none.
        return sum(hand.scores[side] - hand.scores[1 - side] for hand in result.hands or ())
    if result.forfeit:
        return margin if result.halves[side] else -margin
    if result.winner is None:
        return 0
    sign = 1 if result.winner == side else -1
    return sign * max(margin, sign * lead if tournament.game.tournament_defaults.by_chapters else 0)
