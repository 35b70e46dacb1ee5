"""Results and values that others have published."""

import json

import pytest

from decklog.domain.tournaments.formats import duplicate
from decklog.domain.tournaments.formats.round_robin import berger
from decklog.domain.tournaments.scorecards import is_out, scorecards_of
from decklog.domain.tournaments.tiebreaks import Tiebreaks
from support.data import data
from support.tournaments import Paper

WRITTEN = {(1, 0): "1-0", (0, 1): "0-1", (0.5, 0.5): "=", (0, 0): "0-0"}


def published(name):
    return json.loads(data("tournaments", f"{name}.json").read_text())


def games_of(played_round):
    kinds = (("played", ""), ("forfeits", "F"))
    return [(a, b, WRITTEN[x, y] + mark) for kind, mark in kinds for a, b, x, y in played_round.get(kind, ())]


def swiss(case, tiebreaks):
    paper = Paper("swiss", case["entrants"], rounds=len(case["rounds"]), tiebreaks=tuple(tiebreaks))
    for each in case["rounds"]:
        for entrant in [entrant for entrant in paper.t.seeds if is_out(paper.t, entrant)]:
            paper.readmit(entrant)
        for entrant, points in each.get("leave", ()):
            paper.leave(entrant, points == 0.5)
        paper.round(*games_of(each))
        assert paper.t.rounds[-1].sitting_out == ((each["bye"],) if each.get("bye") else ())
    return paper


def round_robin(case, tiebreaks):
    """The published event had another schedule, so each result is entered when the two meet in ours."""
    results = {}
    for a, b, written in (game for each in case["rounds"] for game in games_of(each)):
        results[a, b], results[b, a] = written, written[2::-1] + written[3:]
    paper = Paper("round-robin", case["entrants"], tiebreaks=tuple(tiebreaks))
    for _ in case["rounds"]:
        paper.pair()
        paper.finish(*(results[sides] for sides in paper.tables))
    return paper


EVENTS = pytest.mark.parametrize(("name", "run"), [("swiss", swiss), ("round-robin", round_robin)])


@EVENTS
def test_points_adjusted_scores_and_tie_breaks(name, run):
    case = published(name)
    names = [key for key in case["expected"][0] if key not in ("entrant", "points", "adjusted")]
    paper = run(case, names)
    found = {key: paper.tiebreak(key) for key in names} | {"points": paper.points}
    found["adjusted"] = Tiebreaks(scorecards_of(paper.t), forfeits_are_games=False).adjusted
    assert len(case["expected"]) == case["entrants"]
    for row in case["expected"]:
        entrant = row.pop("entrant")
        assert {key: found[key][entrant] for key in row} == row, entrant


@EVENTS
def test_places(name, run):
    case = published(name)
    for ranking in case["standings"]:
        assert run(case, ranking["tiebreaks"]).places == dict(enumerate(ranking["places"], 1))


def test_the_berger_tables():
    tables = published("berger")["tables"]
    assert [table["entrants"] for table in tables] == list(range(4, 17, 2))
    for table in tables:
        paper = Paper("round-robin", table["entrants"])
        for number, expected in enumerate(table["rounds"], 1):
            paper.pair()
            assert paper.tables == berger(table["entrants"] - 1, number) == list(map(tuple, expected))
            paper.finish()
        assert len(paper.t.rounds) == paper.t.length


@pytest.mark.parametrize("index", range(4))
def test_duplicate_points(index):
    event = published("duplicate")["events"][index]
    boards = [
        [(a, b, (x, y) if isinstance(x, str) else x - y) for a, b, x, y in board["tables"]] for board in event["boards"]
    ]
    for board, tables in zip(event["boards"], boards, strict=True):
        scored = duplicate.score_board([entry for *_, entry in tables])
        for (a, b), expected in zip(scored, board.get("expected", ()), strict="expected" in board):
            assert [a.match, b.match, a.ranking, b.ranking] == pytest.approx(expected, abs=event["tolerance"])
    expected = {entrant: pytest.approx(tuple(points), abs=event["tolerance"]) for entrant, *points in event["totals"]}
    assert duplicate.totals(boards) == expected
