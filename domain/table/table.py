"""The state of a table: a game's own state, with its seats, clocks and source of randomness."""

from typing import Any

from msgspec import Struct

from ..log.chance import mix, sample
from ..rules.draw import Draw, Picks
from ..rules.game import AnyGame, Outcome
from ..rules.options import Options
from .terms import Board, Committed, Kept, Scripted, Seeded, Source, Terms


class Setup(Struct, frozen=True):
    """The settings that a game's first step fixes, or that a fork fixes again. `step` and `time` are that step's."""

    id: str
    step: int
    time: int | None
    game: AnyGame
    options: Options
    source: Source
    terms: Terms
    parent: str | None = None
    kept: Kept | None = None
    study: bool = False

    @property
    def commitment(self) -> str | None:
        return self.source.commitment if isinstance(self.source, (Committed, Board)) else None

    @property
    def scripted(self) -> bool:
        return type(self.source) is Scripted


class SeatKey(Struct, frozen=True):
    """A seat's public key, the number of the seat's own last step, and how often its key has been changed."""

    key: str
    last_step: int
    changes: int = 0


class Table(Struct, frozen=True, gc=False):
    """The state of one game after some step. `state` is the part that belongs to the game's own rules.

    `version`, `head` and `time` are the last step's number, hash and time. `clocks` are each seat's milliseconds left
    at that time: to take the seat before the start, and to play after it. `elapsed` is counted only if there is a round
    time.

    `outcome` is set as soon as the game is decided, and `closed` once the last step is written.
    """

    setup: Setup
    state: Any
    version: int
    head: str
    time: int | None
    players: tuple[str | None, ...]
    entropy: tuple[str | None, ...]
    started: bool
    clocks: tuple[int, ...] | None
    format: int
    paused: bool = False
    outcome: Outcome | None = None
    closed: bool = False
    elapsed: int = 0
    joined_at: tuple[int, ...] = ()
    """The step at which each seat was last taken."""
    last_left: int = 0
    """The step at which a seat was last given up."""
    absences: tuple[int | None, ...] = ()
    """For each seat whose last move was a default move, the milliseconds for which it has made only those."""
    keys: tuple[SeatKey | None, ...] = ()
    """In a signed game, each seat's key. Otherwise it is empty."""

    @property
    def id(self) -> str:
        return self.setup.id

    @property
    def game(self) -> AnyGame:
        return self.setup.game

    @property
    def running(self) -> bool:
        return self.started and not self.paused and self.outcome is None

    @property
    def waiting(self) -> bool:
        """Whether it waits for anybody to take its free seats. Reserved seats have a grace time instead."""
        return not self.started and self.outcome is None and not self.setup.terms.reserved

    @property
    def awaited(self) -> tuple[int, ...]:
        return self.setup.game.awaited(self.state) if self.running else ()

    @property
    def scores(self) -> tuple[int, ...]:
        return self.outcome.scores if self.outcome else self.setup.game.scores(self.state)

    @property
    def on_the_clock(self) -> tuple[int, ...]:
        """Returns the seats whose time is running."""
        if self.clocks is None or self.paused or self.outcome:
            return ()
        return self.awaited if self.started else tuple(seat for seat, player in enumerate(self.players) if not player)

    @property
    def deadline(self) -> int | None:
        """Returns the time at which the first running clock reaches zero."""
        if self.clocks is None or self.time is None or not (seats := self.on_the_clock):
            return None
        return self.time + min(map(self.clocks.__getitem__, seats))

    @property
    def timed(self) -> bool:
        """Returns whether passing time counts against a seat's clock or against the round time."""
        in_round = self.setup.terms.round_time is not None and not self.paused and self.outcome is None
        return in_round or self.deadline is not None

    def seat_of(self, player: str | None) -> int | None:
        return self.players.index(player) if player is not None and player in self.players else None

    def legal(self, seat: int | None, *, complete: bool = False) -> list[str]:
        if seat is None or not self.running:
            return []
        game = self.setup.game
        return [str(move) for move in (game.all_legal if complete else game.legal)(self.state, seat)]

    def seed(self, secret: str | None) -> str | None:
        """Returns the seed of the draws, or None if it is unknown. A fork's `Kept.script` overrides the seed."""
        source, kept = self.setup.source, self.setup.kept
        if kept and kept.seed:
            return kept.seed
        if isinstance(source, Seeded):
            return mix(source.seed, ())
        if secret is None:
            return None
        return source.seed(secret) if isinstance(source, Board) else mix(secret, self.entropy)

    def picks(self, draw: Draw, secret: str | None) -> Picks | None:
        """Returns the result of a draw, or None if it cannot be computed, as in an imported game."""
        kept = self.setup.kept and self.setup.kept.script.get(draw.purpose)
        if kept and draw.allows(kept):
            return kept
        seed = self.seed(secret)
        return None if seed is None else sample(seed, draw)
