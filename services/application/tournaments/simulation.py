"""A whole tournament between bots."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random
from secrets import token_hex
from typing import Any

from ....domain.rules.options import Options
from ....domain.table.terms import Committed
from ....domain.tournaments.plan import System
from ....domain.tournaments.state import Tournament
from ...files.bots import find_bot
from ..games import play
from ..games.bot_seats import play_bots
from ..host import Host
from ..players.access import operator
from ..unit_of_work import UnitOfWork
from . import entries, next_round, rounds
from .next_round import PairingOrder
from .seeding import seeds_for

_UNTIMED = {"clock": None, "grace": None}


class SimulatedTournament:
    """Plays a tournament between bots. A seed fixes the standings. There is no clock, unless `choices` set one."""

    def __init__(
        self,
        host: Host,
        kind: str,
        system: System,
        entrants: int,
        options: Options,
        choices: Mapping[str, Any],
        seed: str | None,
        bots: Sequence[str] = ("random",),
    ) -> None:
        self._host, self._director = host, host.write(operator)

        def create(uow: UnitOfWork) -> str:
            made = entries.create(
                uow, self._director, f"Simulated {system}", kind, system, options, {**_UNTIMED, **choices}, seed
            )
            self._enter(uow, made, [bots[number % len(bots)] for number in range(entrants)])
            # What cannot be paired is refused here, and leaves nothing behind.
            next_round.pairing_input(uow, self._director, made.id, seeds_for(uow, made.id, None))
            return made.id

        self.id = host.write(create)

    @property
    def current(self) -> Tournament:
        return self._host.read(lambda session: session.tournament(self.id))

    def play(self) -> Iterator[int]:
        """Yields each round's number once it is played, and closes the tournament after the last."""
        while not (current := self.current).rounds or len(current.rounds) < current.length:
            paired, _ = next_round.pair_round(self._host, self._director, self.id, PairingOrder(anyway=True))
            number = paired.draft.round
            while (current := self.current).running:
                self._play_out(current, next(iter(current.running)))
            yield number
        self._host.write(lambda uow: rounds.close(uow, self._director, self.id))

    def _enter(self, uow: UnitOfWork, made: Tournament, kinds: Sequence[str]) -> None:
        entries.enter_bots(uow, self._director, made.id, kinds)
        for bot in [uow.player(each) for team in uow.tournament(made.id).entrants for each in team.players]:
            entries.check_in(uow, bot, made.id, bot.id, token_hex(16) if made.seed is None else None)

    def _play_out(self, current: Tournament, game_id: str) -> None:
        set_game = current.games[game_id]
        rng = Random(None if current.seed is None else f"{current.seed}/{set_game.fixture}")
        names = self._host.write(partial(_sit, game_id=game_id, players=set_game.players))
        bots = dict(enumerate(map(find_bot, names)))
        play_bots(self._host, game_id, bots, rng)


def _sit(uow: UnitOfWork, game_id: str, players: tuple[str, ...]) -> list[str]:
    table, bots = uow.game(game_id).table, [uow.player(player) for player in players]
    for seat, bot in enumerate(bots):
        if table.players[seat] is None:
            play.join(uow, bot, game_id, seat, token_hex(16) if isinstance(table.setup.source, Committed) else None)
    return [bot.name for bot in bots]
