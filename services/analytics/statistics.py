"""Computes the built-in statistics over a selection of games. User input reaches SQL only as bound parameters."""

from collections.abc import Sequence
from datetime import UTC, datetime
from math import sqrt
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection
from msgspec import structs

from ...domain.analytics.common import IMPORTED
from ...domain.games.registry import all_games, find_game
from ...domain.intervals import NORMAL, student, wilson
from ...domain.rules.facts import Statistic
from ...domain.rules.words import counted, listed, quoted
from ..application.players import ratings
from ..application.tournaments.views import complete_id
from ..files.disk import printable
from ..problems import Problem, accepted
from ..storage.sql_store import SqlHost
from .catalogue import NAMED, CatalogueEntry, catalogue
from .findings import (
    MOST_ROWS,
    PLAYER_LABELS,
    AmendedTournament,
    Coverage,
    Figure,
    Finding,
    GameCount,
    NamedPlayer,
    Selection,
)
from .selection import ALL_GAMES, CHOSEN
from .warehouse import connect

_PLAYERS = f"""{ALL_GAMES}
SELECT player, player = $wanted OR name = $wanted AS exact FROM players
WHERE (player = $wanted OR lower(nfc_normalize(name)) = lower(nfc_normalize($wanted)))
    AND player IN (SELECT player FROM all_players UNION ALL SELECT player FROM standings)
ORDER BY player"""

_NEWCOMER = "SELECT name FROM players WHERE player = $wanted OR lower(name) = lower($wanted)"

_NEAREST = f"""{ALL_GAMES}
SELECT DISTINCT name FROM players
WHERE jaro_winkler_similarity(lower(name), lower($wanted)) > 0.85
    AND player IN (SELECT player FROM all_players UNION ALL SELECT player FROM standings)
ORDER BY jaro_winkler_similarity(lower(name), lower($wanted)) DESC, name LIMIT 3"""

_AMENDED = f"""{CHOSEN}
SELECT DISTINCT chosen_games.kind, tournament, title, tournaments.started
FROM chosen_games JOIN all_games USING (game) JOIN tournaments USING (tournament)
WHERE amendments > 0 ORDER BY tournaments.started, tournament"""

_COUNTS = f"""{CHOSEN}
SELECT kind, count(*), count(*) FILTER (started IS NULL)
FROM chosen_games JOIN all_games USING (game, kind) GROUP BY kind"""

_LABELLED = f"SELECT name, player FROM {NAMED} WHERE list_contains($labels, name) ORDER BY name"


def find(host: SqlHost, names: Sequence[str], selection: Selection) -> list[Finding]:
    """Computes the named statistics as of the last `catch_up`.

    With no names, it returns all that apply and have rows.
    """
    entries = applicable(names, selection)
    with connect(host) as db:
        selection = _with_ids(host, db, selection)
        findings = [
            _measure(db, entry.statistic, _kinds(entry, selection), selection)
            if entry.statistic
            else _rating_history(host, entry, selection)
            for entry in entries
        ]
        amended = db.execute(_AMENDED, _bound([game.id for game in all_games()], selection)).fetchall()
    return [
        structs.replace(finding, amended=_of_kinds(amended, _kinds(entry, selection)))
        for entry, finding in zip(entries, findings, strict=True)
        if names or finding.rows
    ]


def coverage(host: SqlHost, selection: Selection) -> Coverage:
    """Counts the games of the chosen kind and player, and how many of them the other filters leave in."""
    kinds = [game.id for game in all_games() if selection.game in (None, game.id)]
    with connect(host) as db:
        chosen = _with_ids(host, db, selection)
        any_day = structs.replace(chosen, since=None, until=None)
        whole, of_any_day, fitting = (
            _count(db, kinds, each) for each in (Selection(player=chosen.player), any_day, chosen)
        )
    counts = [
        GameCount(kind, whole[kind].games, fitting[kind].games, of_any_day[kind].undated - fitting[kind].undated)
        for kind in kinds
        if whole[kind].games
    ]
    return Coverage(counts, _left_out(counts))


