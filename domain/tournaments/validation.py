"""Checks whether an event is allowed now. A host checks before it writes the event, and an audit checks again."""

from msgspec import UNSET
from msgspec.structs import replace

from ..rules.options import Options, format_options
from ..rules.words import counted
from ..table.table import Table
from . import amendments, pads, pairing, stages
from . import events as ev
from .formats import format_of
from .matches import held_up, legs_of, options_of, teams_of
from .plan import MOST_ENTRANTS, Plan, played_game
from .results import WIN, Fixture, Result
from .scorecards import is_out
from .standings import final_places
from .state import Tournament

_FIXED = "Seeds and options were fixed when round 1 was paired."
_HELD_UP = "That match waits for an earlier one, which is disputed or replayed."
_OWN_GAME = "Nobody rules on their own game: ask a deputy."
_NO_REPLAY = "A duplicate board is never replayed: award an average."
_OPEN_FIELD = "a Swiss, or an individual event with drawn or ranked partners,"
_LARGEST = 10**9
"""The largest score or penalty. Any sum of such numbers still fits in canonical JSON."""


def validate(t: Tournament, event: ev.TournamentEvent) -> str | None:
    """Says why the event is not allowed, or returns None if it is."""
    if isinstance(event, ev.Amended):
        return amendments.validate_start(t, event)
    if t.closed:
        return "The tournament is closed. To correct a result, a director amends it."
    if t.amendments and (reason := amendments.validate_correction(t, event)):
        return reason
    if reason := stages.validate(t, event):
        return reason
    match event:
        case ev.Qualified():
            return None
        case ev.Replanned():
            return _FIXED if t.seeds else validate_plan(t, event.options, event.plan) or _validate_teams(t, event.plan)
        case ev.Entered():
            return _validate_entry(t, event)
        case ev.ClubChanged():
            return _validate_entrant(t, event.entrant)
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
            return _FIXED if t.seeds else pairing.validate_seeds(t, event)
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
        case ev.Retracted():
            return _validate_fixture(t, event.fixture) or _validate_retraction(t, event.fixture)
        case ev.PadEvent():
            return _validate_fixture(t, event.fixture) or _validate_pad(t, event)
        case ev.DealsPrinted():
            if not t.plan.traits.uses_boards or not 0 < event.round <= len(t.rounds):
                return "Only a duplicate round that is paired has deals to print."
            return _validate_look(t, event.director)
        case ev.Looked():
            return _validate_look(t, event.director)
        case ev.TokenReplaced():
            return None if t.entrant_of(event.player) else "That is no entrant's player."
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


def validate_since_format_2(t: Tournament, event: ev.TournamentEvent) -> str | None:
    """Makes the checks that the first release did not make. For a log of format 1, an audit gives them as caveats."""
    if isinstance(event, ev.Reported) and not (event.anyway or event.sheet):
        return pads.validate_totals(t, event.fixture, event.result)
    return pairing.nobody_to_pair(t) if isinstance(event, ev.Paired) else None


def validate_plan(t: Tournament, options: Options, plan: Plan) -> str | None:
    return t.game.validate_options(options) or plan.validate(t.game, options)


def validate_sheet(t: Tournament, fixture: Fixture, sheet: Table) -> str | None:
    """Says why an imported game cannot be a table's scoresheet, if it cannot."""
    if sheet.game is not (game := played_game(t.game, t.plan)) or not sheet.setup.scripted:
        return f"Attach a scoresheet of {game.title}."
    if sheet.setup.options != (options := options_of(t, fixture)):
        return f"That table's scoresheet needs the line `options: {format_options(options)}`."
    return None if sheet.outcome else "The scoresheet stops before the game's end. Enter the scores instead."


def validate_disputed_step(event: ev.Disputed, game: Table | None) -> str | None:
    """Checks the step that a dispute names. `game` is the one that it is about, if its table has a log."""
    if game is None:
        return None if event.step is None else "That table has no log of steps."
    if event.step is None:
        return "Name the step that you dispute."
    last = game.version
    return None if 0 <= event.step <= last else f"There is no step {event.step}: the game has steps 0 to {last}."


def _validate_teams(t: Tournament, plan: Plan) -> str | None:
    changed = t.entrants and plan.traits.individual != t.plan.traits.individual
    return "Entrants cannot change between single players and teams. Create a new tournament." if changed else None


def _validate_entrant(t: Tournament, number: int) -> str | None:
    return None if 0 < number <= len(t.entrants) else f"There is no entrant {number}."


def _validate_fixture(t: Tournament, fixture: Fixture) -> str | None:
    if t.has_table(fixture.round, fixture.table) and fixture.leg in legs_of(t, t.match(fixture)):
        return None
    return f"Nothing is played at {fixture}."


def _validate_entry(t: Tournament, event: ev.Entered) -> str | None:
    size = t.team_size
    if t.seeds and not format_of(t).has_open_field(t):
        return f"Only {_OPEN_FIELD} takes late entrants."
    if event.entrant != len(t.entrants) + 1 or event.entrant > MOST_ENTRANTS:
        return f"A tournament has at most {MOST_ENTRANTS} entrants, numbered in order."
    if len(event.players) != size or len(set(event.players)) != size:
        where = "an individual event" if t.plan.traits.individual else t.game.title
        return f"An entrant in {where} is {counted(size, 'player')}."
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
    if t.seeds and not t.amendments and not format_of(t).has_open_field(t):
        return f"Only {_OPEN_FIELD} takes an entrant back."
    return None if is_out(t, number) or number in t.leave else "It is neither withdrawn nor on leave."


