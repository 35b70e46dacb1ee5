"""The state of a season after some step. Its dictionaries are never changed in place."""

from msgspec import Struct

from ..log.statements import Seal
from .events import Citation, Counting


class Season(Struct, frozen=True):
    """The state of a season. `version`, `head` and `time` are the last step's number, hash and time.

    `tournaments` are those that count, by id, in the order in which they were added. `cited` has every citation that
    was ever made, also those that were replaced or removed. `merged` leads from a player's id to the kept one.
    `people` has everybody whom a step names.
    """

    id: str
    game: str
    counting: Counting
    created: int | None
    version: int
    head: str
    time: int | None
    tournaments: dict[str, Citation] = {}
    cited: tuple[Citation, ...] = ()
    merged: dict[str, str] = {}
    people: frozenset[str] = frozenset()

    @property
    def closed(self) -> bool:
        """A season is never closed, because it must follow an amendment or a merge however late that comes."""
        return False

    @property
    def citations(self) -> list[Seal]:
        """Returns the seals of the tournament logs that an audit of this one needs."""
        return [each.seal for each in self.cited]

    @property
    def players(self) -> set[str]:
        """Returns the ids of those in the league table."""
        return {player for each in self.tournaments.values() for player in self.players_in(each)}

    def kept(self, player: str) -> str:
        """Returns the id for which this player's results count."""
        return self.merged.get(player, player)

    def players_in(self, citation: Citation) -> list[str]:
        return [self.kept(player) for finish in citation.finishes for player in finish.players]
