"""What the store promises, whichever database is under it."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import DBAPIError

from decklog import migrations
from decklog.domain.table.events import Aborted
from decklog.domain.table.terms import Terms
from decklog.services.application.games import play
from decklog.services.application.players import accounts
from decklog.services.application.tournaments import process_manager
from decklog.services.bootstrap import open_host
from decklog.services.problems import Problem
from decklog.services.server.live.node import Lane, Node
from decklog.services.storage import schema
from decklog.services.storage.connection import ROWS_AT_ONCE, Connection
from support.damage import spoil
from support.games import finished, seat_everyone, started, table_of, write_together


def everything(host):
    return host.read(
        lambda session: [sorted(session.store.db.rows(select(table))) for table in schema.metadata.sorted_tables]
    )


def test_the_migrations_build_the_schema(host):
    with host.store.database.backend.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    assert host.store.database.revision() == schema.REVISION


@pytest.mark.parametrize(
    "change", [update(schema.steps).values(n=99999), delete(schema.steps), delete(schema.seals)], ids=str
)
def test_steps_and_seals_cannot_be_changed(host, change):
    finished(host)
    with pytest.raises(DBAPIError, match="append-only"):
        host.write(lambda uow: uow.defer(lambda store: store.db.run(change)))


def test_a_step_cannot_be_written_twice(host):
    again = insert(schema.steps).inline().values(position=10**6, log=finished(host), n=3, line=b"{}")
    with pytest.raises(DBAPIError, match=r"(?i)unique"):
        host.write(lambda uow: uow.defer(lambda store: store.db.run(again)))


def test_the_known_revisions_are_those_of_the_migrations():
    scripts = ScriptDirectory(Path(migrations.__file__).parent).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == schema.REVISIONS


def test_a_store_that_a_newer_version_has_migrated_is_not_opened_nor_written_by_a_host_that_is_open(host):
    game_id = started(host)
    spoil(host, "UPDATE alembic_version SET version_num = '0000-later'")
    before = everything(host)
    with pytest.raises(Problem, match="newer decklog: its schema is '0000-later'"):
        open_host(host.settings)
    with pytest.raises(Problem, match="newer decklog"):
        host.write(lambda uow: play.move_seat(uow, game_id, 0, "throw"))
    assert everything(host) == before


def test_a_failure_after_any_statement_of_an_append_stores_none_of_it(host, monkeypatch):
    game_id = host.write(lambda uow: play.create(uow, "shanghaien", {})).id
    north, _ = seat_everyone(host, game_id)
    before, send = everything(host), Connection._send

    def attempt(fail_at):
        writes = count(1)

        def failing(self, execute, sql, *values):
            result = send(self, execute, sql, *values)
            if re.search("INSERT|UPDATE", str(sql)) and next(writes) == fail_at:
                raise OSError("the plug is pulled")
            return result

        monkeypatch.setattr(Connection, "_send", failing)
        return write_together(host, [lambda uow: play.move(uow, north, game_id, "throw", key="k")])[0]

    statements = 1
    while isinstance(result := attempt(statements), OSError):
        assert everything(host) == before
        statements += 1
    assert statements > 3
    assert result.table.version == table_of(host, game_id).version == 5
    assert len(everything(host)[schema.metadata.sorted_tables.index(schema.steps)]) == 6


def test_in_one_commit_a_refusal_a_conflict_or_a_fault_fails_nobody_else(host):
    first, second = started(host), started(host)

    def half_done(uow):
        accounts.enrol(uow, "Nobody")
        raise Problem("conflict", "Too late.")

    results = write_together(
        host,
        [
            lambda uow: play.move_seat(uow, first, 0, "throw", expected=3),
            lambda uow: play.move_seat(uow, first, 0, "throw", expected=3),
            lambda uow: play.move_seat(uow, second, 1, "throw"),
            half_done,
            lambda uow: 1 / 0,
            lambda uow: play.move_seat(uow, second, 0, "throw"),
        ],
    )
    kinds = [getattr(result, "code", type(result).__name__) for result in results]
    assert kinds == ["Accepted", "stale", "illegal", "conflict", "ZeroDivisionError", "Accepted"]
    assert [table_of(host, game_id).version for game_id in (first, second)] == [5, 5]
    assert "Nobody" not in repr(everything(host))


def test_a_tournament_that_cannot_hear_of_a_game_fails_nobody_else(host):
    game_id = started(host)
    orphan = host.write(lambda uow: play.create(uow, "shanghaien", {}, Terms(tournament="f" * 32))).id
    lost, moved = write_together(
        host,
        [
            lambda uow: process_manager.direct(uow, orphan, Aborted("director")),
            lambda uow: play.move_seat(uow, game_id, 0, "throw"),
        ],
    )
    assert (lost.code, moved.table.version, table_of(host, game_id).version) == ("not-found", 5, 5)
    assert table_of(host, orphan).version == 0


def test_a_command_or_query_that_lets_stop_iteration_out_is_answered_and_so_is_the_next(host):
    async def ask():
        node, lane = Node(host), Lane("other", "")
        async with node.running():
            for asking in (node.write, node.read):
                with pytest.raises(RuntimeError, match="StopIteration"):
                    await asking(lane, lambda _: next(iter(())))
                assert await asking(lane, lambda _: "answered") == "answered"

    asyncio.run(asyncio.wait_for(ask(), 60))


def test_no_statement_has_more_parameters_than_any_build_of_sqlite_allows():
    assert ROWS_AT_ONCE * max(len(table.c) for table in schema.metadata.sorted_tables) <= 999


@pytest.mark.parametrize("again", ["throw", "resign"])
def test_a_used_key_is_noticed_in_a_shared_commit_though_the_move_is_legal(host, again):
    game_id = host.write(lambda uow: play.create(uow, "shanghaien", {})).id
    seated, others = seat_everyone(host, game_id), [started(host) for _ in range(4)]
    first = host.write(lambda uow: play.move(uow, seated[0], game_id, "throw", key="k"))
    while (table := table_of(host, game_id)).legal(0)[:1] != ["throw"]:
        [seat] = table.awaited
        host.write(partial(play.move_seat, game_id=game_id, seat=seat, notation=table.legal(seat)[0]))

    commands = [partial(play.move_seat, game_id=other, seat=0, notation="throw") for other in others]
    commands.insert(1, lambda uow: play.move(uow, seated[0], game_id, again, key="k"))
    results = write_together(host, commands)

    retried = results.pop(1)
    assert retried.receipt == first.receipt if again == "throw" else retried.code == "retry-key-reused"
    assert table_of(host, game_id).version == table.version
    assert [table_of(host, other).version for other in others] == [done.table.version for done in results] == [5] * 4


@pytest.mark.parametrize("count", [1, ROWS_AT_ONCE, ROWS_AT_ONCE + 1, 3 * ROWS_AT_ONCE - 1])
def test_an_insert_of_many_rows_stores_each_once(host, count):
    rows = [{"name": f"50% ? {number:03}", "next_leaf": 2**40 + number} for number in range(count)]
    with host.store.database.writing() as db:
        db.in_bulk(insert(schema.projection_offsets).inline(), rows)
    stored = host.read(lambda session: session.store.db.rows(select(schema.projection_offsets)))
    assert sorted(stored) == [tuple(row.values()) for row in rows]


def test_one_commit_advances_more_games_in_the_lobby_than_one_statement_holds(host):
    games = host.write(lambda uow: [play.create(uow, "shanghaien", {}).id for _ in range(ROWS_AT_ONCE + 1)])
    ann = host.write(lambda uow: accounts.host_player(uow, "Ann", "local"))
    write_together(host, [lambda uow, game_id=game_id: play.join(uow, ann, game_id) for game_id in games])
    listed = host.read(lambda session: session.store.db.rows(select(schema.games.c.id, schema.games.c.version)))
    assert dict(listed) == dict.fromkeys(games, 1)


def test_the_cache_is_never_the_truth(host):
    game_id = started(host)
    with open_host(host.settings) as other:
        other.write(lambda uow: play.move_seat(uow, game_id, 0, "throw"))
    with pytest.raises(Problem, match="at version 5"):
        host.write(lambda uow: play.move_seat(uow, game_id, 0, "throw", expected=3))


def test_logs_and_seals_are_numbered_without_gaps_when_several_write_at_once(host):
    def write(_):
        with open_host(host.settings) as own:
            return [finished(own, "jolly-roger") for _ in range(5)]

    with ThreadPoolExecutor(4) as pool:
        games = sum(map(len, pool.map(write, range(4))))
    with host.store.database.reading() as db:
        assert sorted(db.column(select(schema.logs.c.number))) == list(range(1, games + 1))
        assert sorted(db.column(select(schema.seals.c.leaf))) == list(range(games))
