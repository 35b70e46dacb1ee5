"""A query does no more work in a store that is ten times as large. Work is counted, never timed."""

from contextlib import nullcontext
from itertools import islice
from unittest.mock import patch

from sqlalchemy import insert

from decklog.services.application.model import Filter
from decklog.services.storage import schema
from decklog.services.storage.connection import Connection
from decklog.services.storage.maintenance import rebuilding
from decklog.services.storage.projections.lobby import SqlLobby

FEW, MANY, PAGE = 500, 5000, 10
RUNNING = 20

_ROWS_READ = """
    SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relnamespace = 'public'::regnamespace
"""


def add_rows(host, numbers, **columns):
    """Of the projections alone. The oldest games are still running, and only they are of Tichu."""
    rows = {schema.games: [], schema.seats: [], schema.entries: [], schema.hidden_games: []}
    for n in numbers:
        game, tournament = f"{n:032x}", f"{n // 4:031x}f"
        kind, status = ("tichu", "running") if n < RUNNING else (("shanghaien", "jolly-roger")[n % 2], "finished")
        listed = {"id": game, "position": n, "game": kind, "origin": "hosted", "status": status, "version": 9}
        blank = dict.fromkeys(("parent", "tournament", "created", "deadline"))
        rows[schema.games].append(listed | blank | {"winners": "[]", "scores": "[]", "awaited": "[0]"} | columns)
        for seat, player in enumerate(("regular", f"guest {n}")):
            rows[schema.seats].append({"game": game, "seat": seat, "player": player, "position": n, "status": status})
        rows[schema.entries].append({"player": f"guest {n}", "tournament": tournament})
        rows[schema.hidden_games].append({"game": game, "tournament": tournament})
    with host.store.database.writing() as db:
        for table, added in rows.items():
            db.run_many(insert(table).inline(), added)
            if host.settings.database_url:
                # Its planner gets statistics now, and not at some moment of the vacuum's choosing.
                db.control(f"ALTER TABLE {table.name} SET (autovacuum_enabled = false); ANALYZE {table.name}")


def work_of(host, query):
    """Instructions of SQLite's virtual machine, or rows and index entries that PostgreSQL read."""
    engine, instructions = host.store.database.backend.engine, []
    with engine.connect() as connection:
        cursor, db = connection.connection.cursor(), Connection(connection)

        def so_far():
            return cursor.execute(_ROWS_READ).fetchone()[0] if host.settings.database_url else len(instructions)

        if not host.settings.database_url:
            connection.connection.set_progress_handler(lambda: instructions.append(None), 1)
        db.control("BEGIN")
        before = so_far()
        with patch.object(host.store.database, "reading", lambda: nullcontext(db)):
            query(host.store.database, db)
        work = so_far() - before
        connection.invalidate()
    return work


def growing(host, queries, **columns):
    add_rows(host, range(FEW), **columns)
    small = {name: work_of(host, query) for name, query in queries.items()}
    add_rows(host, range(FEW, MANY), **columns)
    large = {name: work_of(host, query) for name, query in queries.items()}
    return {name: (small[name], large[name]) for name in queries if large[name] > 2 * small[name] + PAGE}


def test_a_page_of_the_lobby_reads_only_its_own_games(host):
    filters = [
        Filter(),
        Filter(game="shanghaien"),
        Filter(status="running"),
        Filter(game="shanghaien", status="running"),
        Filter(game="tichu", status="finished"),
        Filter(player="guest 7"),
        Filter(player="guest 7", game="shanghaien"),
        Filter(player="regular"),
        Filter(player="regular", game="shanghaien"),
        Filter(player="regular", status="running"),
        Filter(player="regular", status="finished"),
    ]
    pages = {wanted: lambda _, db, wanted=wanted: SqlLobby(db).page(wanted, None, PAGE) for wanted in filters}
    assert growing(host, pages) == {}


def test_a_players_turns_are_found_without_reading_finished_games(host):
    assert growing(host, {"turns": lambda _, db: SqlLobby(db).turns(["regular"])}) == {}


def test_what_an_idle_server_repeats_reads_no_abandoned_game(host):
    def repeated(_, db):
        lobby = SqlLobby(db)
        assert (lobby.needs_uptime(), lobby.overdue(5, 5, PAGE), lobby.awaiting_bots()) == (True, [], {})

    assert growing(host, {"idle": repeated}, status="running", deadline=10**9, waiting_since=10**9) == {}


def test_a_batch_of_a_rebuild_reads_only_its_own_rows(host):
    def two_batches(database, db):
        for batch in islice(rebuilding.batches(database), 2):
            assert len(list(rebuilding.differences(db, batch))) == len(batch)

    assert growing(host, {"rebuild": two_batches}) == {}
