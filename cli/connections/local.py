"""A connection to a game in the local store. This process also plays the game's bots."""

import shlex
from collections.abc import Sequence
from random import Random

from ...domain.table.table import Table
from ...services.answers import GameSight
from ...services.application.games import local, play, views
from ...services.application.games.bot_seats import play_bots
from ...services.application.games.names import current_names
from ...services.application.host import Host
from ...services.files.bots import find_bot, is_own_bot
from ..terminal import output


class LocalConnection:
    live = False

    def __init__(self, host: Host, table: Table, seed: str | None, typed: Sequence[str] = ()) -> None:
        """Only the own bots among the `typed` names are loaded."""
        own = host.read(lambda session: local.own_seats(session, table))
        self.game = table.game
        self.names: Sequence[str] = host.read(lambda session: current_names(session, table))
        self.own_seats: Sequence[int] = [seat for seat, player in own.items() if player.role == "local"]
        self._host = host
        self._table = table
        bots = {seat: player.name for seat, player in own.items() if player.role == "bot"}
        self._bots = {seat: find_bot(name, own=name in typed) for seat, name in bots.items()}
        self._own_bots = list(dict.fromkeys(filter(is_own_bot, bots.values())))
        self._rng = Random(None if seed is None else seed.encode(errors="replace"))

    def catch_up(self) -> None:
        self._table = play_bots(self._host, self._table.id, self._bots, self._rng)

    def wait_for_step(self, seconds: float | None) -> bool:
        return False

    def sight(self, viewer: int | None) -> GameSight:
        return views.sight(self._table, viewer)

    def steps_after(self, after: int, viewer: int | None) -> list[tuple[int, str]]:
        return self._host.read(lambda session: local.told_steps(session, self._table, after, viewer))

    def move(self, seat: int, notation: str) -> None:
        table = self._table
        self._table = self._host.write(lambda uow: play.move_seat(uow, table.id, seat, notation, table.version)).table

    def print_resume_hint(self) -> None:
        advice = "See it again with: decklog replay" if self._table.outcome else "Go on with: decklog play"
        named = (
            f" --players {shlex.quote(','.join(self._own_bots))}" if self._own_bots and not self._table.outcome else ""
        )
        output.say(f"{advice} {output.short(self._table.id)}{named}")
