"""What a director can do at one table. Each of these is a step in its log."""

from collections.abc import Callable

from msgspec import Struct

from ...domain.table import referee
from ...domain.table.events import Aborted, Directed, Looked, Paused, Resumed, TimeGiven, TokenReplaced
from ...domain.table.game_log import GameLog
from ...domain.table.table import Table
from ...domain.tournaments import events
from ..answers import Credentials, GameSight
from ..problems import Problem, accepted
from .games import records, refusals, steps, views
from .games.visibility import is_face_up
from .model import Player, RefusedAttempt
from .players import access
from .players.access import require_director
from .tournaments.process_manager import submit
from .unit_of_work import UnitOfWork

ACTIONS: dict[str, Callable[[str], Directed]] = {"pause": Paused, "resume": Resumed, "abort": Aborted}


class Look(Struct, frozen=True):
    """One moment of a game: with every card face up, and as each seat saw it."""

    table: GameSight
    seats: list[GameSight]
    refusals: list[RefusedAttempt]


def act(uow: UnitOfWork, director: Player, game_id: str, action: str) -> Table:
    if action == "abort" and director.directs and uow.game(game_id).table.setup.terms.tournament:
        raise Problem("conflict", "A tournament's game is ended by a ruling: award a result, or have it replayed.")
    _note_look_if_hidden(uow, director, game_id)
    return _direct(uow, director, game_id, ACTIONS[action](director.id))


def give_time(uow: UnitOfWork, director: Player, game_id: str, seat: int, milliseconds: int) -> Table:
    _note_look_if_hidden(uow, director, game_id)
    return _direct(uow, director, game_id, TimeGiven(director.id, seat, milliseconds))


def look(uow: UnitOfWork, director: Player, game_id: str, at: int | None = None) -> Look:
    table = views.table_at(uow, uow.game(game_id), at)
    _note_look(uow, director, game_id)
    as_seen = [views.sight(table, seat) for seat in range(table.game.seats)]
    return Look(views.sight(table, "all"), as_seen, refusals.of_all_seats(uow, game_id))


def look_at_log(uow: UnitOfWork, director: Player, game_id: str) -> GameLog:
    """Returns the log so far. It comes without the secret, so the cards that are yet to be dealt stay unknown."""
    _note_look(uow, director, game_id)
    game_log = records.full_log(uow, uow.game(game_id))
    return GameLog(game_log.lines, game_log.table, game_log.lineups)


def replace_token(uow: UnitOfWork, caller: Player, player_id: str, token: str | None = None) -> Credentials:
    """Gives a player a new token.

    A director who gets it could see that player's cards, move, and write on score pads. So the player's games and
    tournaments log it.
    """
    if caller.id != player_id:
        require_director(caller)
        uow.player(player_id)
        for tournament_id in uow.guarded(lambda store: sorted(store.tournaments.unclosed([player_id])), player_id):
            submit(uow, tournament_id, events.TokenReplaced(caller.id, player_id))
        for game_id in uow.guarded(lambda store: sorted(store.lobby.games_with_secrets(player_id)), player_id):
            game = uow.game(game_id)
            counts = game.live and not game.table.setup.study
            if counts and player_id in game.holders and not steps.writer_for(uow, game_id).table.outcome:
                _direct(uow, caller, game_id, TokenReplaced(caller.id, game.holders.index(player_id)))
            _note_look(uow, caller, game_id)
    return access.replace_token(uow, caller, player_id, token)


def _note_look(uow: UnitOfWork, director: Player, game_id: str) -> None:
    _note_look_if_hidden(uow, director, game_id)
    stored = uow.game(game_id)
    if stored.live and not is_face_up(uow, stored) and steps.writer_for(uow, game_id).table.outcome is None:
        _direct(uow, director, game_id, Looked(director.id))


def _note_look_if_hidden(uow: UnitOfWork, director: Player, game_id: str) -> None:
    """On a hidden board even a spectator's view is secret, and every answer to a director holds that view."""
    require_director(director)
    for tournament_id in uow.store.tournaments.hiding(uow.game(game_id).table.id):
        submit(uow, tournament_id, events.Looked(director.id, game_id))


def _direct(uow: UnitOfWork, director: Player, game_id: str, event: Directed) -> Table:
    require_director(director)
    writer = steps.writer_for(uow, game_id)
    for alias in {director.id, *uow.store.players.ids_of(director.id)}:
        if refusal := referee.own_game(writer.table, alias):
            raise Problem("forbidden", refusal.reason)
    writer.enter(accepted(referee.direct(writer.table, event), "conflict"))
    return steps.save(uow, writer)
