"""Audits a tournament's record: every step was allowed, every pairing is right, and every result matches its game."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec import Struct

from ..log.canonical import canonical
from ..log.chain import AuditFailure, Chain, Verdict, check_format, check_no_move, check_time_and_salt, read_header
from ..log.chance import commit
from ..log.formats import Upgraded
from ..log.interventions import summed_up
from ..log.notes import Verifier
from ..log.receipts import Receipts, check_names, check_receipts
from ..log.record import Record
from ..log.step import Step
from ..rules.words import counted
from . import automatic_steps
from . import events as ev
from .boards import board_index
from .crosscheck import Crosscheck, Sources
from .evolve import DECODER, evolve
from .formats import format_of
from .interventions import Interventions
from .names import Names
from .state import Tournament
from .step_writer import format_needed
from .validation import validate, validate_plan, validate_since_format_2
from .views import amendment_sights

_PROVED = "Every pairing and ruling was allowed, and the standings follow from the results."


class AuditedTournament(Struct, frozen=True):
    """The verdict on a tournament's record. If it passed, `found` has the tournament and its names."""

    verdict: Verdict
    found: tuple[Tournament, Names] | None = None


def audit_tournament(
    record: Record, sources: Sources, pinned: Verifier | None = None, receipts: Receipts = ()
) -> AuditedTournament:
    log_id = chain = t = None
    caveats: list[str] = []
    own = Interventions()
    try:
        if not record.lines:
            raise AuditFailure(0, "The record has no steps.")
        log_id = read_header(record.lines[0]).id
        chain = Chain(record, DECODER)
        crosscheck = Crosscheck(sources, chain.key)
        for step, head in zip(chain.steps, chain.hashes, strict=False):
            check_time_and_salt(step, t and t.time)
            check_no_move(step)
            caveats += _check_step(t, step) if t else _check_creation(step)
            before, t = t, evolve(t, step, head)
            log_id = t.id
            crosscheck.step(before or t, t, step)
            own.step(before or t, t, step)
        chain.check(log_id, pinned)
        assert t is not None
        only_upgraded = t.closed and t.seal != chain.seal
        if only_upgraded or automatic_steps.due(t, _LoggedInputs(())) or automatic_steps.games_to_abort(t):
            raise AuditFailure(
                len(chain.steps), "The log stops before a step that is written together with its last one."
            )
        names = _names(t, chain)
        crosscheck.finish(t, names)
        caveats += crosscheck.caveats
        check_receipts(chain, receipts, None)
        caveats += check_names(chain, receipts, lambda step: _names_at_step(names, step))
    except AuditFailure as failure:
        return AuditedTournament(failure.verdict(log_id, chain, pinned))
    interventions = [*own.told(names), *crosscheck.tables.interventions]
    caveats = [*chain.caveats(pinned, closed=t.closed), *caveats, *_caveats(t), *summed_up(interventions)]
    caveats += [each.tell() for each in amendment_sights(t, names)]
    verdict = Verdict(log_id, True, caveats=caveats, proved=[chain.proved(), _PROVED], interventions=interventions)
    return AuditedTournament(verdict, (t, names))


class _LoggedInputs:
    """The `HostInputs` of an audit, which returns the values that the host wrote in a step."""

    def __init__(self, events: Sequence[Any]) -> None:
        self._games = iter([event.game for event in events if isinstance(event, ev.GameSet)])
        self._secrets = iter([event.secret for event in events if isinstance(event, ev.BoardOpened)])
        made = [event.commitments for event in events if isinstance(event, ev.BoardsCommitted)]
        self._commitments = iter(made[0] if made else ())
        self._lots = iter([event.commitment for event in events if isinstance(event, ev.LotsCommitted)])

    def game_id(self) -> str:
        return next(self._games, "")

    def commitment(self, board: int) -> str:
        return next(self._commitments, "")

    def secret(self, board: int) -> str:
        return next(self._secrets, "")

    def lots_commitment(self) -> str:
        return next(self._lots, "")


def _check_creation(step: Step[Any]) -> list[str]:
    creation = step.events[0]
    if not isinstance(creation, ev.Founded) or len(step.events) > 1:
        raise AuditFailure(0, "The first step does not create a tournament.")
    t = evolve(None, step, "")
    check_format(step, format_needed(t.game, step.events), t.format)
    if reason := validate_plan(t, creation.options, creation.plan):
        raise AuditFailure(0, reason)
    return []


