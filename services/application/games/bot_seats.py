"""Bots in stored games. They think outside any command, and their moves are then made like anybody's."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from msgspec import Struct

from ....domain.bots.bot import Bot, take_turn
from ....domain.table.step_writer import StepWriter
from ....domain.table.table import Table
from ...files.bots import find_bot, is_own_bot
from ...problems import Problem
from ...settings import Limits
from ..host import Host
from ..model import Player
from ..players.accounts import host_player
from ..session import ReadSession
from ..unit_of_work import UnitOfWork
from . import limits, play, steps

_SECONDS_IN_A_COMMIT = 0.02


class BotTable(Struct, frozen=True):
    """A table, and the bots that sit at it or have a seat reserved. Their thinking is charged to `owner`."""

    table: Table
    bots: dict[int, Player]
    owner: str


def seat_bot(uow: UnitOfWork, caller: Player, game_id: str, name: str, seat: int | None, most: Limits) -> int:
    """Gives a free seat to a bot. It brings no entropy: what the host adds to its own secret would prove nothing."""
    find_bot(name)
    if uow.game(game_id).table.seat_of(caller.id) is None and not caller.directs:
        raise Problem("forbidden", "Take a seat before you ask a bot to the table.")
    limits.check_bot_seats(uow, game_id, most)
    return play.join(uow, host_player(uow, name, "bot"), game_id, seat).seat


def games_awaiting_bots(session: ReadSession) -> dict[str, int]:
    """Returns the version of each game that waits for a bot that a server plays."""
    return session.store.lobby.awaiting_bots()


def bot_table(session: ReadSession, game_id: str) -> BotTable:
    game = session.game(game_id)
    bots = {seat: session.player(game.holders[seat] or "") for seat in game.server_bots}
    if any(is_own_bot(bot.name) for bot in bots.values()):
        bots = {}  # The terminal that seated it plays this table.
    return BotTable(game.table, bots, game.metadata.creator or game.table.setup.terms.tournament or "")


def take_reserved_seats(uow: UnitOfWork, game_id: str, bots: Mapping[int, Player]) -> None:
    for seat, bot in bots.items():
        table = steps.writer_for(uow, game_id).table
        if table.players[seat] is None and not table.outcome:
            play.join(uow, bot, game_id, seat)


def make_moves(uow: UnitOfWork, game_id: str, version: int, moves: Sequence[tuple[int, str]]) -> Table:
    """Makes moves that were chosen at `version`. They are dropped if the game has gone past it, or has ended.

    An `Outage` step does not drop them. With no server running, each long thought causes one.
    """
    found, table = uow.game(game_id).table, steps.writer_for(uow, game_id).table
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
        ahead, moves = StepWriter(stored.table, stored.metadata.secret, stored.table.time, lambda: None), []
        enough, entry = time.monotonic() + _SECONDS_IN_A_COMMIT, None
        while (not moves or time.monotonic() < enough) and (entry := take_turn(bots, ahead.table, rng)):
            ahead.enter(entry)
            moves.append((entry.by, entry.move))
        if not moves:
            return stored.table
        table = host.write(partial(make_moves, game_id=game_id, version=stored.table.version, moves=moves))
        if entry is None and table.version == ahead.table.version:
            return table
