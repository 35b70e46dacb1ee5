"""Stores with many games in them."""

from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from shutil import copytree

from decklog.domain.table import referee
from decklog.services.application.games import play, steps
from decklog.services.application.host import Host
from decklog.services.application.players.accounts import enrol
from decklog.services.application.unit_of_work import UnitOfWork
from decklog.services.problems import accepted
from decklog.services.settings import Settings

KINDS = ("shanghaien", "jolly-roger")
PLAYERS = 1000
REGULARITY = 10
DESCRIPTION = (
    f"The filler is hosted games of {' and '.join(KINDS)} among {PLAYERS:,} players, each dealt, resigned and sealed."
    f" One player, the regular, sits in every {REGULARITY}th."
)

_IN_A_COMMIT = 1000


class Filler:
    def __init__(self, host: Host) -> None:
        self._host, self._rng, self._kinds, self._games = host, Random(0), cycle(KINDS), 0
        self.regular, *self._others = host.write(lambda uow: [enrol(uow, f"Player {n}").id for n in range(PLAYERS)])

    def fill(self, games: int, home: Path) -> Settings:
        """Adds filler until there are so many games of it, and copies the store to `home`."""
        while self._games < games:
            self._host.write(partial(self._add, upto=min(games, self._games + _IN_A_COMMIT)))
        self._host.store.database.close()
        return Settings(copytree(self._host.settings.home, home))

    def _add(self, uow: UnitOfWork, upto: int) -> None:
        for number in range(self._games, upto):
            seated = self._rng.sample(self._others, 2)
            if number % REGULARITY == 0:
                seated[0] = self.regular
            writer = play.new_game(next(self._kinds), {}, uow.now)
            for seat, player in enumerate(seated):
                writer.enter(accepted(referee.join(writer.table, seat, player, None)))
            writer.enter(accepted(referee.move(writer.table, self._rng.randrange(2), referee.RESIGN)))
            steps.save_new(uow, writer)
        self._games = upto
