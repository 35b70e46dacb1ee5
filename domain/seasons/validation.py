"""Says why a season cannot take an event. The host and the audit ask the same questions."""

from ..log.statements import Seal
from ..tournaments.standings import final_places
from ..tournaments.state import Tournament
from . import events as ev
from .evolve import after
from .state import Season

MOST_PLACES = 1000
MOST_POINTS = 1_000_000
MOST_BEST = 1000


def citing(t: Tournament) -> tuple[str, Seal, tuple[ev.Finish, ...]]:
    """Returns the fields of the `Citation` of a closed tournament."""
    assert t.closed and t.seal
    finishes = (ev.Finish(t.entrant(each.entrant).players, each.place, each.points) for each in final_places(t))
    return t.origin, t.seal, tuple(finishes)


def validate_counting(counting: ev.Counting) -> str | None:
    places, best = counting.places, counting.best
    if best is not None and not 0 < best <= MOST_BEST:
        return f"The number of best tournaments that count is from 1 to {MOST_BEST}."
    if len(places) > MOST_PLACES or not all(0 <= points <= MOST_POINTS for points in places):
        return f"Give points for at most {MOST_PLACES} places, each from 0 to {MOST_POINTS}."
    if list(places) != sorted(places, reverse=True):
        return "Give the points for first place first. A lower place cannot get more than a higher one."
    return None


def validate(season: Season, event: ev.SeasonEvent) -> str | None:
    match event:
        case ev.SeasonCreated():
            return "The season exists already."
        case ev.CountingChanged():
            return validate_counting(event.counting)
        case ev.TournamentAdded() if event.tournament in season.tournaments:
            return "That tournament is in the season already."
        case ev.TournamentAmended() | ev.TournamentRemoved() if event.tournament not in season.tournaments:
            return "That tournament is not in the season."
        case ev.PlayersMerged() if event.kept == event.other or {event.kept, event.other} & season.merged.keys():
            return "A merge joins two different players, and neither has been merged into another."
        case _:
            return _validate_people(after(season, event))


def validate_source(season: Season, event: ev.Citation, t: Tournament) -> str | None:
    """Checks a citation against the closed tournament that has its seal."""
    if t.game.id != season.game:
        return f"That is a tournament of {t.game.title}, and the season is of another game."
    if (event.tournament, event.seal, event.finishes) != citing(t):
        return "The places and points are not those with which the tournament was closed."
    amended = [each.event.amends for each in t.amendments]
    if isinstance(event, ev.TournamentAmended) and season.tournaments[event.tournament].seal not in amended:
        return "It does not amend the log that the season cited before."
    return None


def _validate_people(season: Season) -> str | None:
    fields = map(season.players_in, season.tournaments.values())
    return "One person would have two results in one tournament." if any(len(set(f)) < len(f) for f in fields) else None
