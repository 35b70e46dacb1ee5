"""Did that move change the result? Two lines of one game, each played out many times on the same luck."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct

from ..bots.bot import BOTS, play_to_end
from ..bots.search import estimate, gain
from ..log.chance import mix
from ..rules.game import AnyGame
from ..rules.strategy import lead
from ..table.game_log import GameLog
from ..table.history import History
from .review import Interval, interval


class Ending(Struct, frozen=True):
    """For side 0: 1 for a win and ½ for a draw, and its lead in points."""

    result: float
    lead: int


class Comparison(Struct, frozen=True):
    """All for side 0: its share of wins in each line, and what the fork's line gains over the one that was played."""

    rollouts: int
    played: float
    forked: float
    wins_gained: Interval
    points_gained: Interval


def lines_from(parent: GameLog, fork: GameLog, at: int) -> tuple[Any, Any]:
    """The state after the parent's next move, and after the fork's last. A draw that followed either is left out."""
    played, forked = History(parent.lines), History(fork.lines)
    following = next((n for n, entry in played.played() if n > at and entry.move), at)
    last = max((n for n, entry in forked.played() if n > at and entry.move), default=at)
    return played.tables[following].state, forked.tables[last].state


def roll_out(game: AnyGame, state: Any, number: int) -> Ending:
    """The heuristic bots play to the end. Cards stay where they lie; later chance is the `number`th of a series."""
    bots = dict.fromkeys(range(game.seats), BOTS["heuristic"])
    outcome, _ = play_to_end(game, state, bots, mix(f"rollout {number}", ()), Random(number))
    return Ending(float(game.sides[0][0] in outcome.winners) if outcome.winners else 0.5, lead(game, outcome.scores))


def compare(pairs: Sequence[tuple[Ending, Ending]]) -> Comparison:
    """Each pair is the line that was played, then the fork's."""
    played, forked = ([pair[line].result for pair in pairs] for line in (0, 1))
    points = gain([after.lead for _, after in pairs], [before.lead for before, _ in pairs])
    return Comparison(
        len(pairs), estimate(played).mean, estimate(forked).mean, interval(gain(forked, played)), interval(points)
    )
