"""What each kind of event stream sends: a game's steps, a tournament's steps, or a player's turns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import json

from ....domain.log.canonical import digest
from ....domain.log.notes import Signer
from ....domain.log.statements import Receipt
from ....domain.log.step import Step
from ....domain.rules.transcript import Lineup
from ....domain.table.evolve import decoder_for
from ....domain.table.game_log import names_at
from ....domain.table.table import Table
from ....domain.table.views import Viewer, knows_more
from ....domain.tournaments.state import Tournament
from ...application.games.names import lineups
from ...application.games.views import redacted_step
from ...application.games.visibility import viewer_of
from ...application.model import Player, Turn
from ...application.session import ReadSession
from ...application.streams import Append, StoredGame, StoredTournament
from ...application.tournaments import rulings
from ...application.tournaments import views as tournament_views

T = TypeVar("T")

_FIRST_STEPS = 16
_STEPS_AT_ONCE = 100


class Delivery:
    """One pass over the listeners that have news. What several of them need is read, redacted and encoded once."""

    def __init__(self, signer: Signer, players: Sequence[str] = ()) -> None:
        self.signer = signer
        self.players = players
        """Those whose turns are listened to in this pass."""
        self._made: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[..., T], *arguments: Any) -> T:
        if key not in self._made:
            self._made[key] = make(*arguments)
        return self._made[key]


class Listener(ABC):
    """One client's place in one `topic`, which is the id of a log or of a player."""

    topic: str
    version: int | None = None
    """The log's version when this listener last saw it."""
    behind = 0
    """The steps that it has yet to be sent."""
    finished = False

    @property
    def batch_size(self) -> int:
        """It gets only a few steps until it is known to be behind. The feed then lets it wait for the others."""
        return _STEPS_AT_ONCE if self.behind else _FIRST_STEPS

    @abstractmethod
    def poll(self, session: ReadSession, delivery: Delivery) -> bytes:
        """Reads the events since the last ones from the store. It runs in a reader's thread."""

    def push(self, append: Append[Any], delivery: Delivery) -> bytes | None:
        """Makes the events from a commit of this process, or returns None if it must poll for them."""
        return None


class GameListener(Listener):
    """Sends each step after `after`, redacted for the caller, with a receipt."""

    def __init__(self, caller: Player | None, game_id: str, after: int) -> None:
        self.topic = game_id
        self._caller = caller
        self._after = after
        self._seated: tuple[str | None, ...] | None = None
        self._lineups: Sequence[Lineup] = ()
        self._viewer: Viewer = None

    def poll(self, session: ReadSession, delivery: Delivery) -> bytes:
        game = delivery.once(self.topic, session.game, self.topic)
        self._seated, self._viewer = game.table.players, viewer_of(session, game, self._caller)
        self._lineups = delivery.once((self.topic, "names"), lineups, session, game.table)
        after, upto = self._after, min(game.table.version, self._after + self.batch_size)
        lines = delivery.once((self.topic, "lines", after, upto), session.lines, self.topic, after, upto)
        return self._events(game, lines, delivery)

    def push(self, append: Append[Any], delivery: Delivery) -> bytes | None:
        if append.first != self._after + 1 or append.after.state.players != self._seated:
            return None
        return self._events(append.after, append.lines, delivery)

    def _events(self, game: StoredGame, lines: Sequence[bytes], delivery: Delivery) -> bytes:
        events = [self._event(game.table, n, line, delivery) for n, line in enumerate(lines, self._after + 1)]
        self._after += len(lines)
        self.version = game.table.version
        self.behind = max(0, game.table.version - self._after)
        self.finished = not game.live and not self.behind
        return b"".join(events)

    def _event(self, table: Table, n: int, line: bytes, delivery: Delivery) -> bytes:
        step, step_hash, names, receipt = delivery.once((self.topic, n), self._for_all_views, table, line, delivery)
        viewer = self._viewer if knows_more(step, self._viewer) else None
        return delivery.once((self.topic, n, viewer), _encoded, step, step_hash, viewer, names, receipt)

    def _for_all_views(self, table: Table, line: bytes, delivery: Delivery) -> tuple[Step[Any], str, list[str], str]:
        step, step_hash = decoder_for(table.game).decode(line), digest(line)
        receipt = delivery.signer.sign(Receipt(self.topic, step.n, step_hash).text)
        return step, step_hash, names_at(table.game, self._lineups, step.n), receipt


class TournamentListener(Listener):
    """Sends each step after `after`, with a receipt. All listeners are told the same."""

    def __init__(self, tournament: Tournament, after: int) -> None:
        self.topic, self._tournament_id = tournament.id, tournament.origin
        self._after = after

    def poll(self, session: ReadSession, delivery: Delivery) -> bytes:
        current, after = delivery.once(self.topic, session.get, StoredTournament, self.topic).state, self._after
        upto = min(current.version, after + self.batch_size)

        def events() -> bytes:
            steps = tournament_views.steps(session, self._tournament_id, after, upto - after)
            return b"".join(_numbered(step.n, step) for step in steps)

        self._after, self.version = max(after, upto), current.version
        self.behind = current.version - upto
        self.finished = current.closed and not self.behind
        return delivery.once((self.topic, after, upto), events) if upto > after else b""


class TurnListener(Listener):
    """Sends each game that waits for the player: all of them at first, and then each as it comes to wait anew."""

    def __init__(self, player: Player) -> None:
        self.topic = player.id
        self._told: set[Turn] = set()

    def poll(self, session: ReadSession, delivery: Delivery) -> bytes:
        waiting = delivery.once("turns", session.store.lobby.turns, delivery.players)[self.topic]
        news, self._told = [each for each in waiting if each not in self._told], set(waiting)
        return b"".join(b"data: %b\n\n" % json.encode(each) for each in news)


class TurnAndRulingListener(TurnListener):
    """Also sends the rulings that concern the player in tournaments that are not closed, as events named `ruling`.

    A ruling is sent again when it reads differently, as when its replay gets a game.
    """

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._versions: dict[str, int] = {}
        self._sent: set[rulings.RulingSight] = set()

    def poll(self, session: ReadSession, delivery: Delivery) -> bytes:
        unclosed = delivery.once("unclosed", session.store.tournaments.unclosed, delivery.players)
        news: list[rulings.RulingSight] = []
        # Those that it knows stay in view, so that it misses nothing just before a close or a substitution.
        for log in dict.fromkeys([*self._versions, *unclosed]):
            current = delivery.once((log, "amended"), session.tournament, log)
            if self.topic not in current.people:
                continue
            if current.decisions and current.version != self._versions.get(log):
                own = delivery.once((log, "rulings"), rulings.by_player, session, current).get(self.topic, ())
                news += [each for each in own if each not in self._sent]
            self._versions[log] = current.version
            if current.closed:
                del self._versions[log]
        self._sent.update(news)
        events = (b"event: ruling\ndata: %b\n\n" % json.encode(each) for each in news)
        return super().poll(session, delivery) + b"".join(events)


def topics_of(append: Append[Any]) -> Iterator[str]:
    """Yields the topics for which these steps are news: their log, and the players of a game."""
    state = append.after.state
    yield state.id
    if isinstance(state, Table):
        yield from filter(None, state.setup.terms.reserved or state.players)


def _encoded(step: Step[Any], step_hash: str, viewer: Viewer, names: Sequence[str], receipt: str) -> bytes:
    return _numbered(step.n, redacted_step(step, step_hash, viewer, names, receipt))


def _numbered(n: int, step: object) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (n, json.encode(step))
