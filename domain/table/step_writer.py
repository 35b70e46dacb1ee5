"""Turns a table's entries into steps of its log."""

from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from ..log.canonical import canonical, digest
from ..log.formats import Upgraded, format_for
from ..log.step import ID_LENGTH, Link, Signed, by_host, link
from ..rules.game import AnyGame
from ..rules.options import Options
from ..rules.transcript import Entry, Transcript
from . import referee
from .events import Created
from .evolve import evolve
from .table import Table
from .terms import Scripted, Source, Terms

SaltSource = Callable[[], str | None]


class StepWriter:
    """Appends steps to a table, and collects them in `links`. The caller supplies the time, salts and secret."""

    def __init__(self, table: Table, secret: str | None, now: int | None, salt: SaltSource) -> None:
        self.table = table
        self.secret = secret
        self.now = now and max(now, table.time or 0)
        self.links: list[Link] = []
        self._salt = salt

    @classmethod
    def opening(cls, event: Created, secret: str | None, now: int | None, salt: SaltSource) -> Self:
        """Starts a new log with this event."""
        first = link(None, by_host(event), now, salt())
        writer = cls(evolve(None, first.step, first.hash), secret, now, salt)
        writer.links.append(first)
        return writer

    def enter(self, entry: Entry, signed: Signed | None = None) -> Link:
        """Writes the entry, and then whatever has become due."""
        entered = self._write(entry, signed)
        self.catch_up()
        return entered

    def catch_up(self) -> None:
        """Writes every draw that is due, and the last step if the game is decided."""
        while due := self._due():
            self._write(due)

    def run_clocks(self) -> None:
        while late := referee.time_out(self.table, self.now or 0):
            self.enter(late)

    def _due(self) -> Entry | None:
        table = self.table
        if table.outcome:
            return None if table.closed else referee.closing(table, self.secret)
        game = table.setup.game
        draw = game.due(table.state) if table.started else None
        picks = table.picks(draw, self.secret) if draw else None
        return None if picks is None else Entry(None, None, game.draw(table.state, picks))

    def _write(self, entry: Entry, signed: Signed | None = None) -> Link:
        if (needed := format_for(entry.events)) > self.table.format:
            # It has the time of the step before it, so that it takes nothing from any clock.
            self._link(by_host(Upgraded(needed)), self.table.time)
        return self._link(entry, self.now, signed)

    def _link(self, entry: Entry, time: int | None, signed: Signed | None = None) -> Link:
        written = link(self.table, entry, time, self._salt(), signed)
        self.table = evolve(self.table, written.step, written.hash)
        self.links.append(written)
        return written


def created(game_id: str, game: AnyGame, options: Options, source: Source, terms: Terms) -> Created:
    event = Created(1, game_id, game.id, game.version, dict(options), terms, source)
    return replace(event, format=max(event.format_needed(), game.format_needed(options)))


def scripted_id(game: AnyGame, options: Options, entries: list[Entry]) -> str:
    """Returns an imported game's id. It is a hash of what was played, so every host computes the same id."""
    played = [game.picked(entry.events) if entry.by is None else (entry.by, entry.move) for entry in entries]
    return digest(canonical([game.id, game.version, options, played]))[:ID_LENGTH]


def transcribe(transcript: Transcript) -> StepWriter:
    """Writes the log of an imported game.

    It has no times, salts or players, so its bytes are the same on every host.
    """
    game, options, entries = transcript.game, transcript.options, transcript.entries
    first = created(scripted_id(game, options, entries), game, options, Scripted(), Terms())
    first = replace(first, format=max(first.format, format_for(event for entry in entries for event in entry.events)))
    writer = StepWriter.opening(first, None, None, lambda: None)
    for entry in entries:
        writer.enter(entry)
    return writer