def _validate_leave(t: Tournament, number: int) -> str | None:
    if not format_of(t).has_open_field(t):
        return f"Only {_OPEN_FIELD} has leave."
    return "It has withdrawn." if is_out(t, number) else None


def _validate_unpairing(t: Tournament, number: int) -> str | None:
    if not format_of(t).has_open_field(t) or not t.rounds or number != len(t.rounds):
        return f"Only the last round of {_OPEN_FIELD} can be unpaired."
    if any(dispute.open and dispute.filed.fixture.round == number for dispute in t.disputes):
        return "A dispute of that round is open."
    begun = [match for match in t.rounds[-1].matches if match.begun]
    if begun and all(match.real and not match.restarted for match in begun):
        return "One of its games has begun. Take back what was entered for it first."
    return "One of its games has begun." if begun else None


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
        return _HELD_UP
    if not result.forfeit and (result.cause != "played" or result.scores is None):
        return "A real table reports both scores, or a forfeit."
    return _validate_result(t, event.fixture, result)


def _validate_retraction(t: Tournament, fixture: Fixture) -> str | None:
    leg, match = t.leg(fixture), t.match(fixture)
    if not match.real or (leg.result and not leg.reported):
        return "Only a result from a table with real cards can be taken back. Any other yields only to a ruling."
    if t.plan.traits.uses_boards and not t.is_hidden(fixture):
        return "That board has been opened. Enter the right result instead."
    if any(later.result or later.game for later in match.legs[fixture.leg :]) and not t.plan.traits.uses_boards:
        return "A later game of that match has been played. Take that back first."
    return None if leg.result or leg.pad.result or match.restarted else "That table has no result to take back."


def _validate_pad(t: Tournament, event: ev.PadEvent) -> str | None:
    fixture = event.fixture
    if not t.match(fixture).real:
        return "That table is played online, and has no score pad."
    if t.leg(fixture).result:
        return "That table has its result. Only a director can change it now."
    if held_up(t, fixture.round, fixture.table):
        return _HELD_UP
    totals = event.result if isinstance(event, ev.TotalsEntered) else None
    return pads.validate(t, event) or (totals and _validate_result(t, fixture, totals))


def _validate_result(t: Tournament, fixture: Fixture, result: Result) -> str | None:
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
    if result.absent is not UNSET and not _is_blamed_rightly(t, result):
        return "Absent players are named only for a forfeit in an individual event, and their side loses."
    return pads.validate_written_result(t, fixture, result)


def _is_blamed_rightly(t: Tournament, result: Result) -> bool:
    seats = set(result.absent or ())
    losers = [not seats.isdisjoint(side) for side in t.game.sides]
    fits = losers == [not halves for halves in result.halves] and seats <= set(range(t.game.seats))
    return t.plan.traits.individual and result.forfeit and fits


def _validate_look(t: Tournament, director: str) -> str | None:
    return "A director who plays cannot look at hidden boards: ask a deputy." if t.entrant_of(director) else None


def _validate_dispute(t: Tournament, event: ev.Disputed) -> str | None:
    leg = t.leg(event.fixture)
    if event.dispute != len(t.disputes) + 1 or event.game != (leg.sheet or leg.game):
        return "That game has been replaced by another."
    if not any(event.player in team for team in teams_of(t, event.fixture)):
        return "A player disputes only its own games."
    own = sum(each.open and each.filed.player == event.player for each in t.disputes)
    return "You have five disputes open already." if own >= 5 else None


def _validate_ruling(t: Tournament, event: ev.Ruled) -> str | None:
    ruling, concerned = event.ruling, set[int]()
    if event.dispute is not None:
        if not 0 < event.dispute <= len(t.disputes):
            return f"There is no dispute {event.dispute}."
        concerned.update(t.disputes[event.dispute - 1].entrants)
    if isinstance(ruling, ev.Dismiss):
        reason = None if event.dispute else "Name the dispute to dismiss."
    elif isinstance(ruling, ev.Penalty | ev.Disqualify | ev.Substitute):
        concerned.add(ruling.entrant)
        reason = _validate_entrant(t, ruling.entrant) or _validate_entrant_ruling(t, ruling)
    elif not (reason := _validate_fixture(t, ruling.fixture)):
        concerned.update(t.match(ruling.fixture).entrants)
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
                _validate_result(t, ruling.fixture, result)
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
    online = (begun and ruling.leaving in t.games[game].players for game, begun in t.running.items())
    real = (leg for *_, match in t.pending() if match.real and ruling.entrant in match.entrants for leg in match.legs)
    if any(online) or any(leg.pad.result and not leg.result for leg in real):
        return "A substitute comes in between games."
    taken = ruling.coming in team or _played_for(t, ruling.coming) - {ruling.entrant}
    return "Nobody is in two entrants." if taken else None


def _validate_close(t: Tournament, event: ev.Closed) -> str | None:
    if waiting := pairing.unfinished(t):
        return waiting
    if disputes := [str(dispute.filed.dispute) for dispute in t.disputes if dispute.open]:
        return f"Dispute {', '.join(disputes)} is open."
    # The two differ only for a knockout without a winner, as the first release closed it.
    right = event.standings == final_places(t) or event.standings == final_places(replace(t, closed=True))
    return None if right else "These are not the standings that the results give."
