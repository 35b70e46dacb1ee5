"""Folds a tournament's steps into a `Tournament`. It checks no rules."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from ..games.registry import find_game
from ..log.canonical import digest
from ..log.chain import AuditFailure, readable_format
from ..log.formats import Upgraded
from ..log.statements import seal_of
from ..log.step import Step, step_decoder
from ..rules.refusal import Refusal
from . import events as ev
from . import pads
from .matches import current_teams, open_legs, seats_of, sides_of
from .results import Fixture
from .rulings import ruled
from .scorecards import is_out
from .state import UNPLAYED, Amendment, Dispute, Entrant, Leg, Match, Round, SetGame, Timer, Tournament
from .updates import decided, with_current, with_entrant, with_leg, with_match, with_round, without_leave

DECODER = step_decoder(ev.TOURNAMENT_EVENTS)


def fold(lines: Sequence[bytes], tournament: Tournament | None = None) -> Tournament:
    for line in lines:
        tournament = evolve(tournament, DECODER.decode(line), digest(line))
    assert tournament is not None
    return tournament


def evolve(tournament: Tournament | None, step: Step[Any], head: str) -> Tournament:
    if tournament is None:
        creation: ev.Founded = step.events[0]
        game = find_game(creation.game, creation.rules or 1)
        if isinstance(game, Refusal):
            raise AuditFailure(0, game.reason)
        rules = creation.id, game, creation.options, creation.plan, creation.seed
        tournament = Tournament(*rules, step.time, step.n, head, step.time, format=readable_format(creation.format, 0))
    tournament = replace(tournament, version=step.n, head=head, time=step.time)
    for event in step.events:
        tournament = after(tournament, event)
        if not tournament.people.issuperset(named := _people_in(event)):
            tournament = replace(tournament, people=tournament.people.union(named))
    return tournament


def after(t: Tournament, event: ev.TournamentEvent | Upgraded) -> Tournament:
    """Applies one event. `evolve` also records the step's number, hash and time."""
    match event:
        case ev.Replanned():
            return replace(t, options=event.options, plan=event.plan)
        case ev.Entered():
            entered = replace(t, entrants=(*t.entrants, Entrant(event.entrant, event.players, event.club)))
            return _seeded_last(entered, event.entrant)
        case ev.Qualified(qualification=given):
            entrants = tuple(Entrant(n, each.players, each.club) for n, each in enumerate(given.entrants, 1))
            return replace(t, entrants=entrants, qualification=given, checked_in=t.checked_in & set(event.players))
        case ev.CheckedIn(player=player, entropy=None):
            return replace(t, checked_in=t.checked_in | {player})
        case ev.CheckedIn(player=player, entropy=entropy):
            return replace(t, checked_in=t.checked_in | {player}, entropy=(*t.entropy, entropy), fresh_entropy=True)
        case ev.ClubChanged():
            return with_entrant(t, event.entrant, club=event.club)
        case ev.Withdrawn():
            return with_entrant(without_leave(t, event.entrant), event.entrant, withdrawn=True)
        case ev.Returned(entrant=number) if not is_out(t, number):
            return without_leave(t, number)
        case ev.Returned(entrant=number):
            back = with_entrant(t, number, withdrawn=False, disqualified=False, returned=len(t.rounds))
            return _seeded_last(without_leave(back, number), number)
        case ev.LeaveGranted():
            return replace(t, leave={**t.leave, event.entrant: int(event.half_point)})
        case ev.Seeded():
            return replace(t, seeds=event.entrants, length=t.plan.length(len(event.entrants)))
        case ev.Paired():
            return _paired(t, event)
        case ev.Unpaired():
            entrants = tuple(replace(each, returned=min(each.returned, event.round - 1)) for each in t.entrants)
            return replace(t, rounds=t.rounds[:-1], leave=t.rounds[-1].leave | t.leave, entrants=entrants)
        case ev.MarkedReal(round=int(number), table=int(table)):
            return _marked_real(t, number, table, event.real)
        case ev.MarkedReal():
            for number, table, _ in list(t.pending()):
                t = _marked_real(t, number, table, event.real)
            return replace(t, plan=replace(t.plan, real=event.real))
        case ev.RoundPaused():
            return _timed(replace(t, paused=event.paused))
        case ev.Reported():
            t = _on_board(t, event.sheet, event.fixture)
            return decided(t, event.fixture, result=event.result, source="reported", sheet=event.sheet)
        case ev.Retracted():
            return _retracted(t, event.fixture)
        case ev.Confirmed():
            return decided(t, event.fixture, result=event.result, source="pad")
        case ev.PadEvent(fixture=fixture):
            return with_leg(t, fixture, replace(t.leg(fixture), pad=pads.after(t.leg(fixture).pad, event, t.version)))
        case ev.LotsCommitted():
            return replace(t, lots=event.commitment, fresh_entropy=False)
        case ev.Defaulted():
            return decided(t, event.fixture, result=event.result, source="withdrawal")
        case ev.GameSet():
            return _game_set(_on_board(t, event.game, event.fixture), event)
        case ev.GameBegun(game=game):
            return with_current(replace(t, running={**t.running, game: True}), game, begun=True)
        case ev.GameEnded():
            return _game_ended(t, event)
        case ev.Reseated():
            real = t.match(Fixture(event.round, event.table)).real
            return with_match(t, event.round, event.table, Match(event.sides, real))
        case ev.BoardsCommitted():
            return replace(t, commitments=t.commitments + event.commitments, fresh_entropy=False)
        case ev.BoardOpened():
            secrets = {**t.rounds[event.round - 1].secrets, event.board: event.secret}
            return with_round(t, event.round, secrets=secrets)
        case ev.Disputed():
            return replace(t, disputes=(*t.disputes, Dispute(event, sides_of(t, event.fixture), t.time)))
        case ev.Ruled():
            return ruled(t, event)
        case Upgraded():
            return replace(t, format=readable_format(event.format, t.version))
        case ev.Closed():
            return replace(t, closed=True, seal=seal_of(t))
        case ev.Amended():
            return replace(t, id=event.id, closed=False, amendments=(*t.amendments, Amendment(event, t.time)))
        case _:
            return t


