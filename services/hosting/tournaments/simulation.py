"""A whole tournament between bots."""

from collections.abc import Iterator, Mapping
from functools import partial
from random import Random
from secrets import token_hex
from typing import Any

from ....domain.rules.options import Options
from ....domain.table.terms import Committed
from ....domain.tournaments.plan import System
from ....domain.tournaments.proposals import Draft, propose
from ....domain.tournaments.state import Tournament
from ...bots import find_bot
from .. import local, play
from ..access import get_player, operator
from ..host import Host
from ..players import resident
from ..session import Session
from ..work import Work
from . import entries, rounds
from .seeding import seeds_for
from .streams import tournament

_UNTIMED = {"clock": None, "grace": None}
_MOVES_IN_A_COMMIT = 100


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
    ) -> None:
        self._host, self._director = host, host.write(operator)

        def found(work: Work) -> str:
            made = entries.found(
                work, self._director, f"Simulated {system}", kind, system, options, {**_UNTIMED, **choices}, seed
            )
            self._enter(work, made, entrants)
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

    def _enter(self, work: Work, made: Tournament, entrants: int) -> None:
        size = len(made.game.sides[0])
        bots = [resident(work, f"{local.DEFAULT_BOT} {number}", "bot") for number in range(1, entrants * size + 1)]
        teams = [entries.Entry(bots[first : first + size]) for first in range(0, len(bots), size)]
        entries.enter(work, self._director, made.id, teams)
        for bot in bots:
            entries.check_in(work, bot, made.id, bot.id, token_hex(16) if made.seed is None else None)

    def _draft(self, session: Session, tournament_id: str) -> Draft:
        return rounds.draft(session, self._director, tournament_id, seeds_for(session, tournament_id, None))

    def _play_out(self, current: Tournament, game_id: str) -> None:
        seating = current.games[game_id]
        rng = Random(None if current.seed is None else f"{current.seed}/{seating.fixture}")
        names = self._host.write(partial(_sit, game_id=game_id, players=seating.players))
        bots = dict(enumerate(map(find_bot, names)))
        some_moves = partial(local.play_bots, game_id=game_id, bots=bots, rng=rng, most=_MOVES_IN_A_COMMIT)
        while self._host.write(some_moves).awaited:
            pass


def _sit(work: Work, game_id: str, players: tuple[str, ...]) -> list[str]:
    table, bots = work.game(game_id).table, [get_player(work, player) for player in players]
    for seat, bot in enumerate(bots):
        if table.players[seat] is None:
            play.join(work, bot, game_id, seat, token_hex(16) if isinstance(table.setup.source, Committed) else None)
    return [bot.name for bot in bots]
