"""What is fixed when a table is opened: where its chance comes from, its clock, and who may sit."""

from typing import Literal

from msgspec import Struct

from ..log.canonical import Hash, Natural
from ..log.chance import mix
from ..log.step import Id


class _Source(Struct, frozen=True, tag_field="source", tag=str.lower, forbid_unknown_fields=True):
    pass


class Committed(_Source, frozen=True):
    """The host's secret, of which this is the hash, mixed with the entropy that the seats bring."""

    commitment: Hash


class Board(_Source, frozen=True):
    """A duplicate board's secret, mixed with a hash of the entropy that the entrants brought."""

    commitment: Hash
    entropy: Hash

    def seed(self, secret: str) -> str:
        return mix(secret, (self.entropy,))


class Seeded(_Source, frozen=True):
    seed: str


class Scripted(_Source, frozen=True):
    """An import: the draws are as they were written down."""


Source = Committed | Board | Seeded | Scripted


class Kept(Struct, frozen=True, forbid_unknown_fields=True):
    """The chance that a fork keeps from its parent: single draws by purpose, then a seed for the rest."""

    script: dict[str, tuple[str, ...]]
    seed: Hash | None


class Clock(Struct, frozen=True, forbid_unknown_fields=True):
    """Milliseconds: a bank with an increment or, with `per_move`, a limit that each move resets."""

    time: Natural
    increment: Natural = 0
    per_move: bool = False
    on_timeout: Literal["forfeit", "default"] = "forfeit"


class Terms(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`invited` players may take any seat; `reserved` names the player of each.

    A seat that is empty `grace` milliseconds after the table was opened forfeits. After `round_time`, the chapter under
    way is the last. Neither counts pauses or outages.
    """

    clock: Clock | None = None
    invited: tuple[str, ...] | None = None
    reserved: tuple[str, ...] | None = None
    tournament: Id | None = None
    grace: Natural | None = None
    round_time: Natural | None = None

    def admits(self, player: str) -> bool:
        guests = self.reserved or self.invited
        return guests is None or player in guests
