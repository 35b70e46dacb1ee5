"""Says who is meant by a name that a director typed. A club's regulars keep one identity, token and rating."""

import re
from collections import defaultdict

from ....domain.formats.names import name_key
from ....domain.rules.words import quoted
from ....domain.tournaments.state import Tournament
from ..model import Player
from ..session import ReadSession

_PLAYER_ID = re.compile("[0-9a-f]{16}")


class Regulars:
    """The players of this tournament and of earlier ones, by name. `warnings` collects what was doubtful."""

    def __init__(self, session: ReadSession, current: Tournament) -> None:
        self._session = session
        entered = session.find_players([player for entrant in current.entrants for player in entrant.players])
        self._entered = {name_key(player.name): player for player in entered.values() if player}
        self._earlier: dict[str, list[Player]] = defaultdict(list)
        for regular in session.store.players.regulars():
            self._earlier[name_key(regular.name)].append(regular)
        self.warnings: list[str] = []

    def person(self, name: str, player_id: str | None = None) -> str | Player:
        """Returns the player who is meant, or the name itself for a newcomer."""
        if known := self._picked(player_id) or self._entered.get(name_key(name)):
            return known
        namesakes = self._earlier[name_key(name)]
        if len(namesakes) > 1:
            self.warnings.append(
                f"{len(namesakes)} players are called {quoted(name)}. Without an id, this is one more."
            )
        return namesakes[0] if len(namesakes) == 1 else name

    def _picked(self, player_id: str | None) -> Player | None:
        """What is not shaped like a player's id is the club's own numbering, and picks nobody."""
        if player_id and _PLAYER_ID.fullmatch(player_id.lower()):
            return self._session.player(player_id.lower())
        return self._session.find_player(player_id) if player_id else None
