"""Playing the bots' seats of a server's games. They think in another process, so play never waits for them."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Container, Mapping
from functools import partial
from random import Random
from typing import Any

from ....domain.bots.bot import next_move
from ....domain.rules.game import AnyGame
from ....domain.table.table import Table
from ...application.games import bot_seats
from ...application.host import Command, CommitResult, Query
from ...application.streams import StoredGame
from ...files.bots import find_bot
from ...problems import Problem
from .pool import Pool

PAUSE_SECONDS = 0.25
"""Between a bot's moves at a table with people, who need a moment to see a play."""

LAST_CHANCE_SECONDS = 3.0
"""Before a bot takes a trick that a person might bomb."""

_log = logging.getLogger("decklog")


class BotPlayer:
    """Plays the bots' turns. It looks at each version of a game once. Of several nodes, the first to write wins."""

    def __init__(
        self, read: Callable[[Query[Any]], Awaitable[Any]], write: Callable[[Command[Any]], Awaitable[Any]], pool: Pool
    ) -> None:
        self._read, self._write, self._pool = read, write, pool
        self._seen: dict[str, int] = {}
        self._moved: dict[str, int] = {}
        self._busy: dict[str, asyncio.Task[None]] = {}

    def note(self, committed: CommitResult) -> None:
        """Notes new steps at tables with bots. One that is not awaited may still want to bomb, or to call."""
        for game in (append.after for append in committed.appends):
            if isinstance(game, StoredGame) and game.server_bots:
                self._moved[game.table.id] = game.table.version

    async def play_turns(self) -> None:
        try:
            await asyncio.sleep(PAUSE_SECONDS)
            live = await self._read(bot_seats.games_awaiting_bots)
        except asyncio.CancelledError:
            for task in self._busy.values():
                task.cancel()
            raise
        live = self._moved | live
        self._moved = {game: version for game, version in self._moved.items() if game in self._busy}
        self._seen = {game: version for game, version in self._seen.items() if game in live}
        for game, version in live.items():
            if game not in self._busy and self._seen.get(game) != version:
                self._seen[game] = version
                self._busy[game] = asyncio.create_task(self._play_at(game))

    async def _play_at(self, game_id: str) -> None:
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
        found = await self._read(partial(bot_seats.bot_table, game_id=game_id))
        table, names = found.table, {seat: bot.name for seat, bot in found.bots.items()}
        if not table.started and any(table.players[seat] is None for seat in names):
            await self._write(partial(bot_seats.take_reserved_seats, game_id=game_id, bots=found.bots))
        if await self._goes_on_within(table, last_chance_seconds(table, names)):
            return True
        thought = partial(_think, table.game, table.state, names)
        urgent = not names.keys().isdisjoint(table.on_the_clock)
        if not table.running or not (move := await self._pool.run(found.owner, thought, urgent=urgent)):
            return False
        await self._write(partial(bot_seats.make_moves, game_id=game_id, version=table.version, moves=[move]))
        return len(names) == table.game.seats

    async def _goes_on_within(self, table: Table, seconds: float) -> bool:
        """Waits that long, unless the game gets another step."""
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            await asyncio.sleep(PAUSE_SECONDS)
            if (await self._read(partial(bot_seats.bot_table, game_id=table.id))).table.version != table.version:
                return True
        return False


def last_chance_seconds(table: Table, bots: Container[int]) -> float:
    """Returns how long the awaited bot leaves people to act out of turn. Only what is public decides it.

    On a clock it uses at most half of what its move will give back, so that waiting never runs the clock down.
    """
    waiting = [seat for seat in table.awaited if seat in bots]
    if not waiting or all(seat in bots for seat in table.game.last_chance(table.state)):
        return 0
    if not (clock := table.setup.terms.clock) or not table.clocks:
        return LAST_CHANCE_SECONDS
    given_back = clock.time if clock.per_move else clock.increment
    return min(LAST_CHANCE_SECONDS, min(given_back, *(table.clocks[seat] for seat in waiting)) / 2 / 1000)


def _think(game: AnyGame, state: Any, names: Mapping[int, str]) -> tuple[int, str] | None:
    bots = {seat: find_bot(name) for seat, name in names.items()}
    chosen = next_move(game, state, bots, Random())
    return chosen and (chosen[0], str(chosen[1]))
