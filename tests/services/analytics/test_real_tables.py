"""Tournaments and their real tables, in the fact tables and in the statistics."""

import re
from datetime import date

import pytest

from decklog.domain.formats.game_logs import read_game_logs
from decklog.domain.tournaments import events as ev
from decklog.services.analytics import backlog, projection, statistics, warehouse
from decklog.services.analytics.findings import AmendedTournament, Selection
from decklog.services.application import merging
from decklog.services.application.tournaments import amending, renaming, rounds
from decklog.services.application.tournaments.rounds import Score
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.cli import Decklog
from support.data import ROOT
from support.tournament_routes import scoresheet
from support.tournaments import FIRST, Event, Fixture, won_by

TEAMS = [["Ann", "Cy"], ["Bo", "Di"]]
HANDS = ["70:30, tichu Ann", "double Bo, lost tichu Ann, grand Di", "40:60"]
DAY = date(2001, 9, 9)


def evening(host, kind="tichu", hands=3, title="Open", teams=TEAMS):
    event = Event(host, "swiss", teams, kind, {"hands": hands}, title=title, real=True, rounds=1)
    event.pair((1, 2))
    return event


def write_down(event, *hands, at=FIRST):
    event.do(rounds.report, at, Score(hands=hands))


def rows(host, query):
    projection.catch_up(host, workers=1)
    with warehouse.connect(host) as duck:
        return duck.execute(query).fetchall()


def finding(host, name, **filters):
    projection.catch_up(host, workers=1)
    return statistics.find(host, [name], Selection(**filters))[0]


def counts(host, name, **filters):
    """Returns how often it was so, and out of how many, by each row's last label."""
    return {row.labels[-1]: (round(row.value * row.n), row.n) for row in finding(host, name, **filters).rows}


def test_an_evening_gives_its_rows_by_player_id(tmp_path, database_url):
    with open_host(Settings(tmp_path / "home", database_url)) as host:
        event = evening(host)
        write_down(event, *HANDS)
        event.close()
        named = "JOIN players USING (player)"
        summary = "SELECT tournament, title, format, entrants, rounds, started::DATE, closed FROM tournaments"
        assert rows(host, summary) == [(event.id, "Open", "swiss", 2, 1, DAY, True)]
        assert rows(host, f"SELECT name, entrant, score, opposing, result FROM results {named} ORDER BY seat") == [
            ("Ann", 1, 110, 490, 0),
            ("Bo", 2, 490, 110, 1),
            ("Cy", 1, 110, 490, 0),
            ("Di", 2, 490, 110, 1),
        ]
        places = rows(host, f"SELECT name, place, points FROM standings {named} ORDER BY name")
        assert places == [("Ann", 2, 0), ("Bo", 1, 1), ("Cy", 2, 0), ("Di", 1, 1)]
        calls = f"SELECT chapter, name, call, won, points, double_win FROM written_hands {named} WHERE call IS NOT NULL"
        assert sorted(rows(host, calls)) == [
            (1, "Ann", "tichu", True, 170, False),
            (2, "Ann", "tichu", False, -100, False),
            (2, "Di", "grand", True, 400, True),
        ]
        manual = (ROOT / "docs" / "analytics.md").read_text("utf-8")
        assert rows(host, re.findall(r"```sql\n(.*?)```", manual, re.DOTALL)[0])[0] == ("Ann", 3, 2, 0.5, 0)
        assert rows(host, "SELECT count(*) FROM games") == [(0,)]
        assert warehouse.export(host, tmp_path)[tmp_path / "written_hands.parquet"] == 12
        event.do(renaming.rename, "title", None, None)
        assert rows(host, "SELECT title FROM tournaments") == [(None,)]


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
def test_written_hands_count_in_the_statistics(host, kind):
    write_down(evening(host, kind), *HANDS)
    assert counts(host, "calls-made") == {"grand": (1, 12), "tichu": (2, 12)}
    assert counts(host, "calls-won", player="Ann") == {"tichu": (1, 2)}
    assert counts(host, "double-wins") == counts(host, "double-wins", player="Ann") == {kind: (1, 3)}
    assert counts(host, "double-wins-made") == {kind: (1, 6)}
    assert counts(host, "double-wins-made", player="Cy") == {kind: (0, 3)}
    assert counts(host, "head-to-head", player="Bo") == {"Ann": (1, 1), "Cy": (1, 1)}
    assert counts(host, "bombs") == {}


def test_the_filters_choose_among_written_hands(host):
    first, second = evening(host), evening(host, hands=1, title="Second", teams=[["E", "F"], ["G", "H"]])
    write_down(first, *HANDS)
    write_down(second, "50:50")
    for filters, hands in [
        ({"game": "tichu", "since": DAY, "until": DAY, "bots": False}, 4),
        ({"tournament": second.id}, 1),
        ({"tournament": second.id, "player": "Ann"}, 0),
        ({"game": "tichu-booster"}, 0),
        ({"since": date(2001, 9, 10)}, 0),
        ({"until": date(2001, 9, 8)}, 0),
        ({"bots": True}, 0),
    ]:
        assert sum(n for _, n in counts(host, "double-wins", **filters).values()) == hands, filters


