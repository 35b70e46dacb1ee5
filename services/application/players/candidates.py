"""Finds the regulars whom a name may mean, and describes them so that a director can tell them apart."""

from collections.abc import Iterable

from msgspec import Struct

from ....domain.formats.close_names import CloseNames
from ....domain.rules.words import quoted
from ..model import Player
from ..session import ReadSession


class Candidate(Struct, frozen=True):
    """A player who may be meant. `last_tournament` is the title of the newest one that they have entered."""

    id: str
    name: str
    last_tournament: str | None

    def __str__(self) -> str:
        where = f", last in {quoted(self.last_tournament)}" if self.last_tournament else ""
        return f"{quoted(self.name)} ({self.id}{where})"


def described(session: ReadSession, players: Iterable[Player]) -> list[Candidate]:
    def last_title(player: Player) -> str | None:
        return next((each.title for each in session.store.tournaments.page(player.id, None, 1)), None)

    ordered = sorted(players, key=lambda player: (player.name, player.id))
    return [Candidate(player.id, player.name, last_title(player)) for player in ordered]


def similar_to(session: ReadSession, player: Player) -> list[Candidate]:
    """Returns the other players of this name, and the regulars whose names are close to it."""
    others = {each.id: each for each in [*session.store.players.regulars(), *session.store.players.named(player.name)]}
    close = CloseNames({each.id: each.name for each in others.values() if each.name}).to(player.name)
    return described(session, (others[each] for each in close - {session.kept_id(player.id)}))
