"""The store's disk runs out of room."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress

import psutil
import pytest
from sqlalchemy import text, update

from decklog.services.application.players import access, accounts
from decklog.services.storage import schema
from support.games import write_together
from support.hall import Hall
from support.server import code, ok, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, for a tmpfs or prlimit")


@contextmanager
def filled(server):
    ballast = server.home / "ballast"
    with suppress(OSError):
        ballast.write_bytes(bytes(32 * 2**20))
    yield
    ballast.unlink()


@contextmanager
def files_cannot_grow(server):
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (max(file.stat().st_size for file in server.home.iterdir()), limits[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, limits)


def mount_small_disk(nodes):
    """Says whether it could: that takes privileges."""
    nodes.home.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", nodes.home], capture_output=True).returncode:
        return False
    nodes.callback(subprocess.run, ["umount", "--lazy", nodes.home], check=True)
    return True


@pytest.mark.parametrize("by", ["disk", "limit"])
def test_a_full_disk_gives_an_error_and_play_goes_on_once_there_is_room(nodes, by):
    no_room = filled if by == "disk" and mount_small_disk(nodes) else files_cannot_grow
    server = nodes.start()
    with Hall([server], games=4) as hall:
        hall.plays_on()
        with no_room(server):
            hall.meets("store-full")
            ok(server.http.get(hall.games[0].path))
        hall.plays_on()
    assert set(hall.troubles) == {"store-full"}
    with closing(sqlite3.connect(server.home / "decklog.sqlite3")) as store:
        assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_promotion_in_a_commit_that_failed_is_not_remembered(host):
    ann = host.write(lambda uow: accounts.enrol(uow, "Ann", "player"))

    def promote(uow):
        assert access.appoint(uow, access.operator(uow), ann.id, True).directs

    def overflow(uow):
        uow.defer(lambda store: store.db.value(text("PRAGMA max_page_count = 1")))
        uow.defer(lambda store: store.db.run(update(schema.players).values(name="x" * 2**20)))

    assert [result.code for result in write_together(host, [promote, overflow])] == ["store-full"] * 2
    assert not host.write(lambda uow: uow.caller(ann.token)).directs


@pytest.mark.parametrize("by", ["disk", "limit"])
def test_health_fails_while_the_disk_is_full(nodes, by):
    no_room = filled if by == "disk" and mount_small_disk(nodes) else files_cannot_grow
    server = nodes.start()
    with no_room(server):
        until(lambda: server.http.post("/v1/players", json={"name": "Ann"}).status_code == 503)
        until(lambda: not server.healthy(), 10)
        assert code(server.http.get("/health")) == (503, "store-full")
    until(server.healthy)
