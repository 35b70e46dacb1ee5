"""Makes the static site of a tournament or a season. It holds only what anybody may read without a token."""

from ...domain.rules.hands import Hand
from ...domain.tournaments.results import Fixture
from ...domain.tournaments.state import Tournament
from ..files.sites import Site
from ..rendering.pages.season_site import season_site
from ..rendering.pages.site import Proof
from ..rendering.pages.tournament_site import Results, tournament_site
from .seasons import views as seasons
from .session import ReadSession
from .streams import StoredTournament
from .tournaments import bundles, labels, stages


def publish_tournament(session: ReadSession, tournament_id: str) -> Site:
    current = session.tournament(tournament_id)
    bundle = None if bundles.keeps_secrets(current) else bundles.export_bundle(session, tournament_id)
    return tournament_site(_results(session, current), Proof(bundle, str(session.signer.verifier)))


def publish_season(session: ReadSession, season_id: str) -> Site:
    season, names = seasons.named(session, season_id)
    cited = [session.get(StoredTournament, each.seal.id).state for each in season.tournaments.values()]
    proof = Proof(seasons.export_bundle(session, season_id), str(session.signer.verifier))
    return season_site(season, names, [_results(session, each) for each in cited], proof)


def _results(session: ReadSession, current: Tournament) -> Results:
    results = Results(current, labels.names(session, current), _played_hands(session, current))
    # The overall places would follow an amendment that is still open, and a season does not.
    if not current.qualification or session.tournament(current.origin).id != current.id:
        return results
    overall = stages.overall(session, current.origin)
    return results._replace(overall=overall.grid(), stage_notes=overall.notes)


def _played_hands(session: ReadSession, current: Tournament) -> dict[Fixture, list[Hand]]:
    """Reads the hands from each game or scoresheet that gave a result. A game that was overruled gave none."""
    if not (notation := current.game.hand_notation):
        return {}
    legs = {
        Fixture(number, table, index): leg
        for number, each in enumerate(current.rounds, 1)
        for table, match in enumerate(each.matches, 1)
        for index, leg in enumerate(match.legs, 1)
    }
    logs = {at: {"game": leg.game, "reported": leg.sheet}.get(leg.source or "") for at, leg in legs.items()}
    return {at: list(notation.played(session.game(log).table.state)) for at, log in logs.items() if log}
