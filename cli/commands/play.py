"""`decklog play`."""

import os
import re
from typing import Annotated

import typer

from ...domain.games.registry import game_ids
from ...domain.rules.options import Options
from ...domain.rules.words import listed
from ...services.problems import Problem
from .. import games, store
from ..parameters import GameOptions, Seed, chosen_options, comma_separated

_TABLE_LINK = re.compile(r"(?P<server>https?://[^#]+?)/?#/games/(?P<game>[0-9a-f]+)(\?invitation=(?P<invitation>\w*))?")


def play(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="KIND|GAME",
            help="A kind to start, a stored game to continue, or a table's link from the web page. "
            "At a server, omit it to join your waiting game.",
        ),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="NAME,…",
            help="Who takes the free seats: people, bots or module:function. Bots fill the rest. At a server: you.",
        ),
    ] = None,
    option: GameOptions = None,
    seed: Seed = None,
    server: Annotated[str | None, typer.Option(metavar="URL", help="Take one seat at this server.")] = None,
    token: Annotated[
        str | None,
        typer.Option(metavar="T", help="Your token, instead of DECKLOG_TOKEN. With neither, you sign up."),
    ] = None,
) -> None:
    """Play at this terminal: with people, against bots, or at a server.

    Every move is stored as it is made, so `decklog play ID` continues where you stopped.
    """
    names, options = comma_separated(players), chosen_options(option)
    game, server, invitation = _follow_link(game, server)
    if (game is None or games.is_id(game)) and (options or seed is not None):
        raise Problem("bad-request", "--option and --seed are for a new game: a stored one has its own.")
    if server is None and token is not None:
        raise Problem("bad-request", "--token is for a game at a --server.")
    if server is not None and seed is not None:
        raise Problem("bad-request", "--seed is for a game on this machine: a server shuffles for itself.")
    if server is not None:
        _play_at(server, game, names, options, token or os.environ.get("DECKLOG_TOKEN") or None, invitation)
    elif game is not None:
        _play_here(game, names, options, seed)
    else:
        raise Problem("bad-request", f"Say what to play: {listed(game_ids(), 'or')}; or a stored game's id.")


def _follow_link(game: str | None, server: str | None) -> tuple[str | None, str | None, str | None]:
    """Returns the game, the server and the invitation, if either argument is a table's link.

    A server that is given beside the link is kept, since only it can carry a certificate's fingerprint.
    """
    if link := _TABLE_LINK.fullmatch(game or server or ""):
        return link["game"], (game and server) or link["server"], link["invitation"]
    return game, server, None


def _play_here(game: str, names: list[str], options: Options, seed: str | None) -> None:
    from ...services.application.games import local
    from ...services.application.games.records import complete_id
    from ...services.files.bots import find_bot, is_own_bot
    from ..connections.local import LocalConnection
    from ..play_loop import PlayLoop

    for name in filter(is_own_bot, names):
        find_bot(name, own=True)  # One that cannot be loaded must not leave a game behind.
    with store.open_host() as host:
        if games.is_id(game):
            table = host.write(lambda uow: local.resume(uow, complete_id(uow, game), names))
        else:
            table = host.write(lambda uow: local.start(uow, game, options, seed, names))
        PlayLoop(LocalConnection(host, table, seed, names)).run()


def _play_at(
    server: str, game: str | None, names: list[str], options: Options, token: str | None, invitation: str | None
) -> None:
    from ..connections.remote import join_at_server
    from ..play_loop import PlayLoop

    if len(names) > 1:
        raise Problem("bad-request", "At a server you take one seat, so --players is one name.")
    if names and token:
        raise Problem("bad-request", "--players is the name to sign up with, and your token's player has one.")
    with join_at_server(server, game, options, token, names[0] if names else None, invitation) as connection:
        PlayLoop(connection).run()
