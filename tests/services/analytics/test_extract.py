import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import duckdb
import pytest

from decklog.domain.analytics.schema import all_tables
from decklog.services.analytics.extract import dataset, run
from decklog.services.analytics.extract.run import Extraction, RefusedFile, extract
from decklog.services.analytics.extract.worker import CheckedFile, FoundGame, Part
from decklog.services.files.disk import zipped
from decklog.services.problems import Problem
from support.bsw import HAND
from support.cli import Decklog, decklog  # noqa: F401
from support.data import data

FAULTY = HAND.replace("(2)cyd: B2", "(2)cyd: R2")


def rows(files):
    found = duckdb.sql(f"FROM read_parquet('{files}')")
    return found.columns, found.types, sorted(found.fetchall(), key=repr)


def tables(folder):
    return {table.name: rows(folder / table.name / "*.parquet") for table in all_tables()}


def exported(home, *paths):
    store = Decklog(home)
    store("import", *paths)
    store("export", "--parquet", home / "out")
    return {table.name: rows(home / "out" / f"{table.name}.parquet") for table in all_tables()}


def games(folder):
    """Each game's file and its number of hands, which tells the made-up games apart."""
    query = f"SELECT parse_filename(source), chapters FROM '{folder}/games/*.parquet' ORDER BY ALL"
    return duckdb.sql(query).fetchall()


def afresh(logs):
    extract([logs], logs.parent / "afresh", workers=1)
    return tables(logs.parent / "afresh")


@pytest.fixture
def logs(tmp_path):
    (tmp_path / "logs").mkdir()
    for hands in 1, 2, 3:
        (tmp_path / "logs" / f"{hands}.tch").write_text(HAND * hands)
    return tmp_path / "logs"


@pytest.fixture
def facts(tmp_path):
    return tmp_path / "facts"


@pytest.fixture
def a_part_for_each_file(monkeypatch):
    monkeypatch.setattr(run, "_BYTES_PER_BATCH", 1)


@pytest.mark.parametrize(("folder", "pattern"), [("bsw", "*.tch"), ("scoresheets", "*-0[12].txt")])
def test_both_ways_give_the_same_rows_for_real_logs(tmp_path, facts, folder, pattern):
    files = sorted(data(folder).glob(pattern))
    assert extract(files, facts) == Extraction(8, ())
    extracted = tables(facts)
    assert extracted == exported(tmp_path / "home", *files)
    assert all(extracted[table][2] for table in ("players", "moves", "gifts", "plays", "tricks"))


def test_both_ways_give_the_same_rows_for_records_and_leave_out_a_study(decklog, tmp_path, logs, facts):  # noqa: F811
    game = decklog.simulated("shanghaien")
    study = decklog("fork", game, "--at", 9, "--json").lines[0]["id"]
    decklog("import", logs / "2.tch")
    for each in {game, study, *(stored["id"] for stored in decklog.stored())}:
        decklog("export", each, "-o", logs / f"{each}.jsonl")
    assert extract(logs, facts) == Extraction(4, ())
    assert tables(facts) == exported(tmp_path / "other", logs)


def test_a_second_run_writes_only_what_is_new(logs, facts, monkeypatch):
    assert extract([logs], facts).games == 3
    monkeypatch.chdir(logs)
    assert extract(["."], facts).games == 0
    (logs / "4.tch").write_text(HAND * 4)
    (logs / "1.tch").unlink()
    assert extract([logs], facts).games == 1
    assert games(facts) == [("1.tch", 1), ("2.tch", 2), ("3.tch", 3), ("4.tch", 4)]


@pytest.mark.parametrize("batch", [1, 2**20])
def test_a_game_in_two_files_is_written_once_and_outlives_its_first_file(logs, facts, monkeypatch, batch):
    monkeypatch.setattr(run, "_BYTES_PER_BATCH", batch)
    (logs / "copy.tch").write_text(HAND.replace("ann", "eve"))
    assert extract([logs, logs / "2.tch"], facts, workers=1).games == 3
    assert games(facts) == [("1.tch", 1), ("2.tch", 2), ("3.tch", 3)]
    (logs / "1.tch").write_text(HAND * 4)
    extract([logs / "1.tch"], facts)
    assert games(facts) == [("1.tch", 4), ("2.tch", 2), ("3.tch", 3), ("copy.tch", 1)]
    assert tables(facts) == afresh(logs)


def test_a_changed_name_replaces_the_old_one(logs, facts):
    extract([logs], facts)
    for file in logs.iterdir():
        file.write_text(file.read_text().replace("ann", "eve"))
    extract([logs], facts)
    assert [name for _, name, _ in tables(facts)["players"][2]] == ["bob", "cyd", "dee", "eve"]


