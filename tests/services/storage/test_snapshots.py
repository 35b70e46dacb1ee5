"""A long log is loaded from a snapshot, which is only ever a cache. Work is counted in steps read."""

import os
import pickle
from random import Random

import pytest
from sqlalchemy import select

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.domain.games.registry import game_ids
from decklog.domain.table.history import History
from decklog.services.application import checksums, snapshots
from decklog.services.application.audit.stored_logs import audit_log
from decklog.services.application.games import forks, play
from decklog.services.application.model import LogMetadata
from decklog.services.application.streams import StoredGame
from decklog.services.storage import schema
from decklog.services.storage.event_store import SqlEventStore
from support.damage import spoil
from support.games import finished, log_of, play_on, seat_everyone, table_of
from support.tournaments import Event


@pytest.fixture
def steps_read(monkeypatch):
    """The number of steps that each query has read."""
    counts, lines, tail = [], SqlEventStore.lines, SqlEventStore.tail

    def counted(found, steps):
        counts.append(len(steps))
        return found

    monkeypatch.setattr(SqlEventStore, "lines", lambda *given: counted(found := lines(*given), found))
    monkeypatch.setattr(SqlEventStore, "tail", lambda *given: counted(found := tail(*given), found[0]))
    return counts


def long_game(host, commits=30):
    game = host.write(lambda uow: play.create(uow, "tichu", {"target": 1_000_000})).id
    seated = seat_everyone(host, game)
    for seed in range(commits):
        play_on(host, game, 100, seed)
    return game, seated


def keyed_move(host, game, seated):
    table = table_of(host, game)
    entry = take_turn(dict.fromkeys(table.awaited, random_bot), table, Random(0))
    return lambda uow: play.move(uow, seated[entry.by], game, entry.move, key=str(table.version))


def test_the_first_move_after_a_restart_and_an_old_retry_read_a_bounded_number_of_steps(host, steps_read):
    game, seated = long_game(host)
    old = keyed_move(host, game, seated)
    first = host.write(old)
    for seed in range(15):
        play_on(host, game, 100, seed)
    new = keyed_move(host, game, seated)
    host.clear_caches()
    steps_read.clear()
    assert host.write(new).table.version > 4500
    assert sum(steps_read) < snapshots.INTERVAL
    steps_read.clear()
    assert host.write(old) == first
    assert sum(steps_read) < 1024
    with host.store.database.reading() as db:
        assert len(db.rows(select(schema.snapshots.c.n))) <= 2 * 5


def test_a_retry_in_a_fork_of_a_long_game_does_not_fold_its_parents_steps(host, steps_read):
    game, _ = long_game(host, 10)
    at = table_of(host, game).version
    host.write(lambda uow: play.move_seat(uow, game, 0, "resign"))
    parent = log_of(host, game)
    fork = host.write(lambda uow: forks.fork(uow, parent, at, keep_draws=True)).id
    command = keyed_move(host, fork, seat_everyone(host, fork))
    first = host.write(command)
    for seed in range(4):
        play_on(host, fork, 100, seed)
    steps_read.clear()
    assert host.write(command) == first
    assert sum(steps_read) < 20


def test_a_tournament_is_loaded_from_a_snapshot_too(host, steps_read):
    event = Event(host, "swiss", 140, real=True)
    whole = event.t
    host.clear_caches()
    steps_read.clear()
    assert (event.t, sum(steps_read)) == (whole, 0)


@pytest.mark.parametrize("spoiled", ["bytes", "step", "code"])
def test_a_damaged_or_stale_snapshot_is_passed_over(host, monkeypatch, steps_read, spoiled):
    game, _ = long_game(host, 2)
    whole = table_of(host, game)
    match spoiled:
        case "bytes":
            spoil(host, "UPDATE snapshots SET data = substr(data, 1, 500)")
        case "step":
            spoil(host, "UPDATE snapshots SET n = n - 1")
        case "code":
            monkeypatch.setattr(checksums, "_code_digest", lambda: b"after an upgrade")
    host.clear_caches()
    steps_read.clear()
    assert (table_of(host, game), sum(steps_read)) == (whole, whole.version + 1)


def test_an_audit_never_uses_a_snapshot(host, monkeypatch):
    game = finished(host, "tichu", options={"hands": 3})
    decoded, decode = [], snapshots.decode
    monkeypatch.setattr(snapshots, "decode", lambda *given: decoded.append(given) or decode(*given))
    assert host.read(lambda session: audit_log(session, game, None), consistent=True).ok
    assert decoded == []
    table_of(host, game)
    assert len(decoded) == 1


@pytest.mark.parametrize("database_url", [None])
@pytest.mark.parametrize("kind", game_ids())
def test_every_state_of_every_game_comes_back_from_its_snapshot(host, kind):
    history = History(log_of(host, finished(host, kind, seed="1")).lines)
    for table, line in zip(history.tables, history.lines, strict=True):
        assert snapshots.decode(snapshots.encode(StoredGame(table, LogMetadata("game", None), 7)), line) == (table, 7)


def test_a_snapshot_from_somebody_elses_backup_cannot_run_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    body = pickle.dumps((Trap(), None))
    assert snapshots.decode(checksums.with_checksum(snapshots.digest(b"step"), body), b"step") is None
    assert not (tmp_path / "sprung").exists()
