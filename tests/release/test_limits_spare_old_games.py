"""The limits on abandoned games never apply to what a release without them stored."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from decklog.domain.table.terms import Clock
from decklog.services.application.games import play
from support.cli import Decklog
from support.club import SMALL, Club, small_host

RELEASE = Path(__file__).with_name("frozen") / "1" / "home"


def add_rows(db, table):
    """Copies the columns that the release had. The positions go after those that are there."""
    columns = [name for _, name, *_ in db.execute(f"PRAGMA main.table_info({table})")]
    values = ", ".join("position + 100000" if name == "position" else name for name in columns)
    db.execute(f"INSERT INTO main.{table} ({', '.join(columns)}) SELECT {values} FROM new.{table}")


def test_old_tables_do_not_expire_or_count_and_old_games_are_not_abandoned(tmp_path):
    """The frozen store has no such games, so they are put into a copy of it before it is migrated."""
    home = shutil.copytree(RELEASE, tmp_path / "old")
    (home / "signing.key").chmod(0o600)
    with closing(sqlite3.connect(home / "decklog.sqlite3")) as db:
        [(last_heartbeat,)] = db.execute("SELECT beat FROM host")
        with small_host(tmp_path / "new") as host:
            before = Club(host, last_heartbeat)
            running = before.open(before.ann, before.bob, kind="shanghaien", clock=Clock(1000, 0, True, "default"))
            waiting = [before.open(before.ann) for _ in range(SMALL.open_tables)]
            deadline = before.table(running).deadline
        db.execute("ATTACH ? AS new", [str(tmp_path / "new" / "decklog.sqlite3")])
        for table in ("players", "logs", "steps", "games", "seats"):
            add_rows(db, table)
        db.execute("UPDATE games SET deadline = ? WHERE id = ?", [deadline, running])
        db.commit()

    with small_host(home) as host:
        club = Club(host, last_heartbeat)
        new = [club.open(by=before.ann) for _ in range(SMALL.open_tables)]
        for game in waiting:
            club.seat_bot(before.ann, game)
        club.do(play.leave, before.ann, waiting[0])
        club.serve(20)
        assert [club.cause(game) for game in new] == ["expired"] * len(new)
        assert [club.cause(game) for game in (running, *waiting)] == [None] * (1 + len(waiting))
        assert club.events(running).count("TimedOut") == 20
    assert Decklog(home)("db", "rebuild", "--json").line["mended"] == 0
