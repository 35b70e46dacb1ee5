"""The settings that are fixed when a table is created: its source of randomness, its clock, and who may sit."""

from typing import Literal

from msgspec import Struct

from ..log.canonical import Hash, Natural
from ..log.chance import mix
from ..log.step import Id


class _Source(Struct, frozen=True, tag_field="source", tag=str.lower, forbid_unknown_fields=True):
    pass


class Committed(_Source, frozen=True):
    """Randomness from the host's secret, mixed with the seats' entropy. `commitment` is the secret's hash."""

    commitment: Hash


class Board(_Source, frozen=True):
    """Randomness from a duplicate board's secret, mixed with a hash of the entrants' entropy."""

    commitment: Hash
    entropy: Hash

    def seed(self, secret: str) -> str:
        return mix(secret, (self.entropy,))


class Seeded(_Source, frozen=True):
    """Randomness from a chosen seed, so that the game can be repeated."""

    seed: str


class Scripted(_Source, frozen=True):
    """No randomness: the game is imported, and its draws are as they were written down."""


Source = Committed | Board | Seeded | Scripted


class Kept(Struct, frozen=True, forbid_unknown_fields=True):
    """The draws that a fork keeps from its parent: `script` has single draws by purpose, and `seed` gives the rest."""

    script: dict[str, tuple[str, ...]]
    seed: Hash | None


class Clock(Struct, frozen=True, forbid_unknown_fields=True):
    """A time control, in milliseconds: a total with an increment or, with `per_move`, a limit for each move."""

    time: Natural
    increment: Natural = 0
    per_move: bool = False
    on_timeout: Literal["forfeit", "default"] = "forfeit"


class Terms(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table's rules for seating and time.

    `invited` players may take any seat, and `reserved` names the player of each seat. A seat that is still empty
    `grace` milliseconds after the table was created forfeits. After `round_time`, the current chapter is the last.
    Pauses and outages count for neither. In a `signed` game, a seat can have a key, and then signs its moves.
    """

    clock: Clock | None = None
    invited: tuple[str, ...] | None = None
    reserved: tuple[str, ...] | None = None
    tournament: Id | None = None
    grace: Natural | None = None
    round_time: Natural | None = None
    signed: bool = False

    def admits(self, player: str) -> bool:
        guests = self.reserved or self.invited
        return guests is None or player in guests
