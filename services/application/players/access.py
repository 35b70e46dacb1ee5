"""Who may do what: sign-up, directors, and changes to a player's name or token."""

from collections.abc import Collection

from msgspec.structs import replace

from ....domain.rules.words import quoted
from ...answers import Credentials
from ...problems import Problem
from ..model import Player, Role
from ..ports import Repositories
from ..session import ReadSession, hash_token
from ..unit_of_work import UnitOfWork
from .accounts import clean_name, enrol, host_player, new_token
from .candidates import Candidate, similar_to
from .misleading_names import check_name

PLAYERS_LOCK = "players"


def operator(uow: UnitOfWork) -> Player:
    """Returns whoever is at the host's own command line. They have the store's files, so they are a director."""
    return host_player(uow, "The host", "local")


def require_director(caller: Player) -> None:
    if not caller.directs:
        raise Problem("forbidden", "Only a director can do this.")


def check_one_id(uow: UnitOfWork, player: Player, present: Collection[str | None]) -> None:
    """Refuses a player who is among `present` under another id of the same person."""
    ids = uow.guarded(lambda store: store.players.ids_of(player.id), player.id)
    if twin := next((each for each in ids if each != player.id and each in present), None):
        raise Problem("conflict", f"{quoted(player.name)} takes part already, under the id {twin}.")


def sign_up_is_open(session: ReadSession) -> bool:
    return session.store.players.sign_up_is_open()


def set_sign_up(uow: UnitOfWork, director: Player, is_open: bool) -> None:
    require_director(director)
    uow.defer(lambda store: store.players.set_sign_up(is_open), PLAYERS_LOCK)


def sign_up(
    uow: UnitOfWork,
    caller: Player | None,
    name: str,
    role: Role = "player",
    *,
    token: str | None = None,
    careful: bool = False,
) -> Credentials:
    """Creates a player. A caller who chooses the `token` can ask again, and gets the same player."""
    if token and (holder := _holder_of(uow, token)):
        return Credentials(holder, token)
    if not (caller and caller.directs) and (role not in ("player", "own-bot") or not sign_up_is_open(uow)):
        raise Problem("forbidden", "Sign-up is closed. Ask a director for a token.")
    if careful:
        check_name(uow, name)
    return enrol(uow, name, role, token)


def list_players(session: ReadSession, director: Player, after: str, limit: int) -> list[Player]:
    require_director(director)
    return session.store.players.page(after, limit)


def similar_players(session: ReadSession, director: Player, player_id: str) -> list[Candidate]:
    require_director(director)
    return similar_to(session, session.player(player_id))


def rename(uow: UnitOfWork, caller: Player, player_id: str, name: str | None, *, careful: bool = False) -> Player:
    """Changes a person's name, or with None erases it. The player's games then show the name of its seat."""
    before = _oneself_or_by_director(uow, caller, player_id)
    if careful and name is not None and before.role != "bot":
        check_name(uow, name, player_id)
    player = replace(before, name="" if name is None else clean_name(name))
    if player.role == "bot" and player.name.partition(" ")[0] != (strategy := before.name.partition(" ")[0]):
        raise Problem("conflict", f"The first word of a bot's name says how it plays. It must stay {quoted(strategy)}.")
    uow.changes.erases_name |= name is None
    uow.defer(lambda store: store.players.update(*store.players.ids_of(player.id), name=player.name), PLAYERS_LOCK)
    return uow.remember_player(player)


def replace_token(uow: UnitOfWork, caller: Player, player_id: str, token: str | None = None) -> Credentials:
    """Gives a player a new token. A caller who chooses the `token` has it even if the answer is lost."""
    player = _with_token(_oneself_or_by_director(uow, caller, player_id))
    if token and _holder_of(uow, token) not in (None, player_id):
        raise Problem("conflict", "This token cannot be used. Choose one at random.")
    made = Credentials(player_id, token or new_token())
    _update(uow, player, token_hash=hash_token(made.token))
    return made


def appoint(uow: UnitOfWork, caller: Player, player_id: str, director: bool) -> Player:
    require_director(caller)
    if (player := _with_token(uow.player(player_id))).is_bot:
        raise Problem("conflict", "A bot cannot be a director.")
    player = replace(player, role="director" if director else "player")
    if player.merged_into:
        raise Problem("conflict", f"This player was merged into {player.merged_into}. Give that id.")
    return _update(uow, player, role=player.role)


def _holder_of(uow: UnitOfWork, token: str) -> str | None:
    def query(store: Repositories) -> str | None:
        found = store.players.by_token(hash_token(token))
        return found[0].id if found else None

    return uow.guarded(query, PLAYERS_LOCK)


def _oneself_or_by_director(uow: UnitOfWork, caller: Player, player_id: str) -> Player:
    if caller.id != player_id:
        require_director(caller)
    return uow.player(player_id)


def _with_token(player: Player) -> Player:
    if not player.has_token:
        raise Problem("conflict", "This player is played by the host itself, and has no token.")
    return player


def _update(uow: UnitOfWork, player: Player, **values: str) -> Player:
    uow.defer(lambda store: store.players.update(player.id, **values), PLAYERS_LOCK)
    return uow.remember_player(player)
