"""A game's log with what lies beside it, whether it came from a file or from a store."""

from collections.abc import Sequence

from msgspec import Struct

from ..log.chain import Verdict
from ..rules.game import AnyGame
from ..rules.transcript import Lineup, PartialGameError
from .table import Table


class GameLog(Struct, frozen=True):
    """`lines` can be trusted: they are those before a record's `failure`, or a written game's `partial`.

    `table` is the table after them. `secret` is one that no step reveals, where it may be known.
    `closing` is the last line of the record that the game came in.
    """

    lines: Sequence[bytes]
    table: Table
    lineups: Sequence[Lineup] = ()
    secret: str | None = None
    closing: bytes | None = None
    warnings: Sequence[str] = ()
    failure: Verdict | None = None
    partial: PartialGameError | None = None

    def names(self, at: int) -> list[str]:
        return names_at(self.table.game, self.lineups, at)


def names_at(game: AnyGame, lineups: Sequence[Lineup], at: int) -> list[str]:
    """What to call each seat at a step, so that no two are called alike."""
    given = next((lineup.seats for lineup in reversed(lineups) if lineup.step <= at), game.seat_names)
    return [
        seat_name if not name else f"{seat_name} ({name})" if given.count(name) > 1 else name
        for name, seat_name in zip(given, game.seat_names, strict=True)
    ]
