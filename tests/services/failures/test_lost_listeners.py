"""Listeners hang up, or stop reading."""

import signal
import socket
import struct
import sys
from contextlib import ExitStack

import psutil
import psycopg
import pytest

from decklog.services.storage.backends import POOL_SIZE
from support.hall import ENDLESS, Listener
from support.nodes import dial, errors, logged, metric, read_until
from support.server import RemoteGame, ok, until

# Resident memory is too coarse to show a small leak, so on a signal the server also counts its live allocations.
CENSUS = """
import gc, os, signal, sys

def census(*_):
    gc.collect()
    os.write(2, b'{"level": "info", "event": "census", "blocks": %d}\\n' % sys.getallocatedblocks())

signal.signal(signal.SIGUSR1, census)
"""
CONNECTIONS = """
SELECT coalesce(wait_event_type, '') FROM pg_stat_activity
WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""
BUSY_THREADS = 5
"""The one thread that a caller may hold, and a node's heartbeat, clocks, bots and check for unsequenced seals."""


def allocations(server):
    def counts():
        return [line["blocks"] for line in logged(server) if line["event"] == "census"]

    taken = len(counts())
    server.process.send_signal(signal.SIGUSR1)
    return until(lambda: counts()[taken:])[0]


def open_and_drop(server, game, count):
    """Of each hundred, half hang up before the first byte. Every other one resets its connection."""
    for _ in range(count // 100):
        with ExitStack() as stack:
            for number in range(100):
                stream = stack.enter_context(dial(server, f"{game.path}/stream"))
                if number % 2:
                    stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                if number < 50:
                    stream.close()
                else:
                    read_until(stream, b"id: 0\n")
            assert metric(server, "decklog_streams") >= 50
        until(lambda: metric(server, "decklog_streams") == 0)


def waits(database):
    with psycopg.connect(database, autocommit=True) as observer:
        return [wait for (wait,) in observer.execute(CONNECTIONS)]


def hang_up_in_mid_query(server, game, database):
    with psycopg.connect(database) as blocker, ExitStack() as stack:
        blocker.execute("LOCK steps, games, host, logs")
        for _ in range(50):
            stack.enter_context(dial(server, f"{game.path}/stream"))
        until(lambda: waits(database).count("Lock") == BUSY_THREADS)


def test_a_thousand_dropped_streams_leave_nothing_behind(nodes, postgres):
    database = nodes.enter_context(postgres.database())
    server = nodes.start(database=database, prelude=CENSUS, tuned={"server.live.feed.MOST_STREAMS": 200})
    process, game = psutil.Process(server.process.pid), RemoteGame(server.http, "shanghaien")

    def churn(count):
        hang_up_in_mid_query(server, game, database)
        open_and_drop(server, game, count)
        until(lambda: set(found := waits(database)) == {"Client"} and len(found) <= POOL_SIZE)

    def files_outside_the_pool():
        return process.num_fds() - len(waits(database))

    churn(300)
    files = max(files_outside_the_pool() for _ in range(3))  # A connection of the observer may still be listed.
    memory, blocks = process.memory_info().rss, allocations(server)
    churn(1000)
    until(lambda: files_outside_the_pool() <= files)
    assert allocations(server) - blocks < 500
    assert process.memory_info().rss - memory < 4 * 2**20
    assert errors(server) == []


def test_a_move_succeeds_with_more_streams_open_than_the_pool_has_connections(nodes, database_url):
    server = nodes.start(database=database_url)
    game = RemoteGame(server.http, "shanghaien")
    with ExitStack() as stack:
        streams = [stack.enter_context(dial(server, f"{game.path}/stream")) for _ in range(100)]
        until(lambda: metric(server, "decklog_streams") == 100)
        ok(game.move(0, "throw"))
        for stream in streams:
            read_until(stream, b"id: 5\n")


def stall(server):
    """A game with a stream that is never read."""
    game = RemoteGame(server.http, "tichu", options=ENDLESS)
    stalled = dial(server, f"{game.path}/stream")
    until(lambda: metric(server, "decklog_streams") == 1)
    return game, stalled


def test_a_listener_that_never_reads_is_dropped_and_delays_nobody(nodes):
    server = nodes.start(tuned={"server.api.streams.SEND_TIMEOUT_SECONDS": 1})
    game, stalled = stall(server)
    with stalled, Listener(server, game) as listener:
        until(lambda: game.play(50) and metric(server, "decklog_streams") == 1, 60)
        listener.hears_all()
        assert listener.connections == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has TCP_USER_TIMEOUT")
def test_the_socket_of_a_listener_that_never_reads_is_closed(nodes):
    server = nodes.start(tuned={"server.process._UNACKNOWLEDGED_MS": 1000})
    game, stalled = stall(server)
    with stalled:
        peer, process = stalled.getsockname(), psutil.Process(server.process.pid)
        assert peer in [each.raddr for each in process.net_connections()]
        game.play(50)
        until(lambda: metric(server, "decklog_streams") == 0)
        until(lambda: peer not in [each.raddr for each in process.net_connections()])
