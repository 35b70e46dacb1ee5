"""The statistics and each game's facts, as a user meets them."""

import csv
import json
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from statistics import mean, stdev

import pytest

from decklog.services.analytics import statistics
from decklog.services.analytics.catalogue import catalogue
from support.cli import Decklog, decklog  # noqa: F401
from support.data import ROOT, data
from support.server import RemoteGame, Server, code, ok

ROUND = """\
game: shanghaien
players: Ann, O'Neil

deal red1 trick blue4 grey3 red3 cyan2
Ann: throw
dice 3 5
Ann: place 3 left
O'Neil: throw
dice 1 1
O'Neil: place 1
Ann: throw
dice 4 5
Ann: place 4
O'Neil: throw
dice 1 6
O'Neil: place 1
Ann: shanghai
"""


def figures(cli, name, *filters):
    return {
        tuple(row["labels"]): (row["value"], row["n"]) for row in cli("stats", name, *filters, "--json").line["rows"]
    }


def sql(cli, query):
    return cli("sql", query, "--json").lines


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    cli = Decklog(tmp_path_factory.mktemp("real") / "home")
    cli("import", *data("bsw").glob("*.tch"))
    return cli


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    cli = Decklog(tmp_path_factory.mktemp("played") / "home")
    for kind in ("shanghaien", "jolly-roger"):
        cli("simulate", kind, "--games", 4, "--seed", "facts", "--bots", "random,random")
    cli("simulate", "tichu-booster", "--seed", "facts", "--option", "hands=12", "--bots", ",".join(["heuristic"] * 4))
    return cli


@pytest.fixture
def one_round(decklog, tmp_path):  # noqa: F811
    (tmp_path / "round.txt").write_text(ROUND)
    decklog("import", tmp_path / "round.txt")
    return decklog


def counted_in(text):
    counts = Counter(hands=0, tichu_calls=0, grand_calls=0, double_wins=0)
    for hand in text.split("Ergebnis:")[:-1]:
        laid, out = Counter(), []
        for seat, cards in re.findall(r"^\((\d)\)\S+: (.*)$", hand.partition("Rundenverlauf")[2], re.MULTILINE):
            laid[seat] += len(cards.split())
            out += [int(seat)] * (laid[seat] == 14)
        counts["hands"] += 1
        counts["tichu_calls"] += len(re.findall("^Tichu:", hand, re.MULTILINE))
        counts["grand_calls"] += len(re.findall("^Grosses Tichu:", hand, re.MULTILINE))
        counts["double_wins"] += out[0] % 2 == out[1] % 2
    return dict(counts)


def test_the_counts_over_real_logs_are_those_of_their_text(real):
    in_text = {file.name: counted_in(file.read_text("utf-8")) for file in data("bsw").glob("*.tch")}
    expected = json.loads(data("bsw", "expected.json").read_text("utf-8"))
    ours = sql(
        real,
        """SELECT parse_filename(source) AS source, count(*) // 4 AS hands,
            count(*) FILTER (call = 'tichu') AS tichu_calls,
            count(*) FILTER (call = 'grand') AS grand_calls, count(*) FILTER (double_win) // 2 AS double_wins
        FROM hands JOIN games USING (game) GROUP BY source""",
    )
    assert {row.pop("source"): row for row in ours} == in_text == {name: expected[name]["counts"] for name in expected}

    total = sum(map(Counter, in_text.values()), Counter())
    won = figures(real, "calls-won")
    assert (won["tichu", "tichu"][1], won["tichu", "grand"][1]) == (total["tichu_calls"], total["grand_calls"])
    assert figures(real, "double-wins") == {("tichu",): (total["double_wins"] / total["hands"], total["hands"])}
    assert figures(real, "calls-made")["tichu", "grand"] == (total["grand_calls"] / 332, 332)


def test_a_hand_has_its_cards_as_the_log_gives_them(real):
    first, _, third, _ = sql(
        real,
        "SELECT h.* FROM hands h JOIN games USING (game) "
        "WHERE parse_filename(source) = 'plain.tch' AND chapter = 1 ORDER BY seat",
    )
    assert first["eight"] == ["mahjong", "2k", "3g", "6g", "9r", "Jb", "Qr", "Kb"]
    assert set(first["fourteen"]) - set(first["exchanged"]) == {"6g", "phoenix", "7r"}
    assert set(first["exchanged"]) - set(first["fourteen"]) == {"4b", "4g", "4k"}
    assert [(each["call"], each["earlier_calls"]) for each in (first, third)] == [(None, [2]), ("tichu", [])]