def applicable(names: Sequence[str], selection: Selection) -> list[CatalogueEntry]:
    """Returns the statistics to compute. It needs no store, so a typing error is reported before a slow catch-up."""
    if selection.game is not None:
        accepted(find_game(selection.game))
    if selection.since and selection.until and selection.since > selection.until:
        raise Problem("malformed", f"The first day, {selection.since}, is after the last, {selection.until}.")
    known = catalogue()
    for name in names:
        if name not in known:
            raise Problem("not-found", f"There is no statistic {quoted(name)}. There are {listed(known)}.")
        if reason := _why_inapplicable(known[name], selection):
            raise Problem("malformed", reason)
    return [known[name] for name in dict.fromkeys(names or known) if not _why_inapplicable(known[name], selection)]


class _Count(NamedTuple):
    games: int = 0
    undated: int = 0


def _count(db: DuckDBPyConnection, kinds: list[str], selection: Selection) -> dict[str, _Count]:
    rows = db.execute(_COUNTS, _bound(kinds, selection)).fetchall()
    return dict.fromkeys(kinds, _Count()) | {kind: _Count(*numbers) for kind, *numbers in rows}


def _left_out(counts: list[GameCount]) -> str:
    games, undated = sum(each.games for each in counts), sum(each.undated for each in counts)
    if not (left_out := games - sum(each.counted for each in counts)):
        return ""
    told = f"The filters leave out {left_out} of {counted(games, 'game')}."
    why = "Imported scoresheets and logs have no date, so a filter by date leaves them out"
    return f"{told} {why}: {counted(undated, 'game')} here." if undated else told


def _with_ids(host: SqlHost, db: DuckDBPyConnection, selection: Selection) -> Selection:
    """Replaces what the user typed for the tournament and the player with their whole ids."""
    if (tournament := selection.tournament) is not None:
        selection = structs.replace(selection, tournament=host.read(lambda session: complete_id(session, tournament)))
    if (player := selection.player) is not None:
        kept = host.read(lambda session: session.kept_id(player))
        selection = structs.replace(selection, player=_player_id(db, kept))
    return selection


def _why_inapplicable(entry: CatalogueEntry, selection: Selection) -> str | None:
    if selection.game not in (None, *entry.games):
        return f"The statistic {entry.name} is for {listed(entry.games)}, not {selection.game}."
    if not entry.statistic and selection.player is None:
        return f"The statistic {entry.name} needs a player."
    if not entry.statistic and selection.bots is not None:
        return f"The statistic {entry.name} cannot be filtered by bots: a rating depends on all rated games."
    return None


def _kinds(entry: CatalogueEntry, selection: Selection) -> list[str]:
    return [selection.game] if selection.game else list(entry.games)


def _bound(kinds: list[str], selection: Selection) -> dict[str, Any]:
    """Returns the parameters of the `CHOSEN` views."""
    return {"kinds": kinds} | {name: value for name, value in structs.asdict(selection).items() if name != "game"}


def _of_kinds(amended: list[tuple[Any, ...]], kinds: list[str]) -> list[AmendedTournament]:
    return [AmendedTournament(tournament, title or "") for kind, tournament, title, _ in amended if kind in kinds]


def _player_id(db: DuckDBPyConnection, wanted: str) -> str:
    """Returns the id for a name or an id. An exact match is preferred to one that differs in letter case."""
    alike = db.execute(_PLAYERS, {"wanted": wanted}).fetchall() if printable(wanted) == wanted else []
    found = [player for player, exact in alike if exact] or [player for player, _ in alike]
    if not found:
        if newcomer := printable(wanted) == wanted and db.execute(_NEWCOMER, {"wanted": wanted}).fetchone():
            raise Problem(
                "not-found",
                f"{newcomer[0] or 'This player'} has not finished a game yet. Statistics begin with the first one.",
            )
        raise Problem("not-found", f"No game that has ended has a player {quoted(wanted)}.{_suggestion(db, wanted)}")
    if len(found) > 1:
        some = listed(found[:3], "or")
        raise Problem("ambiguous", f"{len(found)} players are called {quoted(wanted)}. Give an id, as in {some}.")
    return found[0]