def test_a_record_with_a_known_id_and_another_history_is_refused(facts):
    files = [CheckedFile(name, name, name, [FoundGame("id", head=head)]) for name, head in ("a1", "b1", "c2")]
    with dataset.open_dataset(facts) as opened:
        assert opened.add(Part(files, {})) == 1
        assert opened.index.errors() == [("c", None, "The folder holds game id with another history.")]


@pytest.mark.usefixtures("a_part_for_each_file")
@pytest.mark.parametrize("writes", [0, 5, 17, 25])
def test_a_run_that_stops_anywhere_shows_no_game_twice_and_the_next_completes_it(logs, facts, monkeypatch, writes):
    extract([logs], facts, workers=1)
    (logs / "1.tch").write_text(HAND * 2)
    (logs / "2.tch").write_text(HAND * 4)
    publish, calls = dataset._publish, count()

    def publish_until_killed(draft, file):
        if next(calls) == writes:
            raise KeyboardInterrupt
        publish(draft, file)

    monkeypatch.setattr(dataset, "_publish", publish_until_killed)
    with pytest.raises(KeyboardInterrupt):
        extract([logs], facts, workers=1)
    assert len({hands for _, hands in games(facts)}) == len(games(facts))
    extract([logs], facts, workers=1)
    assert tables(facts) == afresh(logs)


def test_a_deleted_table_is_made_again(logs, facts):
    extract([logs], facts)
    shutil.rmtree(facts / "plays")
    extract([logs], facts)
    assert tables(facts) == afresh(logs)


def test_a_refused_file_is_listed_by_every_run_until_it_is_mended(logs, facts):
    (logs / "bad.tch").write_text(FAULTY)
    first, second = extract([logs], facts), extract([logs], facts)
    [refused] = first.refused
    assert (refused.file, refused.line) == (str(logs / "bad.tch"), FAULTY.splitlines().index("(2)cyd: R2") + 1)
    assert (first.games, second) == (3, Extraction(0, (refused,)))
    (logs / "bad.tch").write_text(HAND * 4)
    assert extract([logs], facts) == Extraction(1, ())


@pytest.mark.usefixtures("a_part_for_each_file")
@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_zip_of_the_archive_is_read_as_it_is(tmp_path, facts):
    members = {"200701/index.html": "<a href='/1.tch'>", "200701/1.tch": HAND, "200701/2.tch": ""}
    year = tmp_path / "2007.zip"
    year.write_bytes(zipped((name, text.encode()) for name, text in [*members.items(), ("200701/1.tch", HAND * 2)]))
    empty = (RefusedFile(f"{year}/200701/2.tch", None, "The file is empty."),)
    assert [extract([year], facts, workers=1) for _ in range(2)] == [Extraction(2, empty), Extraction(0, empty)]
    assert games(facts) == [("1.tch", 1), ("1.tch", 2)]


@pytest.mark.usefixtures("a_part_for_each_file")
@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, lambda workers: ProcessPoolExecutor(workers, get_context("spawn"))]
)
def test_any_executor_gives_the_same_rows_and_stays_open(logs, facts, pool):
    with pool(2) as executor:
        assert extract([logs], facts, executor).games == 3
        assert executor.submit(abs, -1).result() == 1
    assert tables(facts) == afresh(logs)


def test_the_tables_may_lie_among_the_logs(logs):
    assert [extract([logs], logs / "facts") for _ in range(2)] == [Extraction(3, ()), Extraction(0, ())]


def test_a_folder_has_one_writer_and_one_version(logs, facts):
    with dataset.open_dataset(facts), pytest.raises(Problem, match="Another run"):
        extract([logs], facts)
    with closing(sqlite3.connect(facts / ".decklog" / "index.sqlite")) as index, index:
        index.execute("UPDATE shape SET digest = 'older'")
    with pytest.raises(Problem, match="another version"):
        extract([logs], facts)


def test_the_command_lists_what_it_refuses(decklog, logs, facts):  # noqa: F811
    assert "no file or folder" in decklog.refuses("extract", logs / "typo", "-o", facts, code=2)
    assert not facts.exists()
    (logs / "empty.tch").touch()
    result = decklog("extract", logs, "-o", facts, code=1)
    assert result.prose.startswith("3 games written")
    assert result.err == f"decklog: {logs / 'empty.tch'}: The file is empty.\n"
    refused = {"file": str(logs / "empty.tch"), "line": None, "reason": "The file is empty."}
    assert decklog("extract", logs, "-o", facts, "--json", code=1).line == {"games": 0, "refused": [refused]}
    assert not Path(decklog.home).exists()


