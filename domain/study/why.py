"""Explains whether a move is legal, by which rule, and which other moves are."""

from collections.abc import Sequence

from msgspec import Struct

from ..rules.refusal import Refusal
from ..rules.words import worded
from ..table import referee
from ..table.table import Table


class Judgement(Struct, frozen=True):
    legal: bool
    reason: str
    moves: list[str]


def why(table: Table, seat: int, notation: str, names: Sequence[str]) -> Judgement:
    entry, game = referee.move(table, seat, notation), table.game
    if isinstance(entry, Refusal):
        reason = entry.reason
    elif entry.move == referee.RESIGN:
        reason = "A seat may resign at any moment."
    else:
        reason = game.explain(table.state, seat, game.parse(notation))
    return Judgement(not isinstance(entry, Refusal), worded(reason, names), table.legal(seat))