def test_a_correction_replaces_the_rows_of_its_tournament_alone(host, monkeypatch):
    monkeypatch.setattr(backlog, "_BATCH_STEPS", 1)
    event = evening(host, hands=1)
    write_down(evening(host, hands=1, title="Second", teams=[["E", "F"], ["G", "H"]]), "50:50, grand E")
    for hand, won in ("70:30, tichu Ann", 1), ("70:30, lost tichu Ann", 0):
        write_down(event, hand)
        assert counts(host, "calls-won") == {"grand": (1, 1), "tichu": (won, 1)}
    event.do(rounds.retract, FIRST)
    assert counts(host, "calls-won") == {"grand": (1, 1)}
    assert projection.catch_up_some(host) == (0, 0)


def test_a_scoresheet_counts_once_for_the_tables_players_until_it_is_replaced(host):
    event = Event(host, "individual", ["Ann", "Bo", "Cy", "Di"], "tichu", {"hands": 1}, real=True)
    event.pair()
    [sheet] = read_game_logs(scoresheet("tichu", hands=1))
    event.do(rounds.attach, FIRST, sheet)
    assert event.t.leg(FIRST).result.hands
    for filters in {}, {"player": "Ann", "tournament": event.id, "since": DAY}:
        assert counts(host, "double-wins", **filters)["tichu"][1] == 1
    assert counts(host, "results", player="Ann")["Ann"][1] == 1
    write_down(event, "double Ann")
    assert counts(host, "double-wins") == {"tichu": (1, 1)}
    assert rows(host, "SELECT unused_sheets, game FROM tournaments, games") == [([sheet.table.id], sheet.table.id)]


def test_an_online_game_whose_result_lists_its_hands_counts_once(host):
    event = Event(host, "individual", 4, "tichu", {"hands": 1})
    event.pair()
    event.play(FIRST)
    assert event.t.leg(FIRST).result.hands
    assert counts(host, "double-wins")["tichu"][1] == 1
    assert [n for _, n in counts(host, "results").values()] == [1] * 4
    assert rows(host, "SELECT DISTINCT game, real_cards FROM results") == [(event.game(FIRST), False)]
    by_entrant = "results JOIN standings USING (tournament, entrant, player)"
    assert rows(host, f"SELECT count(*) FROM {by_entrant}") == [(4,)]


def test_a_hidden_board_shows_nothing(host):
    event = Event(host, "duplicate", 4, "tichu", real=True)
    event.pair()
    write_down(event, "double North, tichu North")
    told = "SELECT (SELECT count(*) FROM results), (SELECT count(*) FROM written_hands), count(DISTINCT points)"
    assert rows(host, f"{told} FROM standings") == [(0, 0, 1)]
    write_down(event, "50:50", at=Fixture(1, 2))
    assert rows(host, f"{told} FROM standings") == [(8, 8, 2)]


def test_an_amendment_counts_once_it_is_closed_and_the_statistics_say_so(host):
    event, other = evening(host, hands=1), evening(host, hands=1, title="Second", teams=[["E", "F"], ["G", "H"]])
    write_down(event, "70:30, tichu Ann")
    write_down(other, "70:30")
    event.close()
    event.do(amending.amend, "Ann lost her Tichu.")
    write_down(event, "70:30, lost tichu Ann")
    assert (counts(host, "calls-won"), finding(host, "calls-won").amended) == ({"tichu": (1, 1)}, [])
    event.close()
    assert counts(host, "calls-won", tournament=event.id) == {"tichu": (0, 1)}
    assert finding(host, "calls-won", player="Ann").amended == [AmendedTournament(event.id, "Open")]
    assert finding(host, "calls-won", player="E").amended == []
    assert "Open was amended" in Decklog(host.settings.home)("stats", "calls-won").prose
    projection.rebuild(host, workers=1)
    assert rows(host, "SELECT title, amendments FROM tournaments ORDER BY title") == [("Open", 1), ("Second", 0)]
    assert counts(host, "results", player="Bo") == {"Bo": (1, 1)}


def test_a_forfeit_has_its_rows_but_is_no_game_won(host):
    event = evening(host)
    write_down(event, *HANDS)
    event.rule(ev.Award(FIRST, won_by(0, "forfeit")))
    assert rows(host, "SELECT DISTINCT side, cause, result FROM results ORDER BY side") == [
        (0, "forfeit", 1),
        (1, "forfeit", 0),
    ]
    assert counts(host, "results") == counts(host, "calls-won") == {}


def test_merged_players_are_one_at_once(host):
    first = evening(host, hands=1)
    second = Event(host, "individual", ["Annette", "F", "G", "H"], "tichu", {"hands": 1}, title="Second")
    write_down(first, "70:30, tichu Ann")
    second.pair()
    second.play(FIRST)
    kept, other = first.player(1).id, second.player(1).id
    assert counts(host, "double-wins", player="Ann")["tichu"][1] == 1
    host.write(lambda uow: merging.merge(uow, first.director, kept, other))
    for player in "Ann", other:
        assert counts(host, "double-wins", player=player)["tichu"][1] == 2
    assert counts(host, "results")["Ann"][1] == 2
    for table in "players", "seats", "chapters", "results", "standings":
        assert rows(host, f"SELECT DISTINCT player FROM {table} WHERE player IN ('{kept}', '{other}')") == [(kept,)]


def test_an_entrant_without_a_result_has_nothing_to_count(host):
    evening(host)
    assert counts(host, "calls-made", player="Ann") == {}
