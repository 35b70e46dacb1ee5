"""Lays out the pairings, the standings and the crosstable as rows and columns."""

from collections.abc import Sequence

from ..formats.grid import Cell, Grid
from .names import Names
from .results import in_points
from .scorecards import Mark
from .standings import Standing, standings
from .state import Tournament
from .views import RoundSight, round_sight

_UNPLAYED = {"bye": "bye", "leave": "leave", "sit-out": "out", "pending": "…"}


def pairings(t: Tournament, names: Names, number: int, *, by_name: bool = False) -> Grid:
    shown = round_sight(t, names, number)
    if by_name:
        return _by_name(t, names, shown)
    rows: list[Sequence[Cell]] = [
        (each.table, *each.names, "real" if each.real else "online", ", ".join(leg.told for leg in each.legs) or "bye")
        for each in shown.tables
    ]
    if out := [names.entrant(t, each) for each in shown.sitting_out]:
        how = "bye" if t.plan.traits.bye_wins else "sit out" if out[1:] else "sits out"
        rows.append((None, ", ".join(out), "", "", how))
    return Grid(("table", "side 0", "side 1", "played", "result"), rows)


def seats_by_row(t: Tournament, names: Names, number: int) -> list[list[str]]:
    """Returns the players' names for each row of `pairings`: by seat, or of those who sit out."""
    shown = round_sight(t, names, number)
    out = [names.player(player) for each in shown.sitting_out for player in t.entrant(each).players]
    return [each.seats for each in shown.tables] + ([out] if out else [])


def ranking(t: Tournament, names: Names, rounds: int | None = None, *, as_roster: bool = False) -> Grid:
    """Lays out the standings. With `as_roster` they name each team's players too, so that they can be entered again."""
    ranked = standings(t, rounds)
    members = [f"player {number}" for number in range(1, t.team_size + 1)] if as_roster and t.team_size > 1 else []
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
            *map(names.player, t.entrant(each.entrant).players if members else ()),
        )
        for each in ranked
    ]
    return Grid(("place", "name", "club", "points", *breaks, "decided by", "notes", *members), rows)


def crosstable(t: Tournament, names: Names, rounds: int | None = None) -> Grid:
    """Shows whom each entrant met in each round, and the result.

    A cell has the opponent's row and the points, as in `7:½`. `F` marks a forfeit, and `*` a table with real cards.
    In an individual event it has the partner's row, as in `+7:5`.
    """
    ranked = standings(t, rounds)
    row_of = {each.entrant: row for row, each in enumerate(ranked, 1)}
    played = [round_sight(t, names, number) for number in range(1, len(t.rounds[:rounds]) + 1)]
    rows = []
    for row, each in enumerate(ranked, 1):
        marks = [_mark_cell(t, mark, row_of) for mark in each.marks]
        cells = marks or [
            _match_cell(shown, each.entrant, row_of) or _scaled_cell(played, shown, each) for shown in played
        ]
        rows.append((row, names.entrant(t, each.entrant), *cells, each.points, each.place))
    return Grid(("row", "name", *(f"round {shown.round}" for shown in played), "points", "place"), rows)


def _by_name(t: Tournament, names: Names, shown: RoundSight) -> Grid:
    individual = t.plan.traits.individual
    rows: list[Sequence[Cell]] = [
        (names.entrant(t, one), each.table, side, each.names[1 - side] or "bye", names.side(t, set(together) - {one}))
        for each in shown.tables
        for side, together in enumerate(each.entrants)
        for one in together
    ]
    rows += [(names.entrant(t, one), None, None, "sits out" if individual else "bye", "") for one in shown.sitting_out]
    columns = ("name", "table", "side", "against", *(["with"] if individual else []))
    return Grid(columns, sorted((row[: len(columns)] for row in rows), key=lambda row: str(row[0]).casefold()))


def _notes(standing: Standing) -> str:
    out = "disqualified" if standing.disqualified else "struck" if standing.place is None else "withdrawn"
    notes = [out if standing.withdrawn else "", f"penalty {standing.penalty:g}" if standing.penalty else ""]
    return ", ".join(filter(None, [*notes, "reported" if standing.reported else ""]))


def _mark_cell(t: Tournament, mark: Mark, row_of: dict[int, int]) -> str:
    points = in_points(round(2 * mark.points))
    if mark.opponent is None:
        return "" if mark.kind == "sit-out" and t.plan.counts_matches else f"{_UNPLAYED[mark.kind]}:{points}"
    result = _UNPLAYED.get(mark.kind) or points + ("" if mark.kind == "played" else "F")
    other = f"+{row_of[mark.partner]}" if mark.partner else row_of[mark.opponent]
    return f"{other}:{result}{'*' if mark.reported else ''}"


def _match_cell(shown: RoundSight, entrant: int, row_of: dict[int, int]) -> str:
    """Returns the cell of a match that may have several games: the opponent's row, and the points that it gave."""
    for table in shown.tables:
        if entrant in table.sides:
            opponent = table.sides[1 - table.sides.index(entrant)]
            won = [in_points(leg.result.halves[leg.sides.index(entrant)]) if leg.result else "…" for leg in table.legs]
            if shown.points is not None:
                won = [f"{shown.points[entrant]:g}"] if entrant in shown.points else []
                won += ["…"] * (not shown.finished)
            return f"{row_of[opponent]}:{' '.join(won)}" if opponent else "bye"
    return ""


def _scaled_cell(played: Sequence[RoundSight], shown: RoundSight, standing: Standing) -> str:
    """Returns the cell of an entrant without a table. In duplicate, it has what was added for the boards it missed."""
    if shown.points is None or standing.entrant not in shown.sitting_out:
        return ""
    earned = sum((each.points or {}).get(standing.entrant, 0) for each in played)
    missed = sum(standing.entrant in each.sitting_out for each in played)
    return f"out:{abs(round((standing.points + standing.penalty - earned) / missed, 2)):g}"
