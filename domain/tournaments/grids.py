"""Lays out the pairings, the standings and the crosstable as rows and columns."""

from collections.abc import Sequence

from ..formats.grid import Cell, Grid
from .names import Names
from .results import in_points
from .scorecards import Mark
from .standings import Standing, standings
from .state import Tournament
from .views import RoundSight, round_sight

_UNPLAYED = {"bye": "bye", "leave": "leave", "sit-out": "", "pending": "…"}


def pairings(t: Tournament, names: Names, number: int, *, by_name: bool = False) -> Grid:
    shown = round_sight(t, names, number)
    if by_name:
        return _by_name(t, names, shown)
    rows: list[Sequence[Cell]] = [
        (each.table, *each.names, "real" if each.real else "online", ", ".join(leg.told for leg in each.legs) or "bye")
        for each in shown.tables
    ]
    if shown.bye:
        rows.append((None, names.entrant(t, shown.bye), "", "", "bye" if t.plan.traits.bye_wins else "sits out"))
    return Grid(("table", "side 0", "side 1", "played", "result"), rows)


def ranking(t: Tournament, names: Names, rounds: int | None = None) -> Grid:
    ranked = standings(t, rounds)
    breaks = list(dict.fromkeys(name for each in ranked for name in each.tiebreaks))
    rows = [
        (
            each.place,
            names.entrant(t, each.entrant),
            names.club(t.entrant(each.entrant).club),
            each.points,
            *map(each.tiebreaks.get, breaks),
            each.decided_by or "",
            _notes(each),
        )
        for each in ranked
    ]
    return Grid(("place", "name", "club", "points", *breaks, "decided by", "notes"), rows)


def crosstable(t: Tournament, names: Names, rounds: int | None = None) -> Grid:
    """Shows whom each entrant met in each round, and the result.

    A cell has the opponent's row and the points, as in `7:½`. `F` marks a forfeit, and `*` a table with real cards.
    """
    ranked = standings(t, rounds)
    row_of = {each.entrant: row for row, each in enumerate(ranked, 1)}
    played = [round_sight(t, names, number) for number in range(1, len(t.rounds[:rounds]) + 1)]
    rows = []
    for row, each in enumerate(ranked, 1):
        marks = [_mark_cell(mark, row_of) for mark in each.marks]
        cells = marks or [_match_cell(shown, each.entrant, row_of) for shown in played]
        rows.append((row, names.entrant(t, each.entrant), *cells, each.points, each.place))
    return Grid(("row", "name", *(f"round {shown.round}" for shown in played), "points", "place"), rows)


def _by_name(t: Tournament, names: Names, shown: RoundSight) -> Grid:
    rows: list[tuple[str, int | None, int | None, str]] = [
        (each.names[side], each.table, side, each.names[1 - side] or "bye")
        for each in shown.tables
        for side in (0, 1)
        if each.sides[side]
    ]
    rows += [(names.entrant(t, shown.bye), None, None, "bye")] if shown.bye else []
    return Grid(("name", "table", "side", "against"), sorted(rows, key=lambda row: str(row[0]).casefold()))


def _notes(standing: Standing) -> str:
    out = "disqualified" if standing.disqualified else "struck" if standing.place is None else "withdrawn"
    notes = [out if standing.withdrawn else "", f"penalty {standing.penalty:g}" if standing.penalty else ""]
    return ", ".join(filter(None, [*notes, "reported" if standing.reported else ""]))


def _mark_cell(mark: Mark, row_of: dict[int, int]) -> str:
    if mark.opponent is None:
        return _UNPLAYED[mark.kind] + (f":{in_points(mark.halves)}" if mark.kind != "sit-out" else "")
    result = _UNPLAYED.get(mark.kind) or in_points(mark.halves) + ("" if mark.kind == "played" else "F")
    return f"{row_of[mark.opponent]}:{result}{'*' if mark.reported else ''}"


def _match_cell(shown: RoundSight, entrant: int, row_of: dict[int, int]) -> str:
    """Returns the cell of a match that may have several games: the opponent's row, and the points of each game."""
    for table in shown.tables:
        if entrant in table.sides:
            opponent = table.sides[1 - table.sides.index(entrant)]
            won = [in_points(leg.result.halves[leg.sides.index(entrant)]) if leg.result else "…" for leg in table.legs]
            return f"{row_of[opponent]}:{' '.join(won)}" if opponent else "bye"
    return ""
