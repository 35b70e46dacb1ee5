"""What a director can do at one table. Each of these is a step in its log."""

from collections.abc import Callable

from msgspec import Struct
from sqlalchemy import bindparam, or_, select

from ...domain.table import referee
from ...domain.table.events import Aborted, Directed, Looked, Paused, Resumed, TimeGiven
from ...domain.table.logbook import Logbook
from ...domain.table.table import Table
from ...domain.tournaments import events
from ..problems import Problem, accepted
from ..store.schema import games, seats, shut
from . import access, records, refusals, sights
from .access import require_director
from .players import Credentials
from .refusals import RefusedAttempt
from .session import Player
from .sights import GameSight
from .tournaments.tables import enact
from .work import Work

_SHUT_BY = select(shut.c.tournament).where(shut.c.game == bindparam("game"))

ACTIONS: dict[str, Callable[[str], Directed]] = {"pause": Paused, "resume": Resumed, "abort": Aborted}

_SEATED_AT = select(seats.c.game).where(seats.c.player == bindparam("player"))
_WITH_SECRETS = select(games.c.id).where(
    games.c.id.in_(_SEATED_AT),
    or_(
        games.c.status == "running",
        games.c.status == "paused",
        (games.c.status == "finished") & games.c.id.in_(select(shut.c.game)),
    ),
)


class Look(Struct, frozen=True):
    """One moment of a game: with every card face up, and as each seat saw it."""

    table: GameSight
    seats: list[GameSight]
    refusals: list[RefusedAttempt]


def act(work: Work, director: Player, game_id: str, action: str) -> Table:
    if action == "abort" and director.directs and work.game(game_id).table.setup.terms.tournament:
        raise Problem("conflict", "A tournament's game is ended by a ruling: award a result, or have it replayed.")
    _note_look_if_shut(work, director, game_id)
    return _direct(work, director, game_id, ACTIONS[action](director.id))


def give_time(work: Work, director: Player, game_id: str, seat: int, milliseconds: int) -> Table:
    _note_look_if_shut(work, director, game_id)
    return _direct(work, director, game_id, TimeGiven(director.id, seat, milliseconds))


def look(work: Work, director: Player, game_id: str, at: int | None = None) -> Look:
    table = sights.table_at(work, work.game(game_id), at)
    _note_look(work, director, game_id)
    as_seen = [sights.sight(table, seat) for seat in range(table.game.seats)]
    return Look(sights.sight(table, "all"), as_seen, refusals.everyones(work, game_id))


def look_at_log(work: Work, director: Player, game_id: str) -> Logbook:
    """The log so far. It comes without the secret, so the cards that are yet to be dealt stay unknown."""
    _note_look(work, director, game_id)
    book = records.logbook(work, work.game(game_id))
    return Logbook(book.lines, book.table, book.lineups)


def replace_token(work: Work, caller: Player, player_id: str) -> Credentials:
    """Whoever is handed another's token can see that player's cards, so it counts as a look at its games."""
    if caller.id != player_id:
        require_director(caller)
        for game_id in work.db.column(_WITH_SECRETS, player=access.get_player(work, player_id).id):
            _note_look(work, caller, game_id)
    return access.replace_token(work, caller, player_id)


def _note_look(work: Work, director: Player, game_id: str) -> None:
    _note_look_if_shut(work, director, game_id)
    hosted = work.game(game_id)
    if hosted.live and not hosted.face_up and work.scribe(game_id).table.outcome is None:
        _direct(work, director, game_id, Looked(director.id))


def _note_look_if_shut(work: Work, director: Player, game_id: str) -> None:
    """On a shut board even what a spectator would see is secret, and whoever directs a table is shown that."""
    require_director(director)
    for tournament_id in work.db.column(_SHUT_BY, game=work.game(game_id).table.id):
        enact(work, tournament_id, events.Looked(director.id, game_id))


def _direct(work: Work, director: Player, game_id: str, event: Directed) -> Table:
    require_director(director)
    scribe = work.scribe(game_id)
    if director.id in (*scribe.table.players, *(scribe.table.setup.terms.reserved or ())):
        raise Problem("forbidden", "Nobody directs their own game: ask another director.")
    scribe.enter(accepted(referee.direct(scribe.table, event), "conflict"))
    return work.keep(scribe).table
