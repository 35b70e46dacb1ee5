"""Whole games between bots."""

from collections.abc import Sequence
from random import Random
from secrets import token_hex

from ....domain.bots.bot import take_turn
from ....domain.games.registry import find_game
from ....domain.rules.game import AnyGame
from ....domain.rules.options import Options, configure
from ....domain.table import referee
from ....domain.table.step_writer import StepWriter
from ...files.bots import find_bot
from ...problems import Problem, accepted
from ..host import Host
from ..players.accounts import host_player
from .play import new_game


def bot_names(game: AnyGame, bots: Sequence[str]) -> list[str]:
    """The named bots take the seats in turn, so two of them make the two sides of any game."""
    if not bots or game.seats % len(bots):
        raise Problem("malformed", f"{len(bots)} bots cannot share the {game.seats} seats of {game.title}.")
    return list(bots) * (game.seats // len(bots))


class Simulation:
    def __init__(self, host: Host, kind: str, options: Options, bots: Sequence[str], *, own: bool = False) -> None:
        game = accepted(find_game(kind))
        accepted(configure(game.options, options))
        names = bot_names(game, bots)
        self._host, self._kind, self._options = host, kind, options
        self._bots = {seat: find_bot(name, own=own) for seat, name in enumerate(names)}
        self._players = host.write(lambda uow: [host_player(uow, name, "bot").id for name in names])

    def play(self, seed: str | None) -> StepWriter:
        """Plays a whole game, without storing it. A seed fixes the draws and the bots, never ids or salts."""
        writer = new_game(self._kind, self._options, self._host.clock.now(), seed=seed)
        rng = Random(None if seed is None else seed.encode(errors="replace"))
        for seat, player in enumerate(self._players):
            writer.enter(accepted(referee.join(writer.table, seat, player, token_hex(16) if seed is None else None)))
        while entry := take_turn(self._bots, writer.table, rng):
            writer.enter(entry)
        return writer
