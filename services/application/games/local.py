"""Seats that the host plays itself: for people at its own terminal, and for bots."""

from collections.abc import Mapping, Sequence
from secrets import token_hex

from ....domain.bots.bot import BOTS
from ....domain.rules.options import Options
from ....domain.rules.words import counted, quoted
from ....domain.table.table import Table
from ....domain.table.terms import Seeded
from ...files.bots import find_bot, is_own_bot
from ...problems import Problem
from ..model import Player
from ..players.accounts import host_player
from ..session import ReadSession
from ..unit_of_work import UnitOfWork
from . import play, steps
from .names import lineups
from .views import step_sight

DEFAULT_BOT = "heuristic"


def start(uow: UnitOfWork, kind: str, options: Options, seed: str | None, names: Sequence[str]) -> Table:
    return _fill(uow, play.create(uow, kind, options, seed=seed), names)


def resume(uow: UnitOfWork, game_id: str, names: Sequence[str]) -> Table:
    """Seats the named players at a stored game, if it has room, and checks that it can be played from here."""
    table = steps.writer_for(uow, game_id).table
    if table.outcome:
        raise Problem("conflict", "The game is over. Fork it to play on from an earlier step.")
    own_bots = [each.name for each in own_seats(uow, table).values() if each.role == "bot" and is_own_bot(each.name)]
    # Code is loaded only by a name that the user has typed, never by one from the store.
    if unnamed := [name for name in own_bots if name not in names]:
        raise Problem("forbidden", f"The bot {quoted(unnamed[0])} has a seat. To run its code, name it in --players.")
    table = _fill(uow, table, [name for name in names if name not in own_bots])
    if not own_seats(uow, table):
        raise Problem("forbidden", "Every seat at this table belongs to a player elsewhere.")
    return table


def sit(uow: UnitOfWork, game_id: str, players: Mapping[int, Player]) -> Table:
    """Seats these players. Each brings fresh entropy, unless a seed fixes the game."""
    seeded = isinstance(uow.game(game_id).table.setup.source, Seeded)
    for seat, player in players.items():
        play.join(uow, player, game_id, seat, None if seeded else token_hex(16))
    return uow.game(game_id).table


def own_seats(session: ReadSession, table: Table) -> dict[int, Player]:
    """Returns the seats that may be played from here. Any other belongs to whoever holds its token."""
    seated = {seat: session.find_player(player) for seat, player in enumerate(table.players) if player}
    return {seat: player for seat, player in seated.items() if player and player.role in ("local", "bot")}


def told_steps(session: ReadSession, table: Table, after: int, seat: int | None) -> list[tuple[int, str]]:
    """Returns the steps from `after` to the table's version, in words, as this seat may know them."""
    who = lineups(session, table)
    sights = (step_sight(table, line, seat, who) for line in session.lines(table.id, after, table.version))
    return [(sight.n, sight.told) for sight in sights]


def _fill(uow: UnitOfWork, table: Table, names: Sequence[str]) -> Table:
    """Gives the free seats to these names in order, and the rest to bots. With no names, one person gets a seat."""
    game, free = table.game, [seat for seat, player in enumerate(table.players) if player is None]
    if len(names) > len(free):
        raise Problem("malformed", f"The table has {counted(len(free), 'free seat')}, not {len(names)}.")
    chosen = dict(zip(free, names, strict=False))
    if free and not names:
        seat = next((seat for seat in game.awaited(table.state) if seat in free), free[0])
        chosen = {seat: game.seat_names[seat]}
    return sit(uow, table.id, {seat: _player(uow, chosen.get(seat, DEFAULT_BOT)) for seat in free})


def _player(uow: UnitOfWork, name: str) -> Player:
    """Returns the bot of this name, or else a person."""
    if is_own_bot(name):
        return host_player(uow, name, "bot")
    if name.lower() in BOTS or name.lower().startswith("search="):
        find_bot(name.lower())
        return host_player(uow, name.lower(), "bot")
    return host_player(uow, name, "local")
