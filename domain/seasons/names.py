"""The text that is kept outside a season's log, so that it can be changed or erased."""

from msgspec import Struct


class SeasonNames(Struct, frozen=True, forbid_unknown_fields=True):
    """A season's title, its players' names by id, and its tournaments' titles by id."""

    title: str
    players: dict[str, str]
    tournaments: dict[str, str]

    def player(self, player_id: str) -> str:
        return self.players.get(player_id) or f"player {player_id[:6]}"

    def tournament(self, tournament_id: str) -> str:
        return self.tournaments.get(tournament_id) or f"tournament {tournament_id[:8]}"
