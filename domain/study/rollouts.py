"""Estimates whether a move changed the result, by playing a game and its fork out many times with the same draws."""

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
from .costs import Interval, interval


class Ending(Struct, frozen=True):
    """The end of one rollout, for side 0: `result` is 1, ½ or 0, and `lead` is in points."""

    result: float
    lead: int


class Comparison(Struct, frozen=True):
    """Side 0's share of wins in the game as played and in its fork, and what it gains in the fork."""

    rollouts: int
    played: float
    forked: float
    wins_gained: Interval
    points_gained: Interval


def lines_from(parent: GameLog, fork: GameLog, at: int) -> tuple[Any, Any]:
    """Returns the two states to compare: after the parent's next move, and after the fork's last move.

    A draw that followed either move is left out.
    """
    played, forked = History(parent.lines), History(fork.lines)
    following = next((n for n, entry in played.played() if n > at and entry.move), at)
    last = max((n for n, entry in forked.played() if n > at and entry.move), default=at)
    return played.tables[following].state, forked.tables[last].state


def roll_out(game: AnyGame, state: Any, number: int) -> Ending:
    """Lets the heuristic bots finish the game. Dealt cards stay in place, and `number` seeds the later draws."""
    bots = dict.fromkeys(range(game.seats), BOTS["heuristic"])
    outcome, _ = play_to_end(game, state, bots, mix(f"rollout {number}", ()), Random(number))
    return Ending(float(game.sides[0][0] in outcome.winners) if outcome.winners else 0.5, lead(game, outcome.scores))


def compare(pairs: Sequence[tuple[Ending, Ending]]) -> Comparison:
    """Sums up the rollouts. Each pair has the ending of the game as played, and then that of the fork."""
    played, forked = ([pair[line].result for pair in pairs] for line in (0, 1))
    points = gain([after.lead for _, after in pairs], [before.lead for before, _ in pairs])
    return Comparison(
        len(pairs), estimate(played).mean, estimate(forked).mean, interval(gain(forked, played)), interval(points)
    )
