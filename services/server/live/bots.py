"""Playing the bots' seats of a server's games. They think in another process, so play never waits for them."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from ....domain.bots.bot import next_move
from ....domain.rules.game import AnyGame
from ...application.games import bot_seats
from ...files.bots import find_bot
from ...problems import Problem

if TYPE_CHECKING:
    from .node import Node

PAUSE_SECONDS = 0.25
"""Between a bot's moves at a table with people, who need a moment to see a play, and to bomb it."""

_log = logging.getLogger("decklog")


class BotPlayer:
    """Each version of a game is looked at once. If several nodes do, the first to write wins."""

    def __init__(self, node: "Node") -> None:
        self._node = node
        self._seen: dict[str, int] = {}
        self._busy: dict[str, asyncio.Task[None]] = {}

    async def tend(self) -> None:
        try:
            await asyncio.sleep(PAUSE_SECONDS)
            live = await self._node.read(bot_seats.live_games)
        except asyncio.CancelledError:
            for task in self._busy.values():
                task.cancel()
            raise
        self._seen = {game: version for game, version in self._seen.items() if game in live}
        for game, version in live.items():
            if game not in self._busy and self._seen.get(game) != version:
                self._seen[game] = version
                self._busy[game] = asyncio.create_task(self._attend(game))

    async def _attend(self, game_id: str) -> None:
        try:
            while await self._act(game_id):
                pass
        except Exception as error:
            if isinstance(error, Problem) and error.status == 503:
                self._seen.pop(game_id, None)
            else:
                _log.error("a bot failed", exc_info=error)
        finally:
            del self._busy[game_id]

    async def _act(self, game_id: str) -> bool:
        """Says whether to go on at once, as at a table of bots alone."""
        node = self._node
        duty = await node.read(partial(bot_seats.duty, game_id=game_id))
        table, names = duty.table, {seat: bot.name for seat, bot in duty.bots.items()}
        if not table.started and any(table.players[seat] is None for seat in names):
            await node.write(partial(bot_seats.get_ready, game_id=game_id, bots=duty.bots))
        if not table.running or not (move := await node.pool.run(_think, table.game, table.state, names)):
            return False
        await node.write(partial(bot_seats.make_moves, game_id=game_id, version=table.version, moves=[move]))
        return len(names) == table.game.seats


def _think(game: AnyGame, state: Any, names: Mapping[int, str]) -> tuple[int, str] | None:
    bots = {seat: find_bot(name) for seat, name in names.items()}
    chosen = next_move(game, state, bots, Random())
    return chosen and (chosen[0], str(chosen[1]))
