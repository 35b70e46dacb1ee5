"""Lists games, each with its players' names and any ruling of its tournament that overrules it."""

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
    listings = [_completed(session, each) for _, each in found[:limit]]
    return GamePage(listings, found[limit - 1][0] if len(found) > limit else None)


def _completed(session: ReadSession, listing: Listing) -> Listing:
    """An imported game may name a tournament too, but that is another host's."""
    tournament = listing.tournament if listing.origin in ("hosted", "seeded") and listing.finished else None
    ruling = overruling(session, tournament, listing.id) if tournament else None
    return replace(listing, names=_names(session, listing.id, listing.game), ruling=ruling)


def _names(session: ReadSession, game_id: str, kind: str) -> list[str]:
    game = find_game(kind)
    if isinstance(game, Refusal):
        return []
    seated = session.store.lobby.seated(game_id)
    return latest_names(session, game_id, game, [seated.get(seat) for seat in range(game.seats)])
