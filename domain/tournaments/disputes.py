"""Checks disputes and rulings. `rulings.py` says what a ruling changes."""

from ..table.table import Table
from . import events as ev
from .entrants import OWN_GAME, played_for, validate_entrant
from .matches import teams_of, validate_fixture
from .reports import LARGEST, validate_result
from .state import Tournament

NO_REPLAY = "A duplicate board is never replayed: award an average."


def validate_dispute(t: Tournament, event: ev.Disputed) -> str | None:
    leg = t.leg(event.fixture)
    if event.dispute != len(t.disputes) + 1 or event.game != (leg.sheet or leg.game):
        return "That game has been replaced by another."
    if not any(event.player in team for team in teams_of(t, event.fixture)):
        return "A player disputes only its own games."
    own = sum(each.open and each.filed.player == event.player for each in t.disputes)
    return "You have five disputes open already." if own >= 5 else None


def validate_disputed_step(event: ev.Disputed, game: Table | None) -> str | None:
    """Checks the step that a dispute names. `game` is the one that it is about, if its table has a log."""
    if game is None:
        return None if event.step is None else "That table has no log of steps."
    if event.step is None:
        return "Name the step that you dispute."
    last = game.version
    return None if 0 <= event.step <= last else f"There is no step {event.step}: the game has steps 0 to {last}."


def validate_ruling(t: Tournament, event: ev.Ruled) -> str | None:
    ruling, concerned = event.ruling, set[int]()
    if event.dispute is not None:
        if not 0 < event.dispute <= len(t.disputes):
            return f"There is no dispute {event.dispute}."
        concerned.update(t.disputes[event.dispute - 1].entrants)
    if isinstance(ruling, ev.Dismiss):
        reason = None if event.dispute else "Name the dispute to dismiss."
    elif isinstance(ruling, ev.Penalty | ev.Disqualify | ev.Substitute):
        concerned.add(ruling.entrant)
        reason = validate_entrant(t, ruling.entrant) or _validate_entrant_ruling(t, ruling)
    elif not (reason := validate_fixture(t, ruling.fixture)):
        concerned.update(t.match(ruling.fixture).entrants)
        reason = _validate_game_ruling(t, ruling)
    return reason or (OWN_GAME if played_for(t, event.director) & concerned else None)


def _validate_entrant_ruling(t: Tournament, ruling: ev.Penalty | ev.Disqualify | ev.Substitute) -> str | None:
    if isinstance(ruling, ev.Substitute):
        return _validate_substitution(t, ruling)
    return "No penalty is that large." if isinstance(ruling, ev.Penalty) and ruling.halves > LARGEST else None


def _validate_game_ruling(t: Tournament, ruling: ev.Award | ev.Replay | ev.Pause | ev.Resume | ev.Time) -> str | None:
    leg = t.leg(ruling.fixture)
    match ruling:
        case ev.Award(result=result):
            return (
                validate_result(t, ruling.fixture, result)
                if result.cause in ("award", "played", "forfeit")
                else "That is not an award."
            )
        case ev.Replay() if t.plan.traits.uses_boards:
            return NO_REPLAY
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
    taken = ruling.coming in team or played_for(t, ruling.coming) - {ruling.entrant}
    return "Nobody is in two entrants." if taken else None
