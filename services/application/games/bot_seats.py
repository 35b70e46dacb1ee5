"""Bots in stored games. They think outside the write lock, and their moves are then made like anybody's."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from msgspec import Struct
from sqlalchemy import select

from ....domain.bots.bot import Bot, take_turn
from ....domain.table.step_writer import StepWriter
from ....domain.table.table import Table
from ...files.bots import find_bot
from ...problems import Problem
from ...storage.schema import games, seats
from ..host import Host
from ..players.accounts import find_player, resident
from ..session import Player, ReadSession
from ..unit_of_work import UnitOfWork
from . import play

_SECONDS_IN_A_COMMIT = 0.02

# A game with a seed, or a player at the host's terminal, is in the hands of the command that started it.
_LIVE_WITH_BOTS = (
    select(games.c.id, games.c.version)
    .where((games.c.status == "running") | (games.c.status == "open"), games.c.origin != "seeded")
    .where(select(seats).where(seats.c.game == games.c.id, seats.c.player.startswith("bot-")).exists())
    .where(~select(seats).where(seats.c.game == games.c.id, seats.c.player.startswith("local-")).exists())
)


class Duty(Struct, frozen=True):
    """A table, and the bots that sit at it or have a seat reserved."""

    table: Table
    bots: dict[int, Player]


def seat_bot(uow: UnitOfWork, caller: Player, game_id: str, name: str, seat: int | None) -> int:
    """It brings no entropy: what the host adds to its own secret would prove nothing."""
    find_bot(name)
    if uow.game(game_id).table.seat_of(caller.id) is None and not caller.directs:
        raise Problem("forbidden", "Take a seat before you ask a bot to the table.")
    return play.join(uow, resident(uow, name, "bot"), game_id, seat).seat


def live_games(session: ReadSession) -> dict[str, int]:
    """The version of each game in which a server plays bots."""
    return dict(session.db.rows(_LIVE_WITH_BOTS))


def duty(session: ReadSession, game_id: str) -> Duty:
    table = session.game(game_id).table
    holders = (
        find_player(session, player) if player else None for player in table.setup.terms.reserved or table.players
    )
    return Duty(table, {seat: player for seat, player in enumerate(holders) if player and player.role == "bot"})


def get_ready(uow: UnitOfWork, game_id: str, bots: Mapping[int, Player]) -> None:
    for seat, bot in bots.items():
        table = uow.writer(game_id).table
        if table.players[seat] is None and not table.outcome:
            play.join(uow, bot, game_id, seat)


def make_moves(uow: UnitOfWork, game_id: str, version: int, moves: Sequence[tuple[int, str]]) -> Table:
    """Moves that were thought out at `version`. Those that the game has gone past, or ended before, are dropped.

    A long thought with no server running is an outage. That step drops nothing, or a slow bot would never move.
    """
    found, table = uow.game(game_id).table, uow.writer(game_id).table
    if found.version != version or table.state != found.state:
        return table
    for seat, notation in moves:
        if table.running:
            table = play.move_seat(uow, game_id, seat, notation).table
    return table


def play_bots(host: Host, game_id: str, bots: Mapping[int, Bot], rng: Random) -> Table:
    """Plays until the game waits for none of these bots."""
    while True:
        stored = host.read(lambda session: session.game(game_id))
        ahead, moves = StepWriter(stored.table, stored.secret, stored.table.time, lambda: None), []
        enough, entry = time.monotonic() + _SECONDS_IN_A_COMMIT, None
        while (not moves or time.monotonic() < enough) and (entry := take_turn(bots, ahead.table, rng)):
            ahead.enter(entry)
            moves.append((entry.by, entry.move))
        if not moves:
            return stored.table
        table = host.write(partial(make_moves, game_id=game_id, version=stored.table.version, moves=moves))
        if entry is None and table.version == ahead.table.version:
            return table
