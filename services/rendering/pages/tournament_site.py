"""Renders a tournament as a static site: the standings, a page for each round, and one for each player."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ....domain.formats.grid import Grid
from ....domain.rules.hands import Hand
from ....domain.tournaments.formats import format_of
from ....domain.tournaments.matches import seats_of, teams_of
from ....domain.tournaments.names import Names
from ....domain.tournaments.pad_views import HandSight, hand_sights
from ....domain.tournaments.results import Fixture
from ....domain.tournaments.standings import Standing, standings
from ....domain.tournaments.state import Tournament
from ....domain.tournaments.views import LegSight, RoundSight, amendment_sights, round_sight
from .race import Runner, race
from .site import Proof, page


class Results(NamedTuple):
    """A tournament to publish. `played` has the hands of its finished games that have a log of their own.

    A later stage also has the `overall` places, and `stage_notes` on how its entrants qualified.
    """

    tournament: Tournament
    names: Names
    played: Mapping[Fixture, Sequence[Hand]]
    overall: Grid | None = None
    stage_notes: Sequence[str] = ()


class ShownGame(NamedTuple):
    """One game as anybody may see it. `teams` are the players' ids by side."""

    fixture: Fixture
    leg: LegSight
    teams: Sequence[Sequence[str]]
    hands: list[HandSight]


class Appearance(NamedTuple):
    """A player's round: the games, each with the player's side, and the entrant's standing after them."""

    round: RoundSight
    games: list[tuple[ShownGame, int]]
    standing: Standing | None


def tournament_site(results: Results, proof: Proof) -> dict[str, bytes]:
    return proof.files | dict(tournament_pages(results, proof, None))


def tournament_pages(results: Results, proof: Proof, season: str | None) -> Iterator[tuple[str, bytes]]:
    """Yields the front page last. With a `season`'s title, the pages are for a folder in that season's site."""
    t, names = results.tournament, results.names
    rounds = [round_sight(t, names, number) for number in range(1, len(t.rounds) + 1)]
    ranked = [standings(t, each.round) for each in rounds]
    games = [list(_games(results, each)) for each in rounds]
    filled = partial(page, t=t, names=names, rounds=rounds, season=season, amendments=amendment_sights(t, names))
    for shown, own in zip(rounds, games, strict=True):
        yield f"round-{shown.round}.html", filled("round.html", round=shown, games=own)
    for player, entrant in _entrants(t, games).items():
        played = [_appearance(player, entrant, *each) for each in zip(rounds, games, ranked, strict=True)]
        yield f"player-{player}.html", filled("entrant.html", player=player, entrant=t.entrant(entrant), played=played)
    runners = [[Runner(each.entrant, names.entrant(t, each.entrant), each.place) for each in rows] for rows in ranked]
    current, tiebreaks = ranked[-1] if ranked else [], format_of(t).tiebreak_meanings(t.plan)
    front = partial(filled, overall=results.overall, stage_notes=results.stage_notes, race=race(runners), proof=proof)
    yield "index.html", front("tournament.html", rows=current, tiebreaks=tiebreaks)


def _games(results: Results, shown: RoundSight) -> Iterator[ShownGame]:
    t, names, played = results.tournament, results.names, results.played
    for table in shown.tables:
        for leg in table.legs:
            fixture = Fixture(shown.round, table.table, leg.leg)
            result = leg.result and replace(leg.result, hands=leg.result.hands or tuple(played.get(fixture, ())))
            hands = hand_sights(t, result, list(map(names.player, seats_of(t, fixture))))
            yield ShownGame(fixture, leg, teams_of(t, fixture), hands)


def _entrants(t: Tournament, games: Sequence[Sequence[ShownGame]]) -> dict[str, int]:
    """Returns each player's entrant. One who was replaced by a substitute is found only in the games."""
    sides = (side for own in games for game in own for side in zip(game.teams, game.leg.sides, strict=True))
    earlier = {player: entrant for team, entrant in sides for player in team}
    return earlier | {player: each.number for each in t.entrants for player in each.players}


def _appearance(
    player: str, entrant: int, shown: RoundSight, games: Sequence[ShownGame], ranked: Sequence[Standing]
) -> Appearance:
    own = [(game, side) for game in games for side, team in enumerate(game.teams) if player in team]
    return Appearance(shown, own, next((each for each in ranked if each.entrant == entrant), None))