def test_sql_reads_the_folder_and_nothing_else(decklog, logs, tmp_path):  # noqa: F811
    folder = tmp_path / "Ann's [2007] facts"
    assert "holds no tables" in decklog.refuses("sql", "FROM games", "--facts", logs, code=2)
    decklog("extract", logs, "-o", folder)
    query = "SELECT count(*) AS hands FROM chapters JOIN players USING (player) WHERE name = 'ann'"
    assert decklog("sql", query, "--facts", folder, "--json").line == {"hands": 6}
    assert "Permission" in decklog.refuses("sql", f"FROM read_text('{logs}/1.tch')", "--facts", folder, code=2)
    assert not Path(decklog.home).exists()


def test_a_script_with_no_guard_runs_once_although_it_starts_workers(logs, facts, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys\nfrom decklog.services.analytics.extract import run\n"
        "run._BYTES_PER_BATCH = 1\nprint(run.extract(*sys.argv[1:], workers=2).games)"
    )
    assert subprocess.check_output([sys.executable, script, logs, facts], text=True) == "3\n"


def test_a_hand_has_its_gifts_plays_and_tricks(logs, facts):
    extract(logs / "1.tch", facts)

    def asked(table, columns):
        return duckdb.sql(f"SELECT {columns} FROM '{facts}/{table}/*.parquet' ORDER BY step").fetchall()

    assert asked("gifts", "seat, cards, received")[0] == (0, ["2k", "2b", "2r"], ["2g", "3g", "4g"])
    assert asked("plays", "trick, seat, combination, len(cards), rank, phoenix, lead, cards_left") == [
        (1, 0, "single", 1, 1, None, True, 13),
        (1, 0, "bomb", 13, 14, None, False, 0),
        (2, 1, "single", 1, 0, None, True, 13),
        (3, 3, "single", 1, 2, None, True, 13),
        (3, 2, "single", 1, 3, None, False, 13),
        (4, 2, "straight", 12, 14, 3, True, 1),
        (5, 2, "single", 1, 2, None, True, 0),
    ]
    assert asked("tricks", "trick, leader, winner, taker, plays, cards[:2], points") == [
        (1, 0, 0, 0, 2, ["mahjong", "2g"], 25),
        (2, 1, 1, 1, 1, ["dog"], 0),
        (3, 3, 2, 2, 2, ["2r", "3b"], 0),
        (4, 2, 2, 2, 1, ["4b", "5b"], 0),
        (5, 2, 2, None, 1, ["2b"], 0),
    ]


def test_the_tricks_and_gifts_of_both_games_add_up_to_their_hands(facts):
    extract([data("bsw", "plain.tch"), *sorted(data("scoresheets").glob("tichu-booster-0[1-6].txt"))], facts)
    with duckdb.connect() as duck:
        for table in "games", "hands", "gifts", "plays", "tricks":
            duck.execute(f"CREATE VIEW {table} AS FROM '{facts}/{table}/*.parquet'")
        # Each side has its tricks, but the last seat's go to the first out, and its cards to the other side.
        points = """
            WITH last AS (
                SELECT game, chapter, seat, list_sum(list_transform(exchanged, lambda card: worth(card))) AS held
                FROM hands WHERE place = 4
            ), first AS (SELECT game, chapter, seat FROM hands WHERE place = 1), won AS (
                SELECT game, chapter, if(taker = last.seat, first.seat, taker) % 2 AS side, points
                FROM tricks JOIN last USING (game, chapter) JOIN first USING (game, chapter)
                UNION ALL SELECT game, chapter, 1 - seat % 2, held FROM last
                UNION ALL SELECT game, chapter, 1 - seat % 2, -worth(unnest(cards))
                FROM plays SEMI JOIN last USING (game, chapter, seat)
                UNION ALL SELECT game, chapter, seat % 2, if(call = 'grand', 200, 100) * if(place = 1, 1, -1)
                FROM hands SEMI JOIN last USING (game, chapter) WHERE call IS NOT NULL
            )
            SELECT DISTINCT kind, total = points
            FROM (SELECT game, chapter, side AS seat, sum(points) AS total FROM won GROUP BY ALL)
            JOIN hands USING (game, chapter, seat) JOIN games USING (game) ORDER BY ALL"""
        duck.execute("""CREATE MACRO worth(card) AS CASE WHEN card = 'dragon' THEN 25 WHEN card = 'phoenix' THEN -25
            WHEN card[1] = '5' THEN 5 WHEN card[1] IN ('T', 'K') THEN 10 ELSE 0 END""")
        assert duck.sql(points).fetchall() == [("tichu", True), ("tichu-booster", True)]
        gifts = """
            SELECT DISTINCT list_sort(fourteen || coalesce(received, [])) = list_sort(exchanged || coalesce(cards, []))
            FROM hands LEFT JOIN gifts USING (game, chapter, seat)"""
        assert duck.sql(gifts).fetchall() == [(True,)]