def _people_in(event: ev.TournamentEvent) -> list[str]:
    named = [getattr(event, field, None) for field in ("director", "author")]
    if isinstance(event, ev.Ruled) and isinstance(event.ruling, ev.Substitute):
        named.append(event.ruling.coming)
    return [*filter(None, named), *getattr(event, "players", ())]


def _on_board(t: Tournament, game: str | None, fixture: Fixture) -> Tournament:
    return replace(t, on_boards={**t.on_boards, game: fixture}) if game and t.plan.traits.uses_boards else t


def _paired(t: Tournament, event: ev.Paired) -> Tournament:
    seated = zip_longest(event.tables, event.partners or (), fillvalue=(None, None))
    matches = tuple(Match(sides, t.plan.real, partners=partners) for sides, partners in seated)
    pending = frozenset(table for table, match in enumerate(matches, 1) if open_legs(t, match))
    leave = {entrant: halves for entrant, halves in t.leave.items() if not is_out(t, entrant)}
    out = (event.bye,) if event.bye else event.sitting_out or ()
    withdrawn = tuple(each for each in out if t.entrant(each).withdrawn)
    paired = Round(matches, out, leave, event.by_hand, pending, withdrawn=withdrawn)
    return _timed(replace(t, rounds=(*t.rounds, paired), leave={}, on_boards={}))


def _timed(t: Tournament) -> Tournament:
    """Starts or stops the last round's timer, as play is paused or not."""
    if not t.rounds:
        return t
    return with_round(t, len(t.rounds), timer=Timer(t.rounds[-1].timer.at(t.time or 0), None if t.paused else t.time))


def _retracted(t: Tournament, fixture: Fixture) -> Tournament:
    """Opens the table again. Unless a game was set for it online, it no longer counts as restarted."""
    match, table = t.match(fixture), (fixture.round, fixture.table)
    online = any((each.fixture.round, each.fixture.table) == table for each in t.games.values())
    t = with_match(t, *table, replace(match, restarted=match.restarted and online))
    return with_leg(t, fixture, Leg(pad=t.leg(fixture).pad) if t.leg(fixture).result else UNPLAYED)


def _marked_real(t: Tournament, number: int, table: int, real: bool) -> Tournament:
    """Marks a table as real or online. One that becomes real drops its online game, and any forfeit for a no-show."""
    match = t.match(Fixture(number, table))

    def online_only(leg: Leg) -> bool:
        return leg.result is None or (leg.result.forfeit and leg.source == "game" and not t.plan.traits.uses_boards)

    legs = tuple(Leg(pad=leg.pad) if real and online_only(leg) else leg for leg in match.legs)
    restarted = match.restarted or (real and any(leg.begun and not leg.result for leg in match.legs))
    return with_match(t, number, table, replace(match, real=real, legs=legs, restarted=restarted))


def _game_set(t: Tournament, event: ev.GameSet) -> Tournament:
    fixture = event.fixture
    t = with_leg(t, fixture, replace(t.leg(fixture), game=event.game, players=current_teams(t, fixture)))
    made = SetGame(fixture, sides_of(t, fixture), seats_of(t, fixture), t.leg(fixture).fork)
    return replace(t, games={**t.games, event.game: made}, running={**t.running, event.game: False})


def _game_ended(t: Tournament, event: ev.GameEnded) -> Tournament:
    t = replace(t, running={game: begun for game, begun in t.running.items() if game != event.game})
    earlier = t.leg(t.games[event.game].fixture).result
    if earlier is not None:
        # A ruling decided the game before it ended. Keep the scores at that moment, which a tie-break may use.
        return with_current(t, event.game, result=replace(earlier, scores=earlier.scores or event.scores))
    if event.result is None:
        return with_current(t, event.game, game=None, begun=False)
    return with_current(t, event.game, result=event.result, source="game")


def _seeded_last(t: Tournament, entrant: int) -> Tournament:
    return replace(t, seeds=(*t.seeds, entrant)) if t.seeds and entrant not in t.seeds else t
