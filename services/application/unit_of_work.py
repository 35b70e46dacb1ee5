"""One commit in the making: the commands in it see each other's steps, and are stored together."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from secrets import token_hex
from typing import TYPE_CHECKING

from msgspec import Struct, json, structs
from sqlalchemy import bindparam, insert, select

from ...domain.log.statements import Seal
from ...domain.log.step import SALT_LENGTH
from ...domain.rules.transcript import Lineup
from ...domain.table import referee
from ...domain.table.events import Outage
from ...domain.table.step_writer import StepWriter
from ..problems import Problem, accepted
from ..storage import event_store, ledger, revisions, schema
from ..storage.connection import Connection
from ..storage.projections import lobby
from .session import Player, ReadSession
from .streams import StoredGame

if TYPE_CHECKING:
    from .host import Host

LONGEST_SILENCE = 1000
"""Milliseconds without a pulse after which the service counts as having been down."""

_SALTS_AT_ONCE = 32
_HEAD = select(
    revisions.STAMP.scalar_subquery(),
    event_store.LAST_POSITION.scalar_subquery(),
    schema.host.c.access,
    schema.host.c.beat,
)
_ADD_LOG = insert(schema.logs).inline()
_ADD_RETRY = insert(schema.retries).inline()
_RETRY = select(schema.retries).where(*(column == bindparam(column.name) for column in schema.retries.primary_key))


class IdempotencyRecord(Struct, frozen=True):
    """A move that was accepted under a key: its step is `n`, and the game then stood at `version`."""

    game: str
    player: str
    key: str
    move: str
    n: int
    version: int


def salt() -> str:
    return token_hex(SALT_LENGTH // 2)


def _salts() -> Iterator[str]:
    """Many to one call of the system, since each call hands the interpreter to another thread."""
    while True:
        many = token_hex(_SALTS_AT_ONCE * SALT_LENGTH // 2)
        yield from (many[start : start + SALT_LENGTH] for start in range(0, len(many), SALT_LENGTH))


class UnitOfWork(ReadSession):
    """Steps wait here until the commit, or until a command turns to `db`."""

    def __init__(self, host: "Host", connection: Connection, *, shared: bool) -> None:
        super().__init__(host, connection)
        self._shared = shared
        self._salt = _salts().__next__ if shared else salt
        revision, self.position, access, self.beat = connection.rows(_HEAD)[0]
        if revision != schema.REVISION:  # A newer decklog has migrated the store while this one ran.
            raise revisions.newer([revision])
        self._spell = host.catch_up(self.position, access)
        # A clock that started behind the beat would be charged the difference, with no silence to excuse it.
        host.clock.not_before(self.beat)
        self.now = host.clock.now()
        self.games: dict[str, StoredGame] = {}
        self.table_news: dict[str, str] = {}
        """The games that have begun or ended, each with the tournament that has yet to hear of it."""
        self._steps: list[tuple[str, int, bytes]] = []
        self._unprojected: dict[str, StoredGame | None] = {}
        self._retries: dict[tuple[str, str, str], IdempotencyRecord] = {}
        self._changes = 0
        self._standing = 0

    @property
    def db(self) -> Connection:
        self.flush()
        return self._connection

    def find(self, game_id: str) -> StoredGame | None:
        if stored := self.games.get(game_id):
            return stored
        known, spell = self.host.games.get(game_id) or (None, None)
        stored = known if spell == self._spell else self._load(game_id, known)
        if stored:
            self.games[game_id] = stored
        return stored

    def caller(self, token: str) -> Player:
        if (player := self.host.callers.get(token)) is None:
            player = super().caller(token)
            self.host.callers.put(token, player)
        return player

    def writer(self, game_id: str) -> StepWriter:
        """For a game's next steps, which are stored once they are given to `keep`. Its clocks are run up to now."""
        stored = self.game(game_id)
        if stored.imported:
            raise Problem("conflict", "This game was imported, and is closed. Fork it to play on.")
        writer = StepWriter(stored.table, stored.secret, self.now, self._salt)
        if stored.table.timed:
            silence = self.now - max(self.beat, stored.table.time or 0)
            if silence > LONGEST_SILENCE:
                writer.enter(accepted(referee.excuse(stored.table, Outage(silence), self.now)))
            writer.run_clocks()
            with self.regardless():
                self.keep(writer)
        return writer

    def keep(self, writer: StepWriter) -> StoredGame:
        before = self.game(writer.table.id)
        links, writer.links = writer.links, []
        if not links:
            return before
        after = StoredGame(writer.table, before.secret, before.imported, before.shut)
        if after.table.timed:
            # A log's time never goes back, so its clock would stand still until ours had caught up.
            self.host.clock.not_before(after.table.time or 0)
        self._add(before, after, [link.line for link in links], sealed=after.table.closed)
        return after

    def open(
        self,
        stored: StoredGame,
        lines: Sequence[bytes],
        lineups: Sequence[Lineup] = (),
        source: str | None = None,
        closing: bytes | None = None,
    ) -> None:
        """Stores a new game. An import names its `source`, and a record brings its own `closing` line."""
        self.register(stored.table.id, "game", stored.secret, lineups, source, closing)
        stored = structs.replace(stored, shut=self.is_hidden(stored.table.id))
        self._add(None, stored, lines, sealed=not stored.live and closing is None)

    def register(
        self,
        log: str,
        kind: str,
        secret: str | None,
        lineups: Sequence[Lineup] = (),
        source: str | None = None,
        closing: bytes | None = None,
    ) -> None:
        beside = {"secret": secret, "lineups": json.encode(lineups), "source": source, "closing": closing}
        self._connection.run(_ADD_LOG, id=log, kind=kind, **beside)

    def append(self, log: str, last: int, lines: Sequence[bytes]) -> None:
        """Steps of any log, up to number `last`."""
        self._steps += [(log, n, line) for n, line in enumerate(lines, last + 1 - len(lines))]
        self._changes += 1

    def seal(self, seal: Seal) -> None:
        ledger.append(self._connection, seal.id, self.host.signer.sign(seal.text))

    def recheck(self, game_id: str) -> None:
        """A board has been opened or shut, which the game's own log does not tell."""
        if stored := self.find(game_id):
            self.games[game_id] = structs.replace(stored, shut=self.is_hidden(game_id))

    def retry(self, game: str, player: str, key: str, *, unlikely: bool) -> IdempotencyRecord | None:
        """A shared commit saves the query for an `unlikely` one, and must then `remember` the key.

        If the key was used after all, the store refuses it, and in the end its command runs alone.
        """
        if pending := self._retries.get((game, player, key)):
            return pending
        if unlikely and self._shared:
            return None
        row = self._connection.row(_RETRY, game=game, player=player, key=key)
        return IdempotencyRecord(*row) if row else None

    def remember(self, retry: IdempotencyRecord) -> None:
        self._retries[retry.game, retry.player, retry.key] = retry

    @contextmanager
    def regardless(self) -> Iterator[None]:
        """What is done in here stands, even if the command then ends in a problem."""
        clean = not self.half_done
        yield
        if clean:
            self.stand()

    def stand(self) -> None:
        self._standing = self._changes + self._connection.writes

    @property
    def half_done(self) -> bool:
        return self._standing != self._changes + self._connection.writes

    def flush(self) -> None:
        if not self._steps:
            return
        with self.regardless():
            db = self._connection
            event_store.append(db, self.position, self._steps)
            lobby.project(db, [(before, self.games[game_id]) for game_id, before in self._unprojected.items()])
            db.run_many(_ADD_RETRY, [structs.asdict(retry) for retry in self._retries.values()])
        self.position += len(self._steps)
        self._steps, self._unprojected, self._retries = [], {}, {}

    def committed(self) -> None:
        for game_id, stored in self.games.items():
            # Imports come by the thousand, and would push the live games out.
            if not stored.imported or self.host.games.get(game_id):
                self.host.games.put(game_id, (stored, self._spell))
        for tournament_id, tournament in self.tournaments.items():
            self.host.tournaments.put(tournament_id, tournament)

    def _add(self, before: StoredGame | None, after: StoredGame, lines: Sequence[bytes], *, sealed: bool) -> None:
        table = after.table
        self.append(table.id, table.version, lines)
        self._unprojected.setdefault(table.id, before)
        self.games[table.id] = after
        if sealed:
            self.seal(Seal(table.id, table.version + 1, table.head))
        tournament = table.setup.terms.tournament
        if tournament and before and (table.closed or table.started != before.table.started):
            self.table_news[table.id] = tournament
