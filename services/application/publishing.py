"""Makes the static site of a tournament. It holds only what anybody may read without a token."""

from ...domain.rules.hands import Hand
from ...domain.tournaments.results import Fixture
from ...domain.tournaments.state import Tournament
from ..files.sites import Site
from ..rendering.pages.site import Proof
from ..rendering.pages.tournament_site import Results, tournament_site
from .session import ReadSession
from .tournaments import bundles, labels


def publish_tournament(session: ReadSession, tournament_id: str) -> Site:
    current = session.tournament(tournament_id)
    bundle = None if bundles.keeps_secrets(current) else bundles.export_bundle(session, tournament_id)
    return tournament_site(_results(session, current), Proof(bundle, str(session.signer.verifier)))


def _results(session: ReadSession, current: Tournament) -> Results:
    return Results(current, labels.names(session, current), _played_hands(session, current))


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
