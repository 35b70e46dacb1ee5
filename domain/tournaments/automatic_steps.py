"""The steps that a host must write automatically before it accepts another command. An audit requires them too."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from ..table.table import Table
from . import events as ev
from .formats import format_of
from .formats.base import HostInputs
from .matches import held_up, open_legs, sides_of
from .results import Cause, Fixture, Result, won_by
from .state import Tournament

_CAUSES: dict[str, Cause] = {"no-show": "forfeit", "time": "time", "resigned": "resigned", "round-time": "round-time"}


def due(tournament: Tournament, inputs: HostInputs) -> Sequence[ev.TournamentEvent]:
    """Returns the events of the next automatic step, or none if no step is due."""
    if tournament.amendments:  # Nothing more is played.
        return []
    if tournament.entrants and tournament.plan.draws_lots and not tournament.lots:
        return [ev.LotsCommitted(inputs.lots_commitment())]
    if events := format_of(tournament).automatic_step(tournament, inputs, list(_forfeits(tournament))):
        return events
    unset = (fixture for fixture in _to_play(tournament) if not tournament.leg(fixture).game)
    return [ev.GameSet(fixture, inputs.game_id()) for fixture in unset]


def games_to_abort(tournament: Tournament) -> list[str]:
    """Returns the running games that the host must abort.

    Such a game must wait for an earlier match, or was replaced by a ruling, a table with real cards or a new pairing.
    """
    wanted = {
        match.leg(leg).game
        for number, table, match in tournament.pending()
        if not held_up(tournament, number, table)
        for leg in open_legs(tournament, match)
    }
    return [game for game in tournament.running if game not in wanted]


def ending_of(tournament: Tournament, table: Table) -> ev.GameEnded:
    """Makes the event that reports a finished game to its tournament."""
    outcome, (first, second) = table.outcome, (side[0] for side in table.game.sides)
    assert outcome is not None
    scores = outcome.scores[first], outcome.scores[second]
    winner = 0 if first in outcome.winners else 1 if second in outcome.winners else None
    result = None if outcome.cause == "aborted" else won_by(winner, _CAUSES.get(outcome.cause, "played"), scores)
    notation = table.game.hand_notation
    if result and notation and not tournament.plan.counts_matches:
        result = replace(result, hands=tuple(notation.played(table.state)) or UNSET)
    if result and result.forfeit:
        result = _naming_absent(tournament, result, [player is None for player in table.players])
    return ev.GameEnded(table.id, table.head, result, scores)


def _forfeits(tournament: Tournament) -> Iterator[ev.Defaulted]:
    """Yields a forfeit for the next game of each match in which an entrant has withdrawn, unless it has begun."""
    for number, table, match in tournament.pending():
        if not any(tournament.entrant(side).withdrawn for side in match.entrants):
            continue
        fixture = Fixture(number, table, open_legs(tournament, match)[0])
        leg = tournament.leg(fixture)
        if not (leg.begun or (match.real and leg.pad.result)):
            sides = sides_of(tournament, fixture)
            staying = [side for side, each in enumerate(sides) if not tournament.has_withdrawn(each)]
            absent = [tournament.entrant(each).withdrawn for each in match.entrants]
            yield ev.Defaulted(
                fixture, _naming_absent(tournament, won_by(next(iter(staying), None), "forfeit"), absent)
            )


def _naming_absent(tournament: Tournament, forfeit: Result, absent: Sequence[bool]) -> Result:
    seats = tuple(seat for seat, missing in enumerate(absent) if missing)
    return replace(forfeit, absent=seats) if tournament.plan.traits.individual else forfeit


def _to_play(tournament: Tournament) -> Iterator[Fixture]:
    """Yields each online table's next game. Nobody plays two at once, so a replay waits for the running game."""
    busy = {each for game in tournament.running for side in tournament.games[game].sides for each in side}
    for number, table, match in tournament.pending():
        if not match.real and busy.isdisjoint(match.entrants) and not held_up(tournament, number, table):
            busy.update(match.entrants)
            yield Fixture(number, table, open_legs(tournament, match)[0])
