"""What is asked of seasons in the store: the list, one season with its names, and its bundle."""

from ....domain.log.record import Record
from ....domain.log.statements import Seal
from ....domain.seasons.names import SeasonNames
from ....domain.seasons.state import Season
from ....domain.seasons.views import SeasonSight, season_sight
from ...files.bundles import SEASON
from .. import proofs
from ..session import ReadSession
from ..streams import StoredSeason
from ..tournaments.bundles import pack_with_sources
from ..tournaments.labels import player_names, title_of


def listings(session: ReadSession) -> list[SeasonSight]:
    """Returns every season, newest first."""
    sights = [season_sight(*named(session, each)) for each in session.store.events.ids_of(StoredSeason.kind)]
    return sorted(sights, key=lambda each: -(each.created or 0))


def named(session: ReadSession, season_id: str) -> tuple[Season, SeasonNames]:
    """Returns a season with its names, which is all that the domain's views need."""
    season = session.season(season_id)
    titles = {each.tournament: title_of(session, each.tournament) for each in season.cited}
    return season, SeasonNames(title_of(session, season.id), player_names(session, season.people), titles)


def record_of(session: ReadSession, season_id: str) -> Record:
    season, names = named(session, season_id)
    closing = proofs.closing_line(session, Seal(season.id, season.version + 1, season.head), names, None, ended=False)
    return Record(session.lines(season.id, upto=season.version), closing)


def export_bundle(session: ReadSession, season_id: str) -> bytes:
    """Packs the records of a season, of each tournament and amendment that it cites, and of their games."""
    return pack_with_sources(session, SEASON, record_of(session, season_id), session.season(season_id).citations)
