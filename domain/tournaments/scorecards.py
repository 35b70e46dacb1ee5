"""Builds the entrants' scorecards, for formats in which a match is one game."""

from typing import Literal

from msgspec import Struct

from .results import WIN, Result
from .state import Round, Tournament

MarkKind = Literal["played", "bye", "forfeit-win", "forfeit-loss", "leave", "sit-out", "pending"]


class Mark(Struct, frozen=True):
    """One round on an entrant's scorecard. `difference` is what it adds to the tie-break of that name."""

    kind: MarkKind
    halves: int = 0
    opponent: int | None = None
    side: int | None = None
    difference: int = 0
    reported: bool = False


Scorecards = dict[int, list[Mark]]
"""Each entrant's scorecard, which has a mark for each round. The entrants are in order of seed."""


def scorecards_of(tournament: Tournament, rounds: int | None = None) -> Scorecards:
    cards: Scorecards = {entrant: [] for entrant in tournament.seeds}
    for each in tournament.rounds[:rounds]:
        marks = marks_of(tournament, each)
        for entrant, card in cards.items():
            card.append(marks.get(entrant) or Mark("leave", each.leave.get(entrant, 0)))
    return cards


def marks_of(tournament: Tournament, played: Round) -> dict[int, Mark]:
    marks: dict[int, Mark] = {}
    if played.bye is not None:
        plan = tournament.plan
        marks[played.bye] = Mark("bye", WIN, difference=plan.margin) if plan.traits.bye_wins else Mark("sit-out")
    for match in played.matches:
        leg = match.leg(1)
        for side, entrant in enumerate(match.sides):
            opponent, result = match.sides[1 - side], leg.result
            assert entrant is not None
            if result is None:
                marks[entrant] = Mark("pending", 0, opponent, side)
                continue
            halves = result.halves[side]
            kind = "played" if not result.forfeit else "forfeit-win" if halves else "forfeit-loss"
            difference = _difference(tournament, result, side)
            marks[entrant] = Mark(kind, halves, opponent, side, difference, leg.source == "reported")
    return marks


def is_out(tournament: Tournament, entrant: int) -> bool:
    """Returns whether the entrant is no longer paired: it withdrew or, in some formats, forfeited its last game."""
    record = tournament.entrant(entrant)
    if record.withdrawn or not tournament.plan.traits.forfeit_withdraws:
        return record.withdrawn
    for each in reversed(tournament.rounds[record.returned :]):
        if each.bye == entrant:
            return False
        for match in each.matches:
            if entrant in match.sides:
                result = match.leg(1).result
                return result is not None and result.forfeit and not result.halves[match.sides.index(entrant)]
    return False


def _difference(tournament: Tournament, result: Result, side: int) -> int:
    margin = tournament.plan.margin
    lead = result.scores[side] - result.scores[1 - side] if result.scores else 0
    if result.played_out:
        return lead
    if result.forfeit:
        return margin if result.halves[side] else -margin
    if result.winner is None:
        return 0
    sign = 1 if result.winner == side else -1
    return sign * max(margin, sign * lead if tournament.game.tournament_defaults.by_chapters else 0)
