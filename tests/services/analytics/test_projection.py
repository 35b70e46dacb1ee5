import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from decklog.domain.analytics.schema import all_tables, fact_tables
from decklog.domain.tournaments.events import Replay
from decklog.domain.tournaments.results import Fixture
from decklog.services.analytics import backlog, folder, projection, warehouse
from decklog.services.analytics.extract.run import extract
from decklog.services.analytics.queries import ask
from decklog.services.analytics.warehouse import connect
from decklog.services.application.games import forks, local, play, records
from decklog.services.application.players import access
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.cli import Decklog
from support.games import record_of
from support.tournaments import FIRST, Event


@pytest.fixture
def stored(tmp_path, database_url):
    with open_host(Settings(tmp_path / "home", database_url)) as opened:
        yield opened


@pytest.fixture
def one_by_one(monkeypatch):
    """Each game is a batch, and a checkpoint."""
    monkeypatch.setattr(backlog, "_BATCH_STEPS", 1)
    monkeypatch.setattr(projection, "_DRAFT_BYTES", 1)


def seated(host):
    return host.write(lambda uow: local.start(uow, "shanghaien", {}, None, ["Ann", "Bob"])).id


def resigned(host, game=None):
    game = game or seated(host)
    host.write(lambda uow: play.move_seat(uow, game, 1, "resign"))
    return game


def rows(host, query):
    with connect(host) as duck:
        return duck.execute(query).fetchall()


def counted(host, **options):
    projection.catch_up(host, **options)
    return [game for (game,) in rows(host, "SELECT game FROM games ORDER BY game")]


def everything(host):
    with connect(host) as duck:
        return {table.name: duck.execute(f"FROM {table.name} ORDER BY ALL").fetchall() for table in all_tables()}


def parts(host, table=""):
    return set((host.settings.home / "facts").glob(f"{table}*.parquet"))


def test_the_tables_have_their_declared_columns_with_rows_or_without(stored):
    for games in range(2):
        assert len(counted(stored)) == games
        with connect(stored) as duck:
            for table in all_tables():
                found = [row[:2] for row in duck.execute(f"DESCRIBE {table.name}").fetchall()]
                assert found == [(column.name, column.type) for column in table.columns]
        resigned(stored)


def test_a_live_game_waits_while_later_ones_count_and_then_counts_once(stored):
    live, over = seated(stored), resigned(stored)
    assert counted(stored) == counted(stored) == [over]
    resigned(stored, live)
    assert counted(stored) == counted(stored) == sorted([live, over])
    tables = "seats JOIN players USING (player) JOIN games USING (game)"
    query = f"SELECT name, result, cause FROM {tables} WHERE game = '{live}'"
    assert sorted(rows(stored, query)) == [("Ann", 1, "resigned"), ("Bob", 0, "resigned")]


def test_a_study_is_left_out(stored):
    game = resigned(stored)
    study = stored.write(lambda uow: forks.fork(uow, records.public_log(uow, game), 3, keep_draws=True)).id
    assert study != game
    assert counted(stored) == [game]
    assert folder.FactsFolder(stored.settings).manifest().waiting == set()


def test_a_board_counts_once_it_is_open(stored):
    event = Event(stored, "duplicate", 4)
    event.pair()
    event.play(FIRST)
    assert counted(stored) == []
    event.play(Fixture(1, 2))
    assert counted(stored) == sorted(event.t.games)


def test_only_the_last_replay_counts_even_if_the_game_had_counted_before(stored):
    event = Event(stored, "round-robin", 4)
    event.pair()
    event.play(FIRST)
    for step in 8, 12, 6:
        assert counted(stored) == [event.game(FIRST)]
        event.rule(Replay(FIRST, step))
        assert counted(stored) == []
        event.play(FIRST)
    assert counted(stored) == [event.game(FIRST)]
    with connect(stored) as duck:
        for table in fact_tables():
            assert duck.execute(f"FROM {table.name} WHERE game != '{event.game(FIRST)}'").fetchall() == []


def test_records_that_are_extracted_count_only_the_last_replay_too(stored, tmp_path):
    event = Event(stored, "round-robin", 4)
    event.pair()
    for step in 8, 6, None:
        event.play(FIRST)
        game = event.game(FIRST)
        (tmp_path / f"{game}.jsonl").write_bytes(bytes(record_of(stored, game)))
        extract(tmp_path.glob("*.jsonl"), tmp_path / "extracted")
        with ask(tmp_path / "extracted", "SELECT game FROM games UNION SELECT game FROM seats") as answer:
            assert next(answer.pages) == [(game,)]
        if step:
            event.rule(Replay(FIRST, step))


