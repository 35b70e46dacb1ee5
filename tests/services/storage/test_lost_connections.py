"""The writer keeps a connection to PostgreSQL, which can be lost at any moment."""

import psycopg
import pytest
from sqlalchemy import text

from decklog.services.application.games import play
from decklog.services.application.players import accounts
from decklog.services.bootstrap import open_host
from decklog.services.problems import Problem
from decklog.services.settings import Settings
from support.games import seat_everyone, started, table_of, write_together
from support.server import until


@pytest.fixture
def host(tmp_path, postgres):
    with postgres.database() as url, open_host(Settings(tmp_path / "home", url)) as opened:
        yield opened


def cut_off_the_writer(host, postgres):
    pid = host.write(lambda uow: uow.store.db.value(text("SELECT pg_backend_pid()")))
    postgres.sql(f"SELECT pg_terminate_backend({pid})")
    until(lambda: not postgres.sql(f"SELECT 1 FROM pg_stat_activity WHERE pid = {pid}"))


def test_a_writer_that_was_cut_off_while_it_idled_connects_again_and_nobody_notices(host, postgres):
    game_id = started(host)
    cut_off_the_writer(host, postgres)
    assert host.write(lambda uow: play.move_seat(uow, game_id, 0, "throw")).table.version == 5


def test_after_a_failover_to_a_replica_that_lagged_no_step_is_chained_to_a_lost_one(host, postgres):
    game_id = started(host)
    host.write(lambda uow: play.move_seat(uow, game_id, 0, "throw"))
    cut_off_the_writer(host, postgres)
    with psycopg.connect(host.settings.database_url) as replica:
        replica.execute("SET session_replication_role = replica; DELETE FROM steps WHERE n > 3")
    assert host.write(lambda uow: play.move_seat(uow, game_id, 0, "resign")).receipt.n == 4


@pytest.mark.parametrize("landed", [True, False])
@pytest.mark.parametrize("error", [psycopg.OperationalError, psycopg.DatabaseError])
def test_a_commit_whose_outcome_is_unknown_says_so_and_is_not_run_again(host, monkeypatch, error, landed):
    game_id = host.write(lambda uow: play.create(uow, "shanghaien", {})).id
    north, _ = seat_everyone(host, game_id)
    execute, commits = psycopg.RawCursor.execute, []

    def unanswered(cursor, sql, *parameters, **options):
        if sql != "COMMIT":
            return execute(cursor, sql, *parameters, **options)
        commits.append(execute(cursor, "COMMIT" if landed else "ROLLBACK"))
        cursor.connection.close()
        raise error("the server closed the connection unexpectedly")

    def move(uow):
        return play.move(uow, north, game_id, "throw", 3, "key")

    with monkeypatch.context() as patched:
        patched.setattr(psycopg.RawCursor, "execute", unanswered)
        for result in write_together(host, [move, lambda uow: accounts.enrol(uow, "Ann")]):
            assert isinstance(result, Problem)
            assert (result.code, "may or may not" in result.detail) == ("unavailable", True)
    assert len(commits) == 1
    assert host.write(move).receipt.n == 4
    assert table_of(host, game_id).version == 5