def _suggestion(db: DuckDBPyConnection, wanted: str) -> str:
    near = [name for (name,) in db.execute(_NEAREST, {"wanted": printable(wanted)}).fetchall()]
    return f" Did you mean {listed(map(quoted, near), 'or')}?" if near else ""


def _measure(db: DuckDBPyConnection, statistic: Statistic, kinds: list[str], selection: Selection) -> Finding:
    spread = "stddev_samp(value::DOUBLE)" if statistic.measure == "mean" else "NULL"
    answer = db.execute(
        f"""{CHOSEN},
        figures AS (
            SELECT COLUMNS(* EXCLUDE (value)), count(*) AS n, avg(value::DOUBLE), {spread}
            FROM ({statistic.sql}) WHERE value IS NOT NULL GROUP BY ALL
        )
        FROM (SELECT *, count(*) OVER () FROM figures ORDER BY n DESC, COLUMNS(*) LIMIT {MOST_ROWS}) ORDER BY ALL""",
        _bound(kinds, selection),
    )
    labels, rows = [column[0] for column in answer.description[:-4]], answer.fetchall()
    figures = [_figure(statistic, list(row[:-4]), *row[-4:-1]) for row in rows]
    omitted = rows[0][-1] - len(rows) if rows else 0
    return Finding(
        statistic.name,
        statistic.title,
        statistic.measure,
        labels,
        figures,
        omitted,
        players=_named_players(db, labels, figures),
    )


def _named_players(db: DuckDBPyConnection, labels: list[str], figures: list[Figure]) -> list[NamedPlayer]:
    names = {row.labels[place] for row in figures for place, label in enumerate(labels) if label in PLAYER_LABELS}
    found = db.execute(_LABELLED, {"labels": list(names)}).fetchall() if names else []
    return [NamedPlayer(label, player, player.startswith(IMPORTED)) for label, player in found]


def _figure(statistic: Statistic, labels: list[Any], n: int, mean: float, deviation: float | None) -> Figure:
    if statistic.measure == "rate":
        return Figure(labels, mean, *wilson(mean, n), n)
    if deviation is None:
        return Figure(labels, mean, None, None, n)
    margin = student(n - 1) * deviation / sqrt(n)
    return Figure(labels, mean, mean - margin, mean + margin, n)


def _rating_history(host: SqlHost, entry: CatalogueEntry, selection: Selection) -> Finding:
    ratings.catch_up(host)
    player, kinds = selection.player or "", _kinds(entry, selection)
    histories = host.read(lambda session: {kind: ratings.history(session, player, kind) for kind in kinds})
    chosen = {kind: [p for p in points if _is_chosen(p, selection)] for kind, points in histories.items() if points}
    figures = [
        Figure([kind, p.games], p.mu, p.mu - NORMAL * p.sigma, p.mu + NORMAL * p.sigma, p.games)
        for kind, points in chosen.items()
        for p in points[-(MOST_ROWS // len(chosen)) :]
    ]
    omitted = sum(map(len, chosen.values())) - len(figures)
    return Finding(entry.name, entry.title, "rating", ["kind", "games"], figures, omitted)


def _is_chosen(point: ratings.RatingPoint, selection: Selection) -> bool:
    if selection.tournament not in (None, point.log):
        return False
    if point.time is None:
        return not (selection.since or selection.until)
    day = datetime.fromtimestamp(point.time / 1000, UTC).date()
    return (selection.since or day) <= day <= (selection.until or day)
