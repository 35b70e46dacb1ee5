"""Processes come and go."""

import os
import signal
from contextlib import ExitStack, nullcontext

import httpx
import pytest

from decklog.services.settings import Settings
from decklog.services.storage.backends import backend_for
from decklog.services.storage.database import Database
from support.hall import ENDLESS, Listener
from support.nodes import dial, errors, metric, read_until, workers
from support.server import RemoteGame, ok, until

WAITING = "SELECT 1 FROM pg_locks JOIN pg_database ON database = oid WHERE NOT granted AND datname = '{}'"


def test_nodes_and_workers_that_start_at_once_on_an_empty_store_share_one_key(nodes, database_url, request):
    patient = {"database": database_url, "tuned": {"storage.backends.LOCK_SECONDS": 60}}
    servers = [nodes.make(**patient), nodes.make(**patient), nodes.make("--workers", "2", **patient)]
    # PostgreSQL shows who waits, so there all are held until each has found the store empty.
    gate = database_url and Database(backend_for(Settings(nodes.home, database_url)))
    with gate.writing() if gate else nullcontext():
        for server in servers:
            server.launch()
        if gate:
            nodes.callback(gate.close)
            postgres, name = request.getfixturevalue("postgres"), database_url.rpartition("/")[2]
            until(lambda: len(postgres.sql(WAITING.format(name))) == 3, 60)
    until(lambda: all(server.healthy() for server in servers), 60)
    until(lambda: len(workers(servers[2])) == 2, 60)

    with httpx.Client(trust_env=False, headers={"Connection": "close"}) as http:
        keys = {key for server in servers * 20 for key in ok(http.get(f"{server.url}/v1/keys"))["keys"]}
    [key] = keys
    assert key in servers[0].run("key").stdout
    assert [errors(server) for server in servers] == [[], [], []]
    game = RemoteGame(servers[2].http, "jolly-roger").play()
    assert servers[0].run("audit", game.id, "--key", key).returncode == 0


@pytest.mark.parametrize("count", [1, 2])
def test_sigterm_ends_open_streams_exits_0_and_listeners_resume(nodes, count):
    server = nodes.start("--workers", str(count))
    until(lambda: len(workers(server)) == count, 60)
    game = RemoteGame(server.http, "tichu", options=ENDLESS)
    with Listener(server, game) as listener, ExitStack() as stack:
        streams = [stack.enter_context(dial(server, f"{game.path}/stream")) for _ in range(50)]
        for stream in streams:
            read_until(stream, b"id: 0\n")
        game.play(5)
        server.process.terminate()
        for stream in streams:
            read_until(stream, b"\r\n0\r\n\r\n")
        assert server.process.wait(10) == 0
        assert errors(server) == []

        server.start()
        game.play(5)
        listener.hears_all()


def test_a_killed_worker_is_replaced_and_its_streams_are_counted_no_more(nodes):
    server = nodes.start("--workers", "2")
    until(lambda: len(workers(server)) == 2, 60)
    game = RemoteGame(server.http, "jolly-roger")
    with dial(server, f"{game.path}/stream") as stream:
        read_until(stream, b"id: 0\n")
        assert metric(server, "decklog_streams") == 1
        for worker in workers(server):
            os.kill(worker, signal.SIGKILL)
        until(lambda: len(workers(server)) == 4, 60)
    until(lambda: metric(server, "decklog_streams") == 0)
    assert game.play().sight()["finished"]


def test_a_node_exits_with_an_error_when_a_new_worker_cannot_start(nodes):
    server = nodes.start("--workers", "2")
    until(lambda: len(workers(server)) == 2, 60)
    (nodes.home / "signing.key").unlink()
    os.kill(workers(server)[0], signal.SIGKILL)
    assert server.process.wait(60) == 2
    assert "A worker could not start" in server.log.read_text()