def _check_step(t: Tournament, step: Step[Any]) -> list[str]:
    """Checks that the step was allowed or due, and returns its caveats."""
    first = step.events[0]
    if Upgraded in map(type, step.events):
        return []
    check_format(step, format_needed(t.game, step.events), t.format)
    if not isinstance(first, ev.GameBegun | ev.GameEnded) and not t.closed:
        if automatic_steps.games_to_abort(t):
            raise AuditFailure(step.n, "A game that no longer counts should have been ended first.")
        if due := automatic_steps.due(t, _LoggedInputs(step.events)):
            _check_due(t, step, due)
            return []
    if reason := validate(t, first) or ("It holds more than one event." if len(step.events) > 1 else None):
        raise AuditFailure(step.n, f"{_subject(first)} is not allowed. {reason}")
    if reason := validate_since_format_2(t, first):
        if t.format > 1:
            raise AuditFailure(step.n, f"{_subject(first)} is not allowed. {reason}")
        return [f"{_subject(first)} would be refused today. {reason}"]
    if isinstance(first, ev.Reported) and first.anyway:
        return [f"{_subject(first)} has totals that no hands can give. The director entered them anyway."]
    return format_of(t).audit_pairing(t, first, step.n) if isinstance(first, ev.Paired) else []


def _check_due(t: Tournament, step: Step[Any], due: Sequence[ev.TournamentEvent]) -> None:
    if canonical(due) != canonical(step.events):
        raise AuditFailure(
            step.n, f"{_subject(step.events[0])} is not what was due here, which is {type(due[0]).__name__}."
        )
    for opened in (event for event in due if isinstance(event, ev.BoardOpened)):
        if commit(opened.secret) != t.commitments[board_index(t, opened.round, opened.board)]:
            raise AuditFailure(step.n, f"Board {opened.board} is opened with another secret than was committed to.")
    games = [event.game for event in due if isinstance(event, ev.GameSet)]
    if len(set(games) - t.games.keys()) < len(games):
        raise AuditFailure(step.n, "One game is set for two tables.")


def _subject(event: ev.TournamentEvent) -> str:
    match event:
        case ev.Paired():
            return f"The pairing of round {event.round}"
        case ev.Ruled():
            return "The ruling"
        case ev.Reported():
            return f"The result of {event.fixture}"
        case ev.PadEvent():
            return f"The entry on the score pad of {event.fixture}"
        case _:
            return f"The step ({type(event).__name__})"


def _names(t: Tournament, chain: Chain) -> Names:
    names = chain.read_names(Names)
    for key, reason in names.reasons.items():
        if reason.hash != key:
            step = next((s.n for s in chain.steps if getattr(s.events[0], "reason", None) == key), None)
            raise AuditFailure(step, "The text of a dispute's or a ruling's reason is not the one that the log holds.")
    if t.reasons != names.reasons.keys():
        raise AuditFailure(None, "The reasons are not those of the log's disputes and rulings.")
    return names


def _names_at_step(names: Names, step: Step[Any]) -> tuple[str, Collection[str]]:
    return names.players.get(getattr(step.events[0], "player", ""), ""), names.players.values()


def _caveats(t: Tournament) -> Iterator[str]:
    if t.seed is not None:
        yield "Chance was seeded: whoever chose the seed could know every card."
    yield from format_of(t).caveats(t)
    if t.plan.draws_lots and t.rounds and t.seed is None and not t.fresh_entropy:
        yield "No entrant added entropy after the host committed to its lots, so the host alone chose that chance."
    if t.plan.seeding not in ("roster", "random") and not t.qualification:
        yield f"The seeds were taken from {t.plan.seeding} outside this log."
    sources = Counter(leg.source for each in t.rounds for match in each.matches for leg in match.legs)
    if confirmed := sources["pad"]:
        yield f"{counted(confirmed, 'result was', 'results were')} entered and confirmed by players at real tables."
    if reported := sources["reported"]:
        yield f"{counted(reported, 'result was', 'results were')} reported from real tables, on a director's word."
    if not t.closed:
        yield "The tournament is unfinished."
    elif len(t.rounds) < t.length:
        yield f"It was closed after {len(t.rounds)} of {counted(t.length, 'round')}."
