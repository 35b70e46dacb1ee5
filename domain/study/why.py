"""Explains whether a move is legal, by which rule, and which other moves are."""

from collections.abc import Sequence

from msgspec import Struct

from ..rules.refusal import Refusal
from ..rules.transcript import Entry
from ..rules.words import worded
from ..table import referee
from ..table.table import Table


class Judgement(Struct, frozen=True):
    """Whether a move is legal, and by which rule. `moves` are all the moves of the game that the seat could make."""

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
    return Judgement(not isinstance(entry, Refusal), worded(reason, names), legal_moves(table, seat, notation))


def legal_moves(table: Table, seat: int, tried: str | None) -> list[str]:
    """Returns the complete list. Resigning is no move of the game, so it is listed only if it is what was `tried`."""
    entry = None if tried is None else referee.move(table, seat, tried)
    resigned = isinstance(entry, Entry) and entry.move == referee.RESIGN
    return table.legal(seat, complete=True) + [referee.RESIGN] * resigned


def shortened(moves: Sequence[str], most: int, made: str | None) -> list[str]:
    """Returns the first `most` moves of a list, and the move that was made wherever it stands."""
    return [move for place, move in enumerate(moves) if place < most or move == made]
