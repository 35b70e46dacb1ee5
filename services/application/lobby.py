"""Lists games, each with its players' names and any ruling of its tournament that overrules it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...domain.games.registry import find_game
from ...domain.rules.refusal import Refusal
from ..problems import accepted
from .games.names import latest_names
from .model import Filter, Listing
from .session import ReadSession
from .tournaments.rulings import overruling


class GamePage(Struct, frozen=True):
    """A page of the lobby. `next` is the `before` that gives the next page."""

    games: list[Listing]
    next: int | None


def game_page(session: ReadSession, wanted: Filter, before: int | None, limit: int) -> GamePage:
    if wanted.game is not None:
        accepted(find_game(wanted.game))
    found = session.store.lobby.page(wanted, before, limit + 1)
    listings = list(_completed(session, [each for _, each in found[:limit]]))
    return GamePage(listings, found[limit - 1][0] if len(found) > limit else None)


def _completed(session: ReadSession, listings: Sequence[Listing]) -> Iterator[Listing]:
    """Adds names and rulings. The names of a whole page take three queries, since the database may be far away."""
    ids = [each.id for each in listings]
    seated, metadata = session.store.lobby.seated(*ids), session.store.events.metadata_of(ids)
    session.find_players([player for seats in seated.values() for player in seats.values()])
    for listing in listings:
        names: list[str] = []
        if not isinstance(game := find_game(listing.game), Refusal):
            players = [seated[listing.id].get(seat) for seat in range(game.seats)]
            names = latest_names(session, metadata.get(listing.id), game, players)
        yield replace(listing, names=names, ruling=_ruling(session, listing))


def _ruling(session: ReadSession, listing: Listing) -> str | None:
    """An imported game may name a tournament too, but that is another host's."""
    if listing.tournament and listing.origin in ("hosted", "seeded") and listing.finished:
        return overruling(session, listing.tournament, listing.id)
    return None
