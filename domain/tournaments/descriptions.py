"""Describes a tournament's events in sentences."""

from ..log.formats import Upgraded
from ..rules.words import counted, listed
from . import events as ev
from .names import Names
from .results import in_points
from .scoring import tell_result
from .state import Tournament


def tell(t: Tournament, names: Names, event: ev.TournamentEvent | Upgraded) -> str:
    """Describes one event. `t` is the tournament after that event, or at any later step."""

    def entrant(number: int | None) -> str:
        return names.entrant(t, number) if number else "nobody"

    by = names.player(event.director) if isinstance(event, ev.Directed) else ""
    match event:
        case ev.Founded():
            return f"{by} creates {event.plan.kind} of {t.game.title}."
        case ev.Replanned():
            return f"{by} changes the plan."
        case ev.Entered():
            return f"{entrant(event.entrant)} enters as number {event.entrant}."
        case ev.Qualified(qualification=given):
            seeds = listed(" & ".join(map(names.player, each.players)) for each in given.entrants)
            return f"{by} takes the top {given.top} of the earlier stage. In order of seed, they are {seeds}."
        case ev.ClubChanged():
            return f"{entrant(event.entrant)} now plays for {names.club(event.club) or 'another club'}."
        case ev.CheckedIn():
            return f"{names.player(event.player)} is checked in{', with entropy' if event.entropy else ''}."
        case ev.Withdrawn():
            return f"{entrant(event.entrant)} withdraws."
        case ev.Returned():
            return f"{entrant(event.entrant)} returns."
        case ev.LeaveGranted():
            return f"{entrant(event.entrant)} has leave for the next round, for {in_points(event.half_point)}."
        case ev.Seeded():
            how = " by lot" if event.secret else ""
            return f"{counted(len(event.entrants), 'entrant is', 'entrants are')} seeded{how}."
        case ev.Paired():
            how, out = " by hand" if event.by_hand else "", [event.bye] if event.bye else event.sitting_out or ()
            bye = f" {listed(map(entrant, out))} {'sit' if out[1:] else 'sits'} out." if out else ""
            return f"{by} pairs round {event.round}{how}: {counted(len(event.tables), 'table')}.{bye}"
        case ev.Unpaired():
            return f"{by} takes back the pairing of round {event.round}."
        case ev.MarkedReal():
            where = f"Round {event.round}, table {event.table}" if event.table else "Every table"
            return f"{where} is played {'with real cards' if event.real else 'online'}."
        case ev.RoundPaused():
            return f"{by} {'pauses' if event.paused else 'resumes'} every table."
        case ev.Reported():
            how = ", by its scoresheet" if event.sheet else ", although no hands can give that" if event.anyway else ""
            return f"{by} reports {event.fixture}: {tell_result(t, event.result)}{how}."
        case ev.Amended():
            return f"{by} begins to amend the closed tournament: {names.reason(event.reason)}"
        case ev.Retracted():
            return f"{by} takes back what was entered for {event.fixture}."
        case ev.PadEvent():
            return f"At {event.fixture}, {names.player(event.player)} {_tell_pad(t, event)}."
        case ev.LotsCommitted():
            return "The host commits to the lots that it will draw."
        case ev.DealsPrinted():
            return f"{by} prints the deals of round {event.round}."
        case ev.Looked():
            return f"{by} looks at game {event.game[:8]}, on a board that is hidden."
        case ev.TokenReplaced():
            return f"{by} replaces the token of {names.player(event.player)}."
        case ev.Closed():
            first = [entrant(each.entrant) for each in event.standings if each.place == 1]
            return f"{by} closes the tournament." + (f" First place: {listed(first)}." if first else "")
        case ev.GameSet():
            return f"Game {event.game[:8]} is set for {event.fixture}."
        case ev.GameBegun():
            return f"The game at {t.games[event.game].fixture} begins."
        case ev.GameEnded():
            ending = f"ends {tell_result(t, event.result)}" if event.result else "is aborted"
            return f"The game at {t.games[event.game].fixture} {ending}."
        case ev.Defaulted():
            return f"After a withdrawal, {event.fixture} ends {tell_result(t, event.result)}."
        case ev.Reseated():
            return f"Round {event.round}, table {event.table} is now {' against '.join(map(entrant, event.sides))}."
        case ev.BoardsCommitted():
            return f"The host commits to {counted(len(event.commitments), 'board')}."
        case ev.BoardOpened():
            return f"Board {event.board} of round {event.round} is opened."
        case ev.Disputed():
            at = "" if event.step is None else f"step {event.step} of "
            return f"{names.player(event.player)} files dispute {event.dispute}, about {at}{event.fixture}."
        case ev.Ruled():
            on = f" on dispute {event.dispute}" if event.dispute else ""
            return f"{by} rules{on}: {tell_ruling(t, names, event.ruling)}."
        case Upgraded():
            return event.tell()
        case _:
            raise TypeError(event)


def tell_ruling(t: Tournament, names: Names, ruling: ev.Ruling) -> str:
    match ruling:
        case ev.Dismiss():
            return "it is dismissed"
        case ev.Award():
            return f"{ruling.fixture} is awarded {tell_result(t, ruling.result).removesuffix(' by award')}"
        case ev.Replay():
            return f"{ruling.fixture} is replayed from {'the start' if ruling.at is None else f'step {ruling.at}'}"
        case ev.Pause() | ev.Resume():
            return f"{ruling.fixture} is {'paused' if isinstance(ruling, ev.Pause) else 'resumed'}"
        case ev.Time():
            return f"seat {ruling.seat} at {ruling.fixture} gets {ruling.time / 1000:g} s"
        case ev.Penalty():
            return f"{names.entrant(t, ruling.entrant)} has a penalty of {in_points(ruling.halves)}"
        case ev.Substitute():
            return f"{names.player(ruling.coming)} comes in for {names.player(ruling.leaving)}"
        case ev.Disqualify():
            return f"{names.entrant(t, ruling.entrant)} is disqualified"


def _tell_pad(t: Tournament, event: ev.PadEvent) -> str:
    match event:
        case ev.HandEntered(hand=hand):
            return f"enters hand {event.number}: {hand.written}" if hand else f"removes hand {event.number}"
        case ev.TotalsEntered():
            return f"enters {tell_result(t, event.result)}"
        case ev.Confirmed():
            return f"confirms {tell_result(t, event.result)}"
        case _:
            return "disagrees with the score pad"
