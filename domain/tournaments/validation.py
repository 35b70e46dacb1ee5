"""Checks whether an event is allowed now. A host checks before it writes the event, and an audit checks again."""

from ..rules.options import Options
from ..rules.words import counted
from . import events as ev
from . import pairing
from .formats import format_of
from .matches import held_up, legs_of, teams_of
from .plan import MOST_ENTRANTS, Plan
from .results import WIN, Fixture, Result
from .scorecards import is_out
from .standings import final_places
from .state import Tournament

_FIXED = "Seeds and options were fixed when round 1 was paired."
_OWN_GAME = "Nobody rules on their own game: ask a deputy."
_NO_REPLAY = "A duplicate board is never replayed: award an average."
_LARGEST = 10**9
"""The largest score or penalty. Any sum of such numbers still fits in canonical JSON."""


def validate(t: Tournament, event: ev.TournamentEvent) -> str | None:
    """Says why the event is not allowed, or returns None if it is."""
    if t.closed:
        return "The tournament is closed."
    match event:
        case ev.Replanned():
            return _FIXED if t.seeds else validate_plan(t, event.options, event.plan)
        case ev.Entered():
            return _validate_entry(t, event)
        case ev.CheckedIn():
            return _validate_check_in(t, event)
        case ev.Withdrawn(entrant=number):
            return _validate_entrant(t, number) or (
                "It has withdrawn already." if t.entrant(number).withdrawn else None
            )
        case ev.Returned(entrant=number):
            return _validate_entrant(t, number) or _validate_return(t, event)
        case ev.LeaveGranted(entrant=number):
            return _validate_entrant(t, number) or _validate_leave(t, number)
        case ev.Seeded():
            return _FIXED if t.seeds else pairing.validate_seeds(t, event.entrants)
        case ev.Paired():
            return pairing.not_ready(t) or pairing.validate(t, event)
        case ev.Unpaired():
            return _validate_unpairing(t, event.round)
        case ev.MarkedReal(round=None, table=None):
            return _validate_marking_real(t, event)
        case ev.MarkedReal():
            return _validate_fixture(t, Fixture(event.round or 0, event.table or 0)) or _validate_marking_real(t, event)
        case ev.RoundPaused(paused=paused):
            return f"Play is {'paused already' if paused else 'not paused'}." if paused == t.paused else None
        case ev.Reported():
            return _validate_fixture(t, event.fixture) or _validate_report(t, event)
        case ev.DealsPrinted():
            if not t.plan.traits.uses_boards or not 0 < event.round <= len(t.rounds):
                return "Only a duplicate round that is paired has deals to print."
            return _validate_look(t, event.director)
        case ev.Looked():
            return _validate_look(t, event.director)
        case ev.Disputed():
            return _validate_fixture(t, event.fixture) or _validate_dispute(t, event)
        case ev.Ruled():
            return _validate_ruling(t, event)
        case ev.Closed():
            return _validate_close(t, event)
        case ev.GameBegun(game=game):
            return None if t.running.get(game) is False else "No such game is waiting to begin."
        case ev.GameEnded(game=game):
            return None if game in t.running else "No such game is running."
        case _:
            return f"{type(event).__name__} is not due here."


def validate_plan(t: Tournament, options: Options, plan: Plan) -> str | None:
    return t.game.validate_options(options) or plan.validate(t.game)


def _validate_entrant(t: Tournament, number: int) -> str | None:
    return None if 0 < number <= len(t.entrants) else f"There is no entrant {number}."


def _validate_fixture(t: Tournament, fixture: Fixture) -> str | None:
    if t.has_table(fixture.round, fixture.table) and fixture.leg in legs_of(t, t.match(fixture)):
        return None
    return f"Nothing is played at {fixture}."


