"""Applies a ruling to a tournament's state."""

from msgspec.structs import replace

from ..tuples import replaced
from . import events as ev
from .matches import sides_of
from .state import Decision, Leg, Tournament
from .updates import decided, with_current, with_entrant, with_leg, with_match, without_leave


def ruled(t: Tournament, event: ev.Ruled) -> Tournament:
    t, ruling = replace(t, decisions=(*t.decisions, _decision(t, event))), event.ruling
    if event.dispute is not None and not isinstance(ruling, ev.Pause):
        index = event.dispute - 1
        t = replace(t, disputes=replaced(t.disputes, index, replace(t.disputes[index], open=False)))
    match ruling:
        case ev.Award(fixture=fixture, result=result):
            earlier = t.leg(fixture).result
            result = replace(result, scores=result.scores or (earlier.scores if earlier else None))
            return decided(t, fixture, result=result, source="ruling")
        case ev.Replay(fixture=fixture, at=at):
            game, match = t.leg(fixture).game, t.match(fixture)
            t = with_match(t, fixture.round, fixture.table, replace(match, restarted=match.begun))
            return with_leg(
                t, fixture, Leg(fork=(_owner_of_step(t, game, at), at) if game and at is not None else None)
            )
        case ev.Penalty():
            return with_entrant(t, ruling.entrant, penalty=ruling.halves)
        case ev.Disqualify():
            return with_entrant(without_leave(t, ruling.entrant), ruling.entrant, withdrawn=True, disqualified=True)
        case ev.Substitute():
            return _substituted(t, ruling)
        case _:
            return t


def _decision(t: Tournament, event: ev.Ruled) -> Decision:
    """Notes whom a ruling concerns. `t` is the tournament before it."""
    ruling, dispute = event.ruling, t.disputes[event.dispute - 1] if event.dispute else None
    entrants, others = (list(dispute.entrants), [dispute.filed.player]) if dispute else ([], [])
    fixture, sides, game = None, ((), ()), None
    match ruling:
        case ev.Dismiss():
            if dispute:
                fixture, sides, game = dispute.filed.fixture, dispute.sides, dispute.filed.game
        case ev.Penalty():
            entrants.append(ruling.entrant)
        case ev.Disqualify() | ev.Substitute():
            # The opponents' game ends too, or is set again.
            tables = (match.entrants for *_, match in t.pending() if ruling.entrant in match.entrants)
            entrants += [ruling.entrant, *(each for table in tables for each in table)]
            others += [ruling.coming] if isinstance(ruling, ev.Substitute) else []
        case _:
            fixture, sides, game = ruling.fixture, sides_of(t, ruling.fixture), t.leg(ruling.fixture).game
            entrants += t.match(fixture).entrants
    players = [player for each in entrants for player in t.entrant(each).players]
    return Decision(event, t.version, tuple(dict.fromkeys(players + others)), fixture, sides, game)


def _owner_of_step(t: Tournament, game: str, n: int) -> str:
    """Returns the game in which step `n` was first written. A fork's first steps belong to its parent."""
    fork = t.games[game].fork
    return _owner_of_step(t, fork[0], n) if fork and n <= fork[1] else game


def _substituted(t: Tournament, ruling: ev.Substitute) -> Tournament:
    """Replaces a player. A game that is set but has not begun is dropped, to be set again with the new player."""
    team = t.entrant(ruling.entrant).players
    t = with_entrant(t, ruling.entrant, players=replaced(team, team.index(ruling.leaving), ruling.coming))
    for game in t.running:
        if ruling.leaving in t.games[game].players:
            t = with_current(t, game, game=None)
    return t