def test_the_hands_agree_with_the_scores_and_use_the_whole_deck(real, played):
    for cli in (real, played):
        assert sql(
            cli,
            """SELECT bool_and(h.points = c.points AND score_before + h.points = score AND len(exchanged) = 14) AS ok
            FROM hands h JOIN chapters c USING (game, chapter, seat)""",
        ) == [{"ok": True}]
        decks = "SELECT DISTINCT list_unique(flatten(list(exchanged))) AS cards FROM hands GROUP BY game, chapter"
        assert sql(cli, decks) == [{"cards": 56}]


def test_a_player_who_takes_over_a_seat_has_only_the_hands_played_there(real):
    """Seat 2 passes from player11 to player13, who is in another file too. A hand is theirs who finished it."""
    hands = [hand for file in data("bsw").glob("*.tch") for hand in file.read_text("utf-8").split("Ergebnis:")[:-1]]
    sat = Counter(name for hand in hands for name in dict(re.findall(r"^\((\d)\)([^\s:]+)", hand, re.M)).values())
    for name in ("player11", "player13"):
        assert figures(real, "bombs", "--player", name)["tichu",][1] == sat[name]


def test_a_tournament_is_chosen_by_its_id(one_round):
    one_round.simulated("jolly-roger")
    one_round("tournament", "simulate", "jolly-roger", "--entrants", 2, "--rounds", 1, "--seed", "cup")
    [cup] = sql(one_round, "SELECT tournament, count(*) AS n FROM games WHERE tournament IS NOT NULL GROUP BY ALL")
    assert figures(one_round, "chapters", "--tournament", cup["tournament"][:8]) == {("jolly-roger",): (8, cup["n"])}
    assert figures(one_round, "chapters") == {("jolly-roger",): (8, cup["n"] + 1)}


def test_one_known_round(one_round):
    assert figures(one_round, "dice") == {(face,): (n / 8, 8) for face, n in enumerate((3, 0, 1, 1, 2, 1), 1)}
    assert figures(one_round, "dice", "--player", "o'neil")[1,] == (3 / 4, 4)
    assert figures(one_round, "shanghai-gain", "--player", "Ann") == {(4,): (4 + 3 - 1, 1)}
    assert figures(one_round, "shanghai-gain", "--player", "O'Neil") == {}
    assert figures(one_round, "results") == {}


def test_results_and_means_are_those_of_the_stored_games(played):
    games = [game for game in played.stored() if game["game"] == "shanghaien"]
    decided = [game["scores"][0] > game["scores"][1] for game in games if len(set(game["scores"])) == 2]
    assert figures(played, "seat-advantage", "--game", "shanghaien")["shanghaien", 0] == (mean(decided), len(decided))

    moves = [row["moves"] for row in sql(played, "SELECT moves FROM games WHERE kind = 'shanghaien'")]
    [row] = played("stats", "length", "--game", "shanghaien", "--json").line["rows"]
    assert (row["value"], row["high"] - row["value"]) == pytest.approx((mean(moves), 3.1824 * stdev(moves) / 2), 1e-4)


@pytest.mark.parametrize("table", ["splits", "shanghais"])
def test_the_gains_of_the_rounds_add_up_to_the_final_lead(played, table):
    leads = f"""SELECT sum(if(t.seat = 0, gain, -gain)) = any_value(score - opposing) AS ok
        FROM {table} t JOIN seats USING (game) WHERE seats.seat = 0 GROUP BY game"""
    assert sql(played, leads) == [{"ok": True}] * 4


def test_every_statistic_has_rows_and_a_chart_that_fits(played):
    findings = played("stats", "--json").lines
    assert {each["name"] for each in findings} == catalogue().keys() - {"rating-history", "head-to-head"}
    rows = [row for each in findings for row in each["rows"]]
    assert all(row["low"] <= row["value"] <= row["high"] for row in rows if row["n"] > 1)
    chart = played("stats", "--chart").out.splitlines()
    assert max(map(len, chart)) <= 80
    assert sum(bool(re.search(r" n=\d+$", line)) for line in chart) == len(rows)
    assert len(list(csv.reader(played("stats", "--csv").out.splitlines()))) == 1 + len(rows)


def test_a_filter_that_finds_nothing_says_why(real):
    assert "Did you mean 'player13'" in real.refuses("stats", "--player", "playr13", code=2)
    assert "have no date" in real("stats", "calls-won", "--since", "2020-01-01").prose


def test_a_filter_that_finds_something_still_says_what_it_left_out(one_round):
    one_round("simulate", "shanghaien", "--games", 2)
    told = one_round("stats", "dice", "--since", "2020-01-01").prose
    assert "The filters leave out 1 of 3 games. Imported scoresheets and logs have no date" in told
    assert (
        one_round("stats", "dice", "--no-bots", "--csv").err == "decklog: note: The filters leave out 2 of 3 games.\n"
    )


