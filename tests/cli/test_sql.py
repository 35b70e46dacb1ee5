import csv
import re

import duckdb
import pytest

from decklog.domain.analytics.schema import all_tables
from support.data import data


def asked(decklog, query):
    return [tuple(row.values()) for row in decklog("sql", query, "--json").lines]


def test_real_logs_give_the_hands_and_points_that_their_text_has(decklog):
    files = sorted(data("bsw").glob("*.tch"))
    files = [file for file in files if file.name in ("bombs.tch", "breaks-off.tch", "phoenix-low.tch")]
    decklog("import", *files)
    for file in files:
        written = re.findall(r"Ergebnis: (-?\d+) - (-?\d+)", file.read_text(errors="replace"))
        mine = f"game = (SELECT game FROM games WHERE ends_with(source, '{file.name}'))"
        points = asked(decklog, f"SELECT points FROM chapters WHERE {mine} AND seat < 2 ORDER BY chapter, seat")
        assert points == [(int(side),) for hand in written for side in hand] != []
        assert asked(decklog, f"SELECT max(chapter) FROM moves WHERE {mine}") == [(len(written),)]
    broken = "SELECT DISTINCT finished, imported, started, result FROM games JOIN seats USING (game)"
    assert asked(decklog, f"{broken} WHERE source LIKE '%breaks-off.tch'") == [(False, True, None, None)]


@pytest.mark.parametrize("kind", ["shanghaien", "jolly-roger"])
def test_a_sheet_that_breaks_off_keeps_just_its_whole_rounds(decklog, tmp_path, kind):
    game = decklog.simulated(kind)
    lines = decklog("export", game, "--format", "scoresheet").out.splitlines(keepends=True)
    third = [place for place, line in enumerate(lines) if line.startswith("deal")][2]
    for end in third, third + 2:
        (tmp_path / f"{end}.txt").write_text("".join(lines[:end]))
        decklog("import", tmp_path / f"{end}.txt")
    [(moves,)] = asked(decklog, f"SELECT count(*) FROM moves WHERE game = '{game}' AND chapter <= 2")
    assert asked(decklog, "SELECT finished, chapters, moves FROM games WHERE imported") == [(False, 2, moves)] * 2


def test_chapters_add_up_to_the_final_score(decklog, tichu):
    decklog.simulated("shanghaien")
    decklog.simulated("jolly-roger")
    decklog.simulated("tichu-booster", "--option", "hands=2")
    summed = asked(decklog, "SELECT game, seat, sum(points) FROM chapters GROUP BY ALL ORDER BY ALL")
    assert summed == asked(decklog, "SELECT game, seat, score FROM seats WHERE bot ORDER BY ALL")
    assert summed == sorted((each["id"], *score) for each in decklog.stored() for score in enumerate(each["scores"]))


def test_one_name_is_one_player_across_files(decklog, sheet):
    decklog("import", sheet)
    sheet.write_text(sheet.read_text().replace("Bob", "Cy").replace("dice 2 5", "dice 3 5"))
    decklog("import", sheet)
    query = "SELECT name, count(*) FROM seats JOIN players USING (player) GROUP BY player, name ORDER BY name"
    assert asked(decklog, query) == [("Ann", 2), ("Bob", 1), ("Cy", 1)]


def test_a_query_comes_as_an_argument_a_file_or_standard_input(decklog, tmp_path):
    query, file = "SELECT 1.5 AS a, NULL AS b, [true] AS c; -- all", tmp_path / "q.sql"
    file.write_text(query)
    for result in decklog("sql", query), decklog("sql", "-f", file), decklog("sql", typed=query):
        assert result.out == "a    b  c\n1.5     [true]\n"
    assert decklog("sql", "SELECT 1 AS a, 2 AS a, INTERVAL 1 MONTH AS b", "--json").line == {
        "a": 1,
        "a_1": 2,
        "b": "1 month",
    }
    assert decklog("sql", "SELECT now() AS now", "--json").line["now"].startswith("2")
    assert decklog("sql", "DESCRIBE players", "--json").lines[0]["column_name"] == "player"
    assert decklog("sql", "SELECT game FROM games").out == "game\n"


