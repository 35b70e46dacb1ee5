"""How much of the time since a game's last step is charged to its clocks."""

from typing import NamedTuple

from ..clock import LONGEST_SILENCE
from ..streams import StoredGame


class Elapsed(NamedTuple):
    """Milliseconds since a game's last step. The `outage` is the part in which the service was down."""

    charged: int
    outage: int


def elapsed(game: StoredGame, uptime: int, now: int) -> Elapsed:
    """Only uptime is charged. Whatever more the time of day has gone on counts as an outage, unless it is short."""
    charged = 0 if game.uptime is None else max(0, uptime - game.uptime)
    rest = now - (game.table.time or now) - charged
    return Elapsed(charged, rest if rest > LONGEST_SILENCE else 0)
