"""A whole tournament between bots."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random
from secrets import token_hex
from typing import Any

from ....domain.rules.options import Options
from ....domain.table.terms import Committed
from ....domain.tournaments.plan import System
from ....domain.tournaments.proposals import Draft, propose
from ....domain.tournaments.state import Tournament
from ...offline.bots import find_bot
from .. import play
from ..access import get_player, operator
from ..bot_seats import play_bots
from ..host import Host
from ..session import Session
from ..work import Work
from . import entries, rounds
from .seeding import seeds_for
from .streams import tournament

_UNTIMED = {"clock": None, "grace": None}


class SimulatedTournament:
    """A seed fixes the draws and the bots, and so the standings. Bots play with no clock, unless `choices` set one."""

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

        def found(work: Work) -> str:
            made = entries.found(
                work, self._director, f"Simulated {system}", kind, system, options, {**_UNTIMED, **choices}, seed
            )
            self._enter(work, made, [bots[number % len(bots)] for number in range(entrants)])
            self._draft(work, made.id)  # What cannot be paired is refused here, and leaves nothing behind.
            return made.id

        self.id = host.write(found)

    @property
    def current(self) -> Tournament:
        return self._host.read(lambda session: tournament(session, self.id))

    def play(self) -> Iterator[int]:
        """Yields each round's number once it is played, and closes the tournament after the last."""
        while not (current := self.current).rounds or len(current.rounds) < current.length:
            proposal = propose(self._host.read(partial(self._draft, tournament_id=self.id)))
            self._host.write(
                partial(rounds.publish, director=self._director, tournament_id=self.id, proposal=proposal, anyway=True)
            )
            while (current := self.current).running:
                self._play_out(current, next(iter(current.running)))
            yield proposal.draft.round
        self._host.write(lambda work: rounds.close(work, self._director, self.id))

    def _enter(self, work: Work, made: Tournament, kinds: Sequence[str]) -> None:
        entries.enter_bots(work, self._director, made.id, kinds)
        for bot in [get_player(work, each) for team in tournament(work, made.id).entrants for each in team.players]:
            entries.check_in(work, bot, made.id, bot.id, token_hex(16) if made.seed is None else None)

    def _draft(self, session: Session, tournament_id: str) -> Draft:
        return rounds.draft(session, self._director, tournament_id, seeds_for(session, tournament_id, None))

    def _play_out(self, current: Tournament, game_id: str) -> None:
        seating = current.games[game_id]
        rng = Random(None if current.seed is None else f"{current.seed}/{seating.fixture}")
        names = self._host.write(partial(_sit, game_id=game_id, players=seating.players))
        bots = dict(enumerate(map(find_bot, names)))
        play_bots(self._host, game_id, bots, rng)


def _sit(work: Work, game_id: str, players: tuple[str, ...]) -> list[str]:
    table, bots = work.game(game_id).table, [get_player(work, player) for player in players]
    for seat, bot in enumerate(bots):
        if table.players[seat] is None:
            play.join(work, bot, game_id, seat, token_hex(16) if isinstance(table.setup.source, Committed) else None)
    return [bot.name for bot in bots]
