"""A game's log together with its names and its secret, whether it came from a file or from a store."""

from collections.abc import Sequence

from msgspec import Struct

from ..log.chain import Verdict
from ..rules.game import AnyGame
from ..rules.transcript import Lineup, PartialGameError
from .table import Table


class GameLog(Struct, frozen=True):
    """The trusted lines of a game's log, the table after them, and the data that is kept outside the log.

    If a record failed its audit (`failure`) or a written game has an error (`partial`), `lines` stop before that point.
    `secret` is set if it is known although no step reveals it. `closing` is the last line of the record that the game
    came from.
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
    """Returns a distinct name for each seat at a step."""
    given = next((lineup.seats for lineup in reversed(lineups) if lineup.step <= at), game.seat_names)
    return [
        seat_name if not name else f"{seat_name} ({name})" if given.count(name) > 1 else name
        for name, seat_name in zip(given, game.seat_names, strict=True)
    ]
