"""Who may do what: sign-up, directors, and changes to a player's name or token."""

from sqlalchemy import bindparam, select, update

from ....domain.rules.words import quoted
from ...problems import Problem
from ...storage.schema import host, players
from ..session import PLAYER, Player, ReadSession, hash_token
from ..unit_of_work import UnitOfWork
from .accounts import Credentials, clean_name, enrol, find_player, new_token, resident

_SIGN_UP = select(host.c.sign_up)
_CHANGED = update(host).values(access=host.c.access + 1)
_PAGE = PLAYER.where(players.c.id > bindparam("after")).order_by(players.c.id).limit(bindparam("limit"))


def operator(uow: UnitOfWork) -> Player:
    """Whoever is at the host's own command line. With the store's files in hand, they direct."""
    return resident(uow, "The host", "local")


def require_director(caller: Player) -> None:
    if not caller.directs:
        raise Problem("forbidden", "Only a director can do this.")


def sign_up_is_open(session: ReadSession) -> bool:
    return bool(session.db.value(_SIGN_UP))


def set_sign_up(uow: UnitOfWork, director: Player, is_open: bool) -> None:
    require_director(director)
    uow.db.run(update(host).values(sign_up=int(is_open)))


def sign_up(uow: UnitOfWork, caller: Player | None, name: str) -> Credentials:
    if not (caller and caller.directs) and not sign_up_is_open(uow):
        raise Problem("forbidden", "Sign-up is closed. Ask a director for a token.")
    return enrol(uow, name)


def list_players(session: ReadSession, director: Player, after: str, limit: int) -> list[Player]:
    require_director(director)
    return [Player(*row) for row in session.db.rows(_PAGE, after=after, limit=limit)]


def get_player(session: ReadSession, player_id: str) -> Player:
    if player := find_player(session, player_id):
        return player
    raise Problem("not-found", f"There is no player {quoted(player_id)}.")


def rename(uow: UnitOfWork, caller: Player, player_id: str, name: str | None) -> Player:
    """No name erases it: the player's games then show its seat's name."""
    return _change(uow, _own(uow, caller, player_id), name="" if name is None else clean_name(name))


def replace_token(uow: UnitOfWork, caller: Player, player_id: str) -> Credentials:
    made = Credentials(player_id, new_token())
    _change(uow, _remote(_own(uow, caller, player_id)), token_hash=hash_token(made.token))
    return made


def appoint(uow: UnitOfWork, caller: Player, player_id: str, director: bool) -> Player:
    require_director(caller)
    return _change(uow, _remote(get_player(uow, player_id)), role="director" if director else "player")


def _own(uow: UnitOfWork, caller: Player, player_id: str) -> Player:
    if caller.id != player_id:
        require_director(caller)
    return get_player(uow, player_id)


def _remote(player: Player) -> Player:
    if player.role in ("local", "bot"):
        raise Problem("conflict", "This player is played by the host itself, and has no token.")
    return player


def _change(uow: UnitOfWork, player: Player, **values: str) -> Player:
    """Every node sees `access` change, and forgets what it knew of tokens."""
    uow.db.run(update(players).where(players.c.id == player.id).values(values))
    uow.db.run(_CHANGED)
    uow.host.callers.clear()
    return get_player(uow, player.id)
