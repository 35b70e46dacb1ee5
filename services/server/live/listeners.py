"""What each kind of stream has to tell. All of it is read from the store, so a lost wake-up loses nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec import json
from msgspec.structs import replace

from ....domain.log.statements import Receipt
from ...application.games import views
from ...application.games.names import lineups
from ...application.session import Player, ReadSession
from ...application.tournaments import views as tournament_sights
from ...application.tournaments.repository import tournament
from ...storage import event_store
from ...storage.projections import lobby

T = TypeVar("T")

_STEPS_AT_ONCE = 200


class Round:
    """One pass over the listeners that have news. What several of them need is made once."""

    def __init__(self, session: ReadSession) -> None:
        self.session = session
        self._made: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]


class Listener(ABC):
    """`topic` is the id of a log or a player. `behind` says that a poll left more to tell."""

    topic: str
    behind = False
    finished = False

    @abstractmethod
    def poll(self, turn: Round) -> bytes:
        """The server-sent events since the last poll. It runs in a reader's thread."""


class GameListener(Listener):
    """Each step after `after`, redacted for the caller, with a receipt."""

    def __init__(self, caller: Player | None, game_id: str, after: int) -> None:
        self.topic = game_id
        self._caller = caller
        self._after = after

    def poll(self, turn: Round) -> bytes:
        session, game_id, after = turn.session, self.topic, self._after
        stored = turn.once(game_id, lambda: session.game(game_id))
        table, viewer = stored.table, views.viewer_of(stored, self._caller)
        upto = min(table.version, after + _STEPS_AT_ONCE)
        lines = turn.once((game_id, after), lambda: event_store.lines(session.db, game_id, after, upto))
        who = turn.once((game_id, "names"), lambda: lineups(session, table))

        def event(line: bytes) -> bytes:
            step = views.step_sight(table, line, viewer, who)
            text = Receipt(game_id, step.n, step.hash).text
            receipt = turn.once(text, lambda: session.host.signer.sign(text))
            return _numbered(step.n, replace(step, receipt=receipt))

        events = turn.once((game_id, after, viewer), lambda: b"".join(map(event, lines)))
        self._after = max(after, upto)
        self.behind = upto < table.version
        self.finished = not stored.live and not self.behind
        return events


class TournamentListener(Listener):
    """Each step after `after`, with a receipt. All listeners are told the same."""

    def __init__(self, tournament_id: str, after: int) -> None:
        self.topic = tournament_id
        self._after = after

    def poll(self, turn: Round) -> bytes:
        session, tournament_id, after = turn.session, self.topic, self._after
        current = turn.once(tournament_id, lambda: tournament(session, tournament_id))
        upto = min(current.version, after + _STEPS_AT_ONCE)

        def events() -> bytes:
            steps = tournament_sights.steps(session, tournament_id, after, upto - after)
            return b"".join(_numbered(step.n, step) for step in steps)

        self._after = max(after, upto)
        self.behind = upto < current.version
        self.finished = current.closed and not self.behind
        return turn.once((tournament_id, after), events) if upto > after else b""


class TurnListener(Listener):
    """Each game that waits for the player: all of them at first, and then each as it comes to wait anew."""

    def __init__(self, player: Player) -> None:
        self.topic = player.id
        self._told: set[lobby.Turn] = set()

    def poll(self, turn: Round) -> bytes:
        waiting = turn.once((self.topic, "turns"), lambda: lobby.turns(turn.session.db, self.topic))
        news, self._told = [each for each in waiting if each not in self._told], set(waiting)
        return b"".join(b"data: %b\n\n" % json.encode(each) for each in news)


def _numbered(n: int, step: object) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (n, json.encode(step))
