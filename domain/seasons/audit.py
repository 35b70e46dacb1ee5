"""Audits a season's record: every step was allowed, and every result is that of the tournament that it cites."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..log.chain import AuditFailure, Chain, Verdict, check_no_move, check_time_and_salt, read_header
from ..log.interventions import Intervention
from ..log.notes import Verifier
from ..log.receipts import Receipts, check_receipts
from ..log.record import Record
from ..log.step import Step
from ..rules.words import quoted
from ..tournaments.crosscheck import Sources, cited
from ..tournaments.names import Names
from . import events as ev
from .evolve import DECODER, evolve
from .names import SeasonNames
from .state import Season
from .validation import validate, validate_counting, validate_source
from .views import season_sight

OPEN = "The season is open: tournaments, amendments and merges may have been added since this was signed."
_PROVED = "Every result in the league table is that of the tournament that it cites."


def audit_season(record: Record, sources: Sources, pinned: Verifier | None = None, receipts: Receipts = ()) -> Verdict:
    log_id = chain = season = None
    try:
        if not record.lines:
            raise AuditFailure(0, "The record has no steps.")
        log_id = read_header(record.lines[0]).id
        chain = Chain(record, DECODER)
        for step, head in zip(chain.steps, chain.hashes, strict=False):
            check_time_and_salt(step, season and season.time)
            check_no_move(step)
            _check_step(season, step)
            season = evolve(season, step, head)
        chain.check(log_id, pinned)
        assert season is not None
        names = chain.read_names(SeasonNames)
        _check_citations(chain, names, sources)
        check_receipts(chain, receipts, None)
    except AuditFailure as failure:
        return failure.verdict(log_id, chain, pinned)
    caveats = [*chain.caveats(pinned, closed=False), OPEN, *season_sight(season, names).notes]
    interventions = list(_interventions(chain.steps, names))
    caveats += [each.told for each in interventions]
    return Verdict(log_id, True, caveats=caveats, proved=[chain.proved(), _PROVED], interventions=interventions)


def _check_step(season: Season | None, step: Step[Any]) -> None:
    event = step.events[0]
    if len(step.events) > 1:
        raise AuditFailure(step.n, "A season's step has one event.")
    if season is None and not isinstance(event, ev.SeasonCreated):
        raise AuditFailure(0, "The first step does not create a season.")
    if reason := validate(season, event) if season else validate_counting(event.counting):
        raise AuditFailure(step.n, f"The step ({type(event).__name__}) is not allowed. {reason}")


def _check_citations(chain: Chain, names: SeasonNames, sources: Sources) -> None:
    """It runs after the seal was checked, so that a failure can name the tournament by its signed title."""
    season = None
    for step, head in zip(chain.steps, chain.hashes, strict=True):
        if season and isinstance(event := step.events[0], ev.Citation):
            kind = "The tournament" if event.seal.id == event.tournament else "The amendment of"
            what = f"{kind} {quoted(names.tournament(event.tournament))}"
            source, known = cited(sources, event.seal, chain.key, step.n, what)
            if reason := validate_source(season, event, source) or _validate_names(event, names, known):
                raise AuditFailure(step.n, f"{what}, {event.seal.id}, does not fit the season. {reason}")
        season = evolve(season, step, head)


def _validate_names(event: ev.Citation, names: SeasonNames, known: Names) -> str | None:
    if names.tournaments.get(event.tournament) != known.title:
        return "Its record has another title."
    players = (player for finish in event.finishes for player in finish.players)
    other = next((player for player in players if names.players.get(player) != known.players.get(player)), None)
    return other and f"Its record has another name for player {other}."


def _interventions(steps: Sequence[Step[Any]], names: SeasonNames) -> Iterator[Intervention]:
    """Tells what rests on a director's word, and could have changed the league table."""
    has_results = False
    for step in steps:
        match event := step.events[0]:
            case ev.TournamentAdded():
                has_results = True
            case ev.TournamentRemoved():
                told = f"{names.player(event.director)} took {names.tournament(event.tournament)} out of the season."
                yield Intervention(step.n, "removal", told)
            case ev.CountingChanged() if has_results:
                told = f"In step {step.n}, {names.player(event.director)} changed how the season adds up."
                yield Intervention(step.n, "counting", told)
            case ev.PlayersMerged():
                told = f"Player {event.other} counts as {names.player(event.kept)}, on a director's word."
                yield Intervention(step.n, "merge", told)
            case _:
                pass
