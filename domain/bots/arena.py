"""Compares two bots. Each deal is played twice with the sides swapped, so that the luck of the deal cancels."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from ..intervals import student
from ..log.chance import mix
from ..rules.game import AnyGame
from ..rules.options import Options, configure
from ..rules.refusal import Refusal
from ..rules.strategy import lead
from .bot import Bot, play_to_end
from .search import estimate

_CHAPTERS_OF_A_VARIANT = 4


class Pair(Struct, frozen=True):
    """The first bot's result over the two games of one deal. `margin` is in points per game, or per hand in Tichu."""

    margin: float
    wins: int
    losses: int


class ArenaResult(Struct, frozen=True):
    """The first bot's mean margin over all deals, with its 95% interval."""

    margin: float
    low: float
    high: float
    games: int
    wins: int
    losses: int


def arena_options(game: AnyGame, chosen: Options) -> Options | Refusal:
    """Returns the options for an arena game, which by default is as short as a duplicate board.

    A variant gets several chapters, because its own rules would hardly come into play in one.
    """
    short = game.tournament_defaults.short
    if (board_game := game.tournament_defaults.board_game) and board_game[0] != game.id:
        short = dict.fromkeys(short, _CHAPTERS_OF_A_VARIANT)
    return configure(game.options, {**short, **chosen})


def play_pair(game: AnyGame, options: Options, first: Bot, second: Bot, seed: str) -> Pair:
    margin, wins, losses = 0.0, 0, 0
    for sign, (ours, theirs) in ((1, game.sides), (-1, game.sides[::-1])):
        bots = {seat: first if seat in ours else second for seat in range(game.seats)}
        outcome, last = play_to_end(game, game.start(options), bots, mix(seed, ["arena"]), Random(mix(seed, ["bots"])))
        margin += (
            sign * lead(game, outcome.scores) / (game.chapter(last) if game.tournament_defaults.by_chapters else 1)
        )
        wins += ours[0] in outcome.winners
        losses += theirs[0] in outcome.winners
    return Pair(margin / 2, wins, losses)


def verdict(pairs: Sequence[Pair]) -> ArenaResult:
    """Sums up two or more pairs. The interval is over pairs, because the two games of a pair are not independent."""
    margin = estimate([pair.margin for pair in pairs])
    half_width = student(len(pairs) - 1) * margin.error
    wins, losses = sum(pair.wins for pair in pairs), sum(pair.losses for pair in pairs)
    return ArenaResult(margin.mean, margin.mean - half_width, margin.mean + half_width, 2 * len(pairs), wins, losses)