def _validate_entry(t: Tournament, event: ev.Entered) -> str | None:
    size = len(t.game.sides[0])
    if t.seeds and not format_of(t).has_open_field(t):
        return "Only a Swiss takes late entrants."
    if event.entrant != len(t.entrants) + 1 or event.entrant > MOST_ENTRANTS:
        return f"A tournament has at most {MOST_ENTRANTS} entrants, numbered in order."
    if len(event.players) != size or len(set(event.players)) != size:
        return f"An entrant in {t.game.title} is {counted(size, 'player')}."
    return "Nobody is in two entrants." if any(_played_for(t, player) for player in event.players) else None


def _validate_check_in(t: Tournament, event: ev.CheckedIn) -> str | None:
    if t.entrant_of(event.player) is None:
        return "Only an entrant's player checks in."
    if event.entropy is not None and event.director is not None:
        return "Only the player itself brings entropy."
    if t.seeds:
        return "Check-in ended when round 1 was paired."
    again_for_new_boards = event.entropy is not None and not t.fresh_entropy
    return "The player has checked in already." if event.player in t.checked_in and not again_for_new_boards else None


def _validate_return(t: Tournament, event: ev.Returned) -> str | None:
    number = event.entrant
    if t.entrant(number).disqualified and event.director in t.entrant(number).players:
        return _OWN_GAME
    if t.seeds and not format_of(t).has_open_field(t):
        return "Only a Swiss takes an entrant back."
    return None if is_out(t, number) or number in t.leave else "It is neither withdrawn nor on leave."


def _validate_leave(t: Tournament, number: int) -> str | None:
    if not format_of(t).has_open_field(t):
        return "Only a Swiss has leave."
    return "It has withdrawn." if is_out(t, number) else None


def _validate_unpairing(t: Tournament, number: int) -> str | None:
    if not format_of(t).has_open_field(t) or not t.rounds or number != len(t.rounds):
        return "Only the last round of a Swiss can be unpaired."
    if any(dispute.open and dispute.filed.fixture.round == number for dispute in t.disputes):
        return "A dispute of that round is open."
    return "One of its games has begun." if any(match.begun for match in t.rounds[-1].matches) else None


def _validate_marking_real(t: Tournament, event: ev.MarkedReal) -> str | None:
    """Checks a change to real cards. It restarts a game that has begun, so the rules for a replay apply."""
    for seating in (t.games[game] for game, begun in t.running.items() if begun and event.real):
        if event.table is None or (event.round, event.table) == (seating.fixture.round, seating.fixture.table):
            if t.plan.traits.uses_boards:
                return f"The game at {seating.fixture} has begun. {_NO_REPLAY}"
            if event.director in seating.players:
                return _OWN_GAME
    return None


def _validate_report(t: Tournament, event: ev.Reported) -> str | None:
    if not t.match(event.fixture).real:
        return "That table is played online. Mark it as real first, or award a result by a ruling."
    leg, result = t.leg(event.fixture), event.result
    if leg.source == "ruling":
        return "A ruling has decided that game, and yields only to another ruling."
    if leg.source == "game" and leg.begun:
        return "That game was played online, and its result yields only to a ruling."
    if held_up(t, event.fixture.round, event.fixture.table):
        return "That match waits for an earlier one, which is disputed or replayed."
    if not result.forfeit and (result.cause != "played" or result.scores is None):
        return "A real table reports both scores, or a forfeit."
    return _validate_result(t, result)


def _validate_result(t: Tournament, result: Result) -> str | None:
    if sum(result.halves) not in (0, WIN) or (result.forfeit and WIN not in result.halves and any(result.halves)):
        return "A game gives 1–0, 0–1, ½–½ or 0–0, and a forfeit is never drawn."
    if result.averages and (not t.plan.traits.uses_boards or result.cause != "award"):
        return "Averages are awarded in duplicate only."
    if any(abs(score) > _LARGEST for score in result.scores or ()):
        return "No game has such a score."
    if result.played_out:
        if result.scores is None or not any(result.halves):
            return "A game that was played out has scores, and gives a point."
        if (lead := result.scores[0] - result.scores[1]) and result.winner != (lead < 0):
            return "The side with the higher score wins."
    return None