def test_a_player_without_games_is_told_so_by_name(one_round):
    one_round("player", "add", "Nina")
    assert "Nina has not finished a game yet" in one_round.refuses("stats", "--player", "nina", code=2)


def test_the_csv_names_the_sides_in_a_last_column(real):
    rows = list(csv.reader(real("stats", "seat-advantage", "--csv").out.splitlines()))
    assert [(row[2], row[-1]) for row in rows] == [("side", "side_name"), ("0", "North & South"), ("1", "East & West")]


def test_filters_by_day_and_by_bots(played, real):
    day = datetime.fromisoformat(sql(played, "SELECT min(started)::TEXT AS day FROM games")[0]["day"]).date()
    tomorrow = datetime.now(UTC).date() + timedelta(1)
    everything = figures(played, "length")
    assert figures(played, "length", "--since", day, "--until", tomorrow, "--bots") == everything != {}
    assert figures(played, "length", "--until", day) != {}
    for excluding in (("--since", tomorrow), ("--until", day - timedelta(1)), ("--no-bots",), ("--game", "tichu")):
        assert figures(played, "length", *excluding) == {}
    assert figures(real, "length", "--no-bots") == figures(real, "length") != {}


def test_a_long_answer_keeps_the_largest_samples_and_says_so(real, monkeypatch):
    whole = figures(real, "calls-won")
    monkeypatch.setattr(statistics, "MOST_ROWS", 1)
    cut = real("stats", "calls-won", "--json").line
    assert ([row["n"] for row in cut["rows"]], cut["omitted"]) == ([whole["tichu", "tichu"][1]], 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["dise"], "no statistic"),
        (["dice", "--game", "tichu"], "is for shanghaien"),
        (["--game", "chess"], "no game"),
        (["--player", "x' OR '1'='1"], "has a player"),
        (["--tournament", "Cup"], "No tournament"),
        (["rating-history"], "needs a player"),
        (["--since", "2025-02-01", "--until", "2025-01-01"], "is after"),
        (["--chart", "--json"], "--chart goes"),
    ],
)
def test_bad_questions_are_refused(one_round, arguments, message):
    assert message in one_round.refuses("stats", *arguments, code=2)


def test_the_manual_names_every_statistic_and_its_six_questions_have_answers(real, played):
    manual = (ROOT / "docs" / "analytics.md").read_text("utf-8")
    assert [name for name in catalogue() if f"`{name}`" not in manual] == []
    questions = re.findall(r"```sql\n(.*?)```", manual.partition("## Six questions")[2], re.DOTALL)
    answers = [sql(cli, query) for cli, query in zip([real] * 4 + [played] * 2, questions, strict=True)]
    assert all(answers)
    assert sum(row["hands"] for row in answers[0]) == 4 * 83


def test_a_server_shows_a_game_only_once_it_has_ended(tmp_path):
    with Server(tmp_path / "home") as server:
        http, game = server.http, RemoteGame(server.http, "jolly-roger").play(20)
        first = game.players[0].id
        assert ok(http.get("/v1/stats")) == []
        assert code(http.get("/v1/stats", params={"player": first})) == (404, "not-found")

        ok(game.move(1, "resign"))
        wanted = {"player": "Player 0", "name": ["head-to-head", "rating-history"]}
        met, rated = ok(http.get("/v1/stats", params=wanted))
        assert [(row["labels"], row["value"]) for row in met["rows"]] == [(["jolly-roger", "Player 0", "Player 1"], 1)]
        [point] = ok(http.get(f"/v1/players/{first}/ratings", params={"game": "jolly-roger"}))
        assert [row["value"] for row in rated["rows"]] == [point["mu"]]
        assert ok(http.get("/v1/stats/split-shapes"))["rows"][0]["n"] == 2
        assert '"results","jolly-roger","Player 1",0.0' in http.get("/v1/stats/results/csv").text
        assert code(http.get("/v1/stats/nothing")) == (404, "not-found")
        assert code(http.get("/v1/stats", params={"since": "soon"})) == (400, "bad-request")

        ok(RemoteGame(http, "jolly-roger").move(1, "resign"))
        assert code(http.get("/v1/stats", params={"player": "Player 0"})) == (422, "ambiguous")
        assert len(ok(http.get("/v1/stats/results"))["rows"]) == 4


def test_a_hand_without_grand_tichu_has_no_first_eight_and_counts_for_no_rate_of_grands(decklog):  # noqa: F811
    decklog.simulated("tichu", "--option", "hands=2, grand=no")
    assert sql(decklog, "SELECT DISTINCT eight, len(fourteen) AS dealt FROM hands") == [{"eight": None, "dealt": 14}]
    assert {labels: n for labels, (_, n) in figures(decklog, "calls-made").items()} == {("tichu", "tichu"): 8}
