"""`decklog player`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer
from msgspec import to_builtins

from ...domain.rules.words import quoted
from ...services.problems import Problem
from .. import store
from ..parameters import Json
from ..terminal import output
from ..terminal.confirmation import warn

if TYPE_CHECKING:
    from ...services.application.host import Host
    from ...services.application.model import Player
    from ...services.application.unit_of_work import UnitOfWork

_PAGE = 200

T = TypeVar("T")
PlayerArg = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's id, or a name that only one player has.")]
NameArg = Annotated[str, typer.Argument(metavar="NAME", help="The name that others see.")]

app = typer.Typer(help="Manage players, directors and sign-up.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def add(
    name: NameArg,
    director: Annotated[bool, typer.Option("--director", help="Make the player a director.")] = False,
    as_json: Json = False,
) -> None:
    """Add a player, and print their token.

    This works while sign-up is closed too. The token is shown only once. You are warned if another player has the name,
    or a regular has one that is close to it.
    """
    from ...services.application.players import access

    with store.open_host() as host:
        made = host.write(
            lambda uow: access.sign_up(uow, access.operator(uow), name, "director" if director else "player")
        )
        added = host.read(lambda session: session.player(made.id))
        _show(added, as_json, made.token)
        _warn_of_similar(host, added)


@app.command("list")
def list_players(as_json: Json = False) -> None:
    """List the players."""
    with store.open_host() as host:
        if as_json:
            for player in _everyone(host):
                output.emit(player)
        else:
            players = sorted(_everyone(host), key=lambda player: player.name.casefold())
            output.columns([("ID", "ROLE", "NAME"), *map(_cells, players)])


@app.command()
def rename(player: PlayerArg, name: NameArg, as_json: Json = False) -> None:
    """Change a player's name, in past games too.

    You are warned if another player has the name, or a regular has one that is close to it.
    """
    from ...services.application.players import access

    renamed = _change(access.rename, player, name)
    _show(renamed, as_json)
    with store.open_host() as host:
        _warn_of_similar(host, renamed)


@app.command()
def erase(player: PlayerArg, as_json: Json = False) -> None:
    """Erase a player's name. Their games are kept, and still pass an audit.

    Their token still works.
    """
    from ...services.application.players import access

    _show(_change(access.rename, player, None), as_json)


@app.command()
def merge(
    keep: Annotated[str, typer.Argument(metavar="KEEP", help="The player whose id and name are kept.")],
    other: Annotated[str, typer.Argument(metavar="OTHER", help="The same person under another id.")],
    as_json: Json = False,
) -> None:
    """Make two players one: join their histories, ratings and seasons. This cannot be undone."""
    from ...services.application import merging

    def join(uow: "UnitOfWork", operator: "Player", keep_id: str) -> "Player":
        return merging.merge(uow, operator, keep_id, _find(uow, other).id)

    _show(_change(join, keep), as_json)
    if not as_json:
        output.say("They are one player now. At the next tournament, only the token of this id will sign them in.")


@app.command()
def token(player: PlayerArg, as_json: Json = False) -> None:
    """Give a player a new token. The old one stops working."""
    from ...services.application import directing

    def replace(uow: "UnitOfWork", operator: "Player", player_id: str) -> "tuple[Player, str]":
        return uow.player(player_id), directing.replace_token(uow, operator, player_id).token

    changed, new = _change(replace, player)
    _show(changed, as_json, new)


@app.command()
def appoint(player: PlayerArg, as_json: Json = False) -> None:
    """Make a player a director."""
    from ...services.application.players import access

    _show(_change(access.appoint, player, True), as_json)


@app.command()
def demote(player: PlayerArg, as_json: Json = False) -> None:
    """Make a director a player again."""
    from ...services.application.players import access

    _show(_change(access.appoint, player, False), as_json)


@app.command("sign-up")
def sign_up(
    state: Annotated[
        Literal["open", "closed"] | None, typer.Argument(metavar="[open|closed]", help="Whether anybody may sign up.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Open or close sign-up, or show which it is."""
    from ...services.application.players import access

    with store.open_host() as host:
        if state:
            host.write(lambda uow: access.set_sign_up(uow, access.operator(uow), state == "open"))
        is_open = host.read(access.sign_up_is_open)
    if as_json:
        output.emit({"open": is_open})
    else:
        output.say("Sign-up is open." if is_open else "Sign-up is closed: only a director can add a player.")


def _change(change: Callable[..., T], player: str, *arguments: object) -> T:
    from ...services.application.players import access

    with store.open_host() as host:
        return host.write(lambda uow: change(uow, access.operator(uow), _find(uow, player).id, *arguments))


def _find(uow: "UnitOfWork", wanted: str) -> "Player":
    from ...services.application.players.accounts import identify

    if (found := identify(uow, wanted)) is None:
        raise Problem("not-found", f"There is no player {quoted(wanted)}.")
    return found


def _warn_of_similar(host: "Host[Any]", player: "Player") -> None:
    from ...services.application.players.candidates import similar_to

    for other in host.read(lambda session: similar_to(session, player)):
        advice = f"If they are one person, run `decklog player merge {other.id} {player.id}`."
        warn([f"There is also the player {other}. {advice}"])


def _everyone(host: "Host[Any]") -> "Iterator[Player]":
    from ...services.application.players import access

    operator, after = host.write(access.operator), ""
    while page := host.read(partial(access.list_players, director=operator, after=after, limit=_PAGE)):
        yield from page
        after = page[-1].id


def _cells(player: "Player") -> tuple[str, str, str]:
    merged = f" (merged into {player.merged_into})" if player.merged_into else ""
    return player.id, player.role, (player.name or "(erased)") + merged


def _show(player: "Player", as_json: bool, token: str | None = None) -> None:
    if as_json:
        output.emit(to_builtins(player) | ({"token": token} if token else {}))
        return
    output.line("  ".join(_cells(player)))
    if token:
        output.say('To sign in on the page of `decklog serve`, choose "I have a link or a token".')
        output.line(f"Token, shown only this once: {token}")
