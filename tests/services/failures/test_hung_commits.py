"""A commit neither returns nor fails."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from support.backends import Postgres
from support.nodes import errors, logged, opened
from support.server import RemoteGame, code, ok, until

UNAVAILABLE = (503, "unavailable")
SHORT_WAITS = {"storage.backends.COMMIT_SECONDS": 2, "server.live.health.TIMEOUT_SECONDS": 1}

# While the file exists, the group commit does not return, as with a disk that has stopped answering.
STUCK_DISK = """
import os, threading, time
from decklog.services.storage.connection import Connection
control = Connection.control
def stuck(self, sql):
    while sql == "COMMIT" and threading.current_thread().name == "writer" and os.path.exists({file!r}):
        time.sleep(0.02)
    return control(self, sql)
Connection.control = stuck
"""


@pytest.fixture(scope="module")
def primary():
    with Postgres() as running:
        yield running


@pytest.fixture
def server(nodes, primary):
    with primary.database() as url:
        yield nodes.start(database=url, tuned=SHORT_WAITS)


@contextmanager
def standby_lost(primary):
    def wait_for(standby):
        primary.sql(f"ALTER SYSTEM SET synchronous_standby_names = '{standby}'")
        primary.sql("SELECT pg_reload_conf()")

    def commits_wait():
        """The setting takes effect a moment later. A commit that waits gives up when it is cancelled."""
        with psycopg.connect(primary.url(), autocommit=True) as other, ThreadPoolExecutor(1) as thread:
            commit = thread.submit(other.execute, "CREATE TABLE trial (); DROP TABLE trial")
            until(lambda: commit.done() or waiting_commits(primary, "CREATE%"))
            waits = not commit.done()
            other.cancel_safe()
        return waits

    wait_for("lost")
    try:
        until(commits_wait)
        yield
    finally:
        wait_for("")


def waiting_commits(primary, query="COMMIT"):
    return len(primary.sql(f"SELECT 1 FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND query LIKE '{query}'"))


def warned(server):
    return "a commit hangs" in [line["event"] for line in logged(server) if line["level"] == "warning"]


def says(response, words):
    return code(response) == UNAVAILABLE and words in response.json()["detail"]


def test_with_a_lost_standby_a_move_is_told_that_its_outcome_is_unknown_and_later_counts_once(server, primary):
    game = RemoteGame(server.http, "shanghaien")
    version = game.sight()["version"]
    with opened(server) as host:
        host.run_sequencer()  # Or the server's own run of it could be the first commit to hang.
    with standby_lost(primary):
        assert says(game.move(0, "throw", "key"), "may or may not have been stored")
        assert warned(server)
        until(lambda: not server.healthy(), 10)
        # Nothing shows a step that a failover could lose, and no further commit is left waiting.
        assert says(game.move(0, "throw", "key"), "Nothing was stored")
        assert says(server.http.post("/v1/players", json={"name": "Ann"}), "Nothing was stored")
        assert (game.sight()["version"], waiting_commits(primary)) == (version, 1)
    until(server.healthy)
    assert game.sight()["version"] == version + 2
    assert ok(game.move(0, "throw", "key"))["version"] == version + 2
    assert errors(server) == []


def test_with_a_lost_standby_health_fails_before_anybody_writes(server, primary):
    with standby_lost(primary):
        until(lambda: not server.healthy(), 10)
        assert code(server.http.get("/health")) == UNAVAILABLE
    until(server.healthy)


def test_sigterm_stops_a_server_whose_commits_hang(server, primary):
    RemoteGame(server.http, "shanghaien", clock={"bank": 600})
    with standby_lost(primary):
        until(lambda: waiting_commits(primary))
        assert server.stop() == 0


def test_a_commit_that_cannot_be_interrupted_is_answered_too(nodes, tmp_path):
    stuck = tmp_path / "stuck"
    waits = {**SHORT_WAITS, "server.live.group_commit._PATIENCE_SECONDS": 2}
    server = nodes.start(prelude=STUCK_DISK.format(file=str(stuck)), tuned=waits)
    game = RemoteGame(server.http, "shanghaien")
    version = game.sight()["version"]
    stuck.touch()
    assert says(game.move(0, "throw", "key"), "may or may not have been stored")
    assert says(game.move(0, "throw", "key"), "Nothing was stored")
    assert warned(server)
    assert code(server.http.get("/health")) == UNAVAILABLE
    stuck.unlink()
    until(lambda: game.move(0, "throw", "key").is_success)
    assert game.sight()["version"] == version + 2
    until(server.healthy)
    assert errors(server) == []
