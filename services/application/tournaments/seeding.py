"""Seeds that do not come from the roster."""

from collections.abc import Hashable
from statistics import fmean

from ....domain.formats.close_names import CloseNames
from ....domain.formats.names import name_key
from ....domain.rules.words import listed, quoted
from ....domain.tournaments.names import Names
from ....domain.tournaments.pairing import roster_order
from ....domain.tournaments.standings import standings
from ....domain.tournaments.state import Tournament
from ...problems import Problem
from ..players.ratings import skill_of
from ..session import ReadSession
from . import stages
from .views import named


def seeds_for(session: ReadSession, tournament_id: str, after: str | None) -> tuple[int, ...] | None:
    """Returns the entrants in order for round 1, or None if the roster gives the order or it is fixed already.

    `after` is the tournament whose standings seed this one. Ratings are as of the last `ratings.catch_up`.
    """
    current, names = named(session, tournament_id)
    seeding = current.plan.seeding
    if current.seeds:
        return None
    if current.qualification:
        return roster_order(current)
    if after is not None:
        if seeding != "standings":
            raise Problem("conflict", f"The plan seeds by {seeding}, not by another tournament's standings.")
        return _by_standings(current, names, *named(session, after))
    if seeding == "standings":
        raise Problem("malformed", "The plan seeds by standings: name the tournament that they come from.")
    return _by_rating(session, current) if seeding == "rating" else None


def doubts_about(session: ReadSession, tournament_id: str, after: str | None) -> tuple[list[str], str | None]:
    """Returns warnings about seeds that come from an earlier tournament, and any reason to think that one is wrong."""
    current, names = named(session, tournament_id)
    if current.qualification:
        return stages.overall(session, tournament_id).notes, None
    if after is None:
        return [], None
    earlier, its_names = named(session, after)
    placed, rank = _found_in(current, names, earlier, its_names)
    absent = [each for at, each in enumerate(placed) if at not in rank.values()]
    close = CloseNames({name: name for each in absent for name in _spellings(earlier, its_names, each)})
    warnings, misspelt = [], []
    for entrant in (each for each in roster_order(current) if each not in rank):
        name = quoted(names.entrant(current, entrant))
        warnings.append(f"{name} has no place in the standings of {quoted(its_names.title)}, and is seeded last.")
        if like := sorted({other for each in _spellings(current, names, entrant) for other in close.to(each)}):
            misspelt.append(f"{name} is not in those standings, but {listed(map(quoted, like), 'or')} is.")
    return warnings, " ".join([*misspelt, "If that is a misspelling, correct the name first."]) if misspelt else None


def _by_rating(session: ReadSession, current: Tournament) -> tuple[int, ...]:
    def mean(entrant: int) -> float:
        return fmean(skill_of(session, player, current.game.id).rating for player in current.entrant(entrant).players)

    return tuple(sorted(roster_order(current), key=mean, reverse=True))


def _by_standings(current: Tournament, names: Names, earlier: Tournament, its_names: Names) -> tuple[int, ...]:
    """Orders the entrants by their places in the earlier tournament. Those without one follow in roster order."""
    placed, rank = _found_in(current, names, earlier, its_names)
    return tuple(sorted(roster_order(current), key=lambda entrant: rank.get(entrant, len(placed))))


def _found_in(
    current: Tournament, names: Names, earlier: Tournament, its_names: Names
) -> tuple[list[int], dict[int, int]]:
    """Returns the earlier tournament's entrants by place, and the index there of each current one that is found."""
    if not earlier.rounds:
        raise Problem("conflict", "That tournament has no standings yet.")
    placed = [each.entrant for each in standings(earlier) if each.place is not None]
    entered, rank = roster_order(current), dict[int, int]()
    for identity in (_players, _name, _players_names):
        taken = set(rank.values())
        free = {identity(earlier, its_names, each): at for at, each in enumerate(placed) if at not in taken}
        for entrant in entered:
            if entrant not in rank and (key := identity(current, names, entrant)) in free:
                rank[entrant] = free.pop(key)
    return placed, rank


def _players(tournament: Tournament, names: Names, entrant: int) -> Hashable:
    return frozenset(tournament.entrant(entrant).players)


def _name(tournament: Tournament, names: Names, entrant: int) -> Hashable:
    return name_key(names.entrant(tournament, entrant))


def _players_names(tournament: Tournament, names: Names, entrant: int) -> Hashable:
    return frozenset(name_key(names.player(player)) for player in tournament.entrant(entrant).players)


def _spellings(tournament: Tournament, names: Names, entrant: int) -> set[str]:
    return {names.entrant(tournament, entrant), " & ".join(map(names.player, tournament.entrant(entrant).players))}
