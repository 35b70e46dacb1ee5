"""A store's tables, read and spoilt behind the service's back."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

from sqlalchemy import select, text

from decklog.services.storage import schema
from support.server import RemoteGame, until


def dump(host, *names):
    """The rows of these tables, or of all, once the sequencer has nothing left to do."""
    host.run_sequencer()
    with host.store.database.reading() as db:
        return {name: set(db.rows(select(schema.metadata.tables[name]))) for name in names or schema.metadata.tables}


def spoil(host, *statements, **values):
    with host.store.database.writing() as db:
        for statement in statements:
            db.run(text(statement), **values)


def allow_damage(host, table="steps"):
    """Drops the triggers that keep a table of a test's store append-only."""
    if host.settings.database_url:
        spoil(host, f"DROP TRIGGER {table}_no_change ON {table}")
        return
    with closing(sqlite3.connect(host.settings.sqlite_file)) as db:
        db.executescript(f"DROP TRIGGER {table}_no_update; DROP TRIGGER {table}_no_delete")


@contextmanager
def in_play(server):
    """Games are played on the server meanwhile. Gives a function that waits for another move."""
    stop, moves = Event(), []

    def play():
        while not stop.is_set():
            game = RemoteGame(server.http, "shanghaien", clock={"bank": 600})
            while not stop.is_set() and game.next_move():
                moves.append(game.play(1))

    def another_move():
        made = len(moves)
        until(lambda: playing.result() if playing.done() else len(moves) > made)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            another_move()
            yield another_move
        finally:
            stop.set()
        playing.result()
