"""Reading the store: games as they stand now, and who is asking."""

import re
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, structs
from sqlalchemy import Column, bindparam, select

from ...domain.log.canonical import digest
from ...domain.log.chain import AuditFailure
from ...domain.rules.words import quoted
from ...domain.table.evolve import fold
from ...domain.table.terms import Board
from ..problems import Problem
from ..storage import event_store
from ..storage.connection import Connection
from ..storage.schema import logs, players, shut
from .streams import StoredGame

if TYPE_CHECKING:
    from ...domain.tournaments.state import Tournament
    from .host import Host

Role = Literal["player", "director", "local", "bot"]
ID = re.compile("[0-9a-f]{1,32}")

_LOG = select(logs.c.secret, logs.c.source).where(logs.c.id == bindparam("id"), logs.c.kind == "game")
_SHUT = select(shut.c.game).where(shut.c.game == bindparam("id")).limit(1)
PLAYER = select(players.c.id, players.c.name, players.c.role)
_BY_TOKEN = PLAYER.where(players.c.token_hash == bindparam("hash"))


class Player(Struct, frozen=True):
    """A `local` player sits at the host's own terminal. Like a bot, it has no token."""

    id: str
    name: str
    role: Role

    @property
    def directs(self) -> bool:
        return self.role in ("director", "local")


class ReadSession:
    def __init__(self, host: "Host", connection: Connection) -> None:
        self.host = host
        self._connection = connection
        self.tournaments: dict[str, Tournament] = {}
        """Those that have steps in this session which are not committed yet."""

    @property
    def db(self) -> Connection:
        return self._connection

    def find(self, game_id: str) -> StoredGame | None:
        known = self.host.games.get(game_id)
        stored = self._load(game_id, known[0] if known else None)
        if stored and (known is None or stored is not known[0]):
            self.host.games.put(game_id, (stored, None))
        return stored

    def game(self, game_id: str) -> StoredGame:
        if stored := self.find(game_id):
            return stored
        raise Problem("not-found", f"There is no game {quoted(game_id)}.")

    def holder(self, token: str) -> Player | None:
        row = self._connection.row(_BY_TOKEN, hash=hash_token(token))
        return Player(*row) if row else None

    def caller(self, token: str) -> Player:
        if player := self.holder(token):
            return player
        raise Problem("unauthorized", "This token is not known here, or has been replaced.")

    def ids_starting(self, column: Column[str], prefix: str) -> list[str]:
        """At most two, which is enough to tell none from one from several."""
        start = prefix.lower()
        if not ID.fullmatch(start):
            return []
        return self.db.column(select(column).where(column.between(start.ljust(32, "0"), start.ljust(32, "f"))).limit(2))

    def is_hidden(self, game_id: str) -> bool:
        return self._connection.row(_SHUT, id=game_id) is not None

    def _load(self, game_id: str, known: StoredGame | None) -> StoredGame | None:
        stored = self._caught_up(game_id, known)
        if stored and (stored.imported or isinstance(stored.table.setup.source, Board)):
            return structs.replace(stored, shut=self.is_hidden(game_id))
        return stored

    def _caught_up(self, game_id: str, known: StoredGame | None) -> StoredGame | None:
        db = self._connection
        if known:
            news = event_store.lines(db, game_id, known.table.version) if known.live else ()
            return structs.replace(known, table=fold(news, known.table)) if news else known
        if not ID.fullmatch(game_id) or not (row := db.row(_LOG, id=game_id)):
            return None
        try:
            return StoredGame(fold(event_store.lines(db, game_id)), row[0], imported=row[1] is not None)
        except AuditFailure as failure:
            raise Problem("unusable-store", f"Game {game_id} cannot be opened. {failure.problem}") from None


def hash_token(token: str) -> str:
    """A token has 256 random bits, so a slow hash would add nothing."""
    return digest(token.encode(errors="replace"))