def test_an_erased_name_is_gone_at_once(stored):
    game = resigned(stored)
    projection.catch_up(stored)
    ann = stored.read(lambda session: session.player(session.game(game).table.players[0]))
    stored.write(lambda uow: access.rename(uow, ann, ann.id, None))
    assert rows(stored, "SELECT name FROM seats JOIN players USING (player) ORDER BY seat") == [(None,), ("Bob",)]


def test_workers_and_small_steps_give_what_a_rebuild_gives(stored, one_by_one, monkeypatch):
    monkeypatch.setattr(projection, "_FEW_BATCHES", 1)
    decklog = Decklog(stored.settings.home, stored.settings.database_url)
    games = [decklog.simulated("jolly-roger"), decklog.simulated("tichu", "--option", "hands=1"), resigned(stored)]
    told = []
    assert counted(stored, workers=2, progress=lambda *counts: told.append(counts)) == sorted(games)
    assert told == [(1, 3), (2, 3), (3, 3)]
    before, files = everything(stored), parts(stored)
    monkeypatch.undo()
    decklog("db", "rebuild")
    assert parts(stored).isdisjoint(files)
    assert everything(stored) == before


@pytest.mark.parametrize("published", [0, 2])
def test_a_run_that_stops_between_its_parts_and_its_manifest_loses_and_doubles_nothing(stored, one_by_one, published):
    games, publish, turns = [resigned(stored) for _ in range(4)], folder.FactsFolder.publish, iter(range(published))

    def failing(self, manifest):
        if next(turns, None) is None:
            raise OSError("no space left")
        publish(self, manifest)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError, match="no space"):
        patch.setattr(folder.FactsFolder, "publish", failing)
        patch.setattr(folder.FactsFolder, "_delete_unused", lambda self: None)  # As after a kill.
        projection.catch_up(stored)
    assert len(parts(stored, "games")) == published + 1
    assert rows(stored, "SELECT count(*) FROM games") == [(published,)]
    assert counted(stored) == sorted(games)
    assert len(parts(stored, "games")) == 4


def test_runs_at_once_count_each_game_once(stored, one_by_one):
    games = sorted(resigned(stored) for _ in range(3))
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(counted, [stored] * 3)) == [games] * 3


def test_small_parts_are_merged_but_not_deleted_under_a_reader(host, one_by_one):
    games = [resigned(host)]
    projection.catch_up(host)
    with connect(host) as earlier:
        games += [resigned(host) for _ in range(9)]
        projection.catch_up(host)
        assert earlier.execute("SELECT game FROM games").fetchall() == [(games[0],)]
    assert counted(host) == sorted(games)
    assert len(parts(host, "games")) == 2


def test_another_stores_facts_are_not_shown(stored, tmp_path):
    with open_host(Settings(tmp_path / "other")) as other:
        resigned(other)
        projection.catch_up(other)
    games = sorted(resigned(stored) for _ in range(2))
    shutil.copytree(tmp_path / "other" / "facts", stored.settings.home / "facts")
    assert rows(stored, "FROM games") == []
    assert counted(stored) == games


def test_a_restore_takes_back_the_games_that_it_lost(tmp_path):
    decklog = Decklog(tmp_path / "home")
    kept = decklog.simulated("jolly-roger")
    decklog("db", "backup", tmp_path / "backup")
    decklog.simulated("jolly-roger", seed="lost")
    assert len(decklog("sql", "FROM games", "--json").lines) == 2
    decklog("db", "restore", tmp_path / "backup", "--replace")
    later = decklog.simulated("shanghaien")
    assert {row["game"] for row in decklog("sql", "FROM games", "--json").lines} == {kept, later}


@pytest.mark.parametrize("change", ["columns", "part", "manifest"])
def test_facts_that_no_longer_serve_are_derived_again(host, monkeypatch, change):
    game = resigned(host)
    projection.catch_up(host)
    before = parts(host)
    if change == "columns":
        monkeypatch.setattr(folder, "fact_tables", lambda: fact_tables()[1:])
    elif change == "part":
        parts(host, "games").pop().unlink()
    else:
        (host.settings.home / "facts" / "manifest.json").write_text("{")
    assert counted(host) == [game]
    assert parts(host).isdisjoint(before)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_the_facts_are_their_owners_alone(host):
    resigned(host)
    projection.catch_up(host)
    assert stat.S_IMODE((host.settings.home / "facts").stat().st_mode) == 0o700
    assert {stat.S_IMODE(part.stat().st_mode) for part in parts(host)} == {0o600}


def test_an_export_has_one_thread_so_that_no_rows_wait_in_memory(host, tmp_path, monkeypatch):
    def threads(duck, query, file):
        copy(duck, query, file)
        return duck.execute("SELECT current_setting('threads')").fetchone()[0]

    copy = warehouse.copy
    monkeypatch.setattr(warehouse, "copy", threads)
    assert set(warehouse.export(host, tmp_path / "tables").values()) == {1}