def _validate_look(t: Tournament, director: str) -> str | None:
    return "A director who plays cannot look at hidden boards: ask a deputy." if t.entrant_of(director) else None


def _validate_dispute(t: Tournament, event: ev.Disputed) -> str | None:
    leg = t.leg(event.fixture)
    if event.dispute != len(t.disputes) + 1 or event.game != (leg.sheet or leg.game):
        return "That game has been replaced by another."
    if not any(event.player in team for team in leg.players or teams_of(t, event.fixture)):
        return "A player disputes only its own games."
    own = sum(each.open and each.filed.player == event.player for each in t.disputes)
    return "You have five disputes open already." if own >= 5 else None


def _validate_ruling(t: Tournament, event: ev.Ruled) -> str | None:
    ruling, concerned = event.ruling, set[int | None]()
    if event.dispute is not None:
        if not 0 < event.dispute <= len(t.disputes):
            return f"There is no dispute {event.dispute}."
        concerned.update(t.disputes[event.dispute - 1].sides)
    if isinstance(ruling, ev.Dismiss):
        reason = None if event.dispute else "Name the dispute to dismiss."
    elif isinstance(ruling, ev.Penalty | ev.Disqualify | ev.Substitute):
        concerned.add(ruling.entrant)
        reason = _validate_entrant(t, ruling.entrant) or _validate_entrant_ruling(t, ruling)
    elif not (reason := _validate_fixture(t, ruling.fixture)):
        concerned.update(t.match(ruling.fixture).sides)
        reason = _validate_game_ruling(t, ruling)
    return reason or (_OWN_GAME if _played_for(t, event.director) & concerned else None)


def _played_for(t: Tournament, player: str) -> set[int]:
    """Returns the entrants that the player belongs to, or belonged to before a substitution."""
    substitutions = (ruled.ruling for ruled in t.rulings if isinstance(ruled.ruling, ev.Substitute))
    left = {each.entrant for each in substitutions if each.leaving == player}
    return left | {own.number} if (own := t.entrant_of(player)) else left


def _validate_entrant_ruling(t: Tournament, ruling: ev.Penalty | ev.Disqualify | ev.Substitute) -> str | None:
    if isinstance(ruling, ev.Substitute):
        return _validate_substitution(t, ruling)
    return "No penalty is that large." if isinstance(ruling, ev.Penalty) and ruling.halves > _LARGEST else None


def _validate_game_ruling(t: Tournament, ruling: ev.Award | ev.Replay | ev.Pause | ev.Resume | ev.Time) -> str | None:
    leg = t.leg(ruling.fixture)
    match ruling:
        case ev.Award(result=result):
            return (
                _validate_result(t, result)
                if result.cause in ("award", "played", "forfeit")
                else "That is not an award."
            )
        case ev.Replay() if t.plan.traits.uses_boards:
            return _NO_REPLAY
        case ev.Replay(at=at):
            online = leg.game and not t.match(ruling.fixture).real
            return "Only an online game is replayed from a step." if at is not None and not online else None
        case _:
            return None if leg.game in t.running else "No game is running there."


def _validate_substitution(t: Tournament, ruling: ev.Substitute) -> str | None:
    team = t.entrant(ruling.entrant).players
    if len(team) < 2 or ruling.leaving not in team:
        return "Only a member of a team can be substituted."
    if any(begun and ruling.leaving in t.games[game].players for game, begun in t.running.items()):
        return "A substitute comes in between games."
    taken = ruling.coming in team or _played_for(t, ruling.coming) - {ruling.entrant}
    return "Nobody is in two entrants." if taken else None


def _validate_close(t: Tournament, event: ev.Closed) -> str | None:
    if waiting := pairing.unfinished(t):
        return waiting
    if disputes := [str(dispute.filed.dispute) for dispute in t.disputes if dispute.open]:
        return f"Dispute {', '.join(disputes)} is open."
    return None if event.standings == final_places(t) else "These are not the standings that the results give."
