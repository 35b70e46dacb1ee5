"""What is asked of seasons in the store: the list, one season with its names, and its bundle."""

from msgspec import Struct

from ....domain.log.record import Record
from ....domain.log.statements import seal_of
from ....domain.seasons.names import SeasonNames
from ....domain.seasons.state import Season
from ....domain.seasons.views import SeasonSight, season_sight
from ...files.bundles import SEASON
from .. import proofs
from ..session import ReadSession
from ..streams import StoredSeason
from ..tournaments.bundles import pack_with_sources
from ..tournaments.labels import player_names, title_of


class SeasonListing(Struct, frozen=True):
    """A season in the list, with the number of `tournaments` that count in it."""

    id: str
    title: str
    game: str
    created: int | None
    tournaments: int


def listings(session: ReadSession) -> list[SeasonListing]:
    """Returns every season, newest first."""
    seasons = sorted(map(session.season, session.store.events.ids_of(StoredSeason.kind)), key=lambda s: s.created or 0)
    return [SeasonListing(s.id, title_of(session, s.id), s.game, s.created, len(s.tournaments)) for s in seasons[::-1]]


def named(session: ReadSession, season_id: str) -> tuple[Season, SeasonNames]:
    """Returns a season with its names, which is all that the domain's views need."""
    season = session.season(season_id)
    titles = {each.tournament: title_of(session, each.tournament) for each in season.cited}
    return season, SeasonNames(title_of(session, season.id), player_names(session, season.people), titles)


def sight(session: ReadSession, season_id: str) -> SeasonSight:
    return season_sight(*named(session, season_id), open_amendments(session, season_id))


def open_amendments(session: ReadSession, season_id: str) -> list[str]:
    """Returns a sentence for each tournament whose corrections the season does not count yet."""
    return [
        f"{title_of(session, each)} is being amended. Its corrections count only when it is closed again."
        for each in session.season(season_id).tournaments
        if not session.tournament(each).closed
    ]


def record_of(session: ReadSession, season_id: str) -> Record:
    season, names = named(session, season_id)
    closing = proofs.closing_line(session, seal_of(season), names, None, ended=False)
    return Record(session.lines(season.id, upto=season.version), closing)


def export_bundle(session: ReadSession, season_id: str) -> bytes:
    """Packs the records of a season, of each tournament and amendment that it cites, and of their games."""
    return pack_with_sources(session, SEASON, record_of(session, season_id), session.season(season_id).citations)
