"""The text that is kept outside a tournament's log, so that it can be changed or erased: names and reasons."""

from collections.abc import Iterable

from msgspec import Struct

from ..log.canonical import digest
from .state import Tournament


class Reason(Struct, frozen=True, forbid_unknown_fields=True):
    """The text of a dispute's or a ruling's reason. The log holds only its salted hash."""

    text: str
    salt: str

    @property
    def hash(self) -> str:
        return digest(f"{self.salt}\n{self.text}".encode())


class Names(Struct, frozen=True, forbid_unknown_fields=True):
    """A tournament's title, names and reasons.

    `players` are by id, `teams` and `clubs` by number, `reasons` by hash.
    """

    title: str
    players: dict[str, str]
    teams: dict[str, str]
    clubs: dict[str, str]
    reasons: dict[str, Reason]

    def player(self, player_id: str) -> str:
        return self.players.get(player_id) or f"player {player_id[:6]}"

    def entrant(self, tournament: Tournament, number: int) -> str:
        return self.teams.get(str(number)) or " & ".join(map(self.player, tournament.entrant(number).players))

    def side(self, tournament: Tournament, entrants: Iterable[int]) -> str:
        return " & ".join(self.entrant(tournament, number) for number in entrants)

    def club(self, number: int | None) -> str:
        return self.clubs.get(str(number), "")

    def reason(self, reason_hash: str) -> str:
        return self.reasons[reason_hash].text if reason_hash in self.reasons else "(erased)"