def test_long_csv_has_one_header_and_no_formula(decklog):
    out = decklog("sql", "SELECT range AS n, '=1' AS text FROM range(4500) ORDER BY n DESC", "--csv").out
    expected = [["n", "text"], *([str(n), "'=1"] for n in reversed(range(4500)))]
    assert list(csv.reader(out.removeprefix("\ufeff").splitlines())) == expected


def test_rows_come_before_the_query_has_ended(decklog):
    with decklog.spawn("sql", "FROM range(1000000000000)", "--json") as process:
        assert process.stdout.readline() == b'{"range":0}\n'
        process.stdout.close()
        assert process.wait(60) == 141


def test_a_query_can_only_read_the_tables(decklog, tmp_path, sheet):
    decklog.simulated("jolly-roger")
    before, new = asked(decklog, "FROM games"), tmp_path / "new"
    [part] = (decklog.home / "facts").glob("games-*")
    for query in (
        f"COPY games TO '{new}'",
        f"COPY (SELECT 1) TO '{part}' (USE_TMP_FILE false)",
        f"EXPLAIN ANALYZE COPY (SELECT 1) TO '{part}'",
        f"SELECT 1; COPY games TO '{new}'",
        f"ATTACH '{new}'",
        f"INSTALL '{new}'",
        "SET enable_external_access = true",
        "DROP VIEW games",
        "",
    ):
        assert "only reads" in decklog.refuses("sql", query, code=2)
    for query in f"FROM read_text('{sheet}')", f"FROM read_blob('{decklog.home}/signing.key')":
        assert "Permission Error" in decklog.refuses("sql", query, code=2)
    assert not new.exists()
    assert asked(decklog, "FROM games") == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["sql", "SELEC 1"], "syntax error"),
        (["sql", "SELECT kin FROM games"], '"kind"'),
        (["sql", "FROM nowhere"], "--tables` lists"),
        (["sql", "FROM calls JOIN players USING (player)"], "--tables` lists"),
        (["sql", "COPY games TO 'games.csv'"], "--parquet DIR"),
        (["sql", "SELECT 'x'::INT"], "Conversion Error"),
        (["sql", "SELECT '\udcff'"], "UTF-8"),
        (["sql", "-f", "no-such.sql"], "cannot be read"),
        (["sql", "SELECT 1", "--tables"], "only one"),
        (["export"], "Give a GAME"),
        (["export", "abc", "--parquet", "out"], "alone"),
    ],
)
def test_bad_input_is_explained(decklog, arguments, words):
    assert words in decklog.refuses(*arguments, code=2)


def test_a_file_given_as_the_query_is_pointed_out(decklog, tmp_path):
    (file := tmp_path / "query.sql").write_text("SELECT 1")
    assert f"--file {file}" in decklog.refuses("sql", file, code=2)


def test_parquet_holds_what_sql_shows(decklog, tichu, tmp_path):
    folder = tmp_path / "it's here"
    decklog("export", "--parquet", folder)
    assert {file.name for file in folder.iterdir()} == {f"{table.name}.parquet" for table in all_tables()}
    with duckdb.connect() as duck:
        written = duck.read_parquet(str(folder / "chapters.parquet")).order("step, seat").fetchall()
    assert len(written) == 8
    assert written == asked(decklog, "FROM chapters ORDER BY step, seat")


def test_the_tables_are_listed_without_a_store(decklog):
    listed = decklog("sql", "--tables", "--json").lines
    assert len(listed) == sum(len(table.columns) for table in all_tables())
    assert "Its first word." in decklog("sql", "--tables").prose
    assert not decklog.home.exists()
