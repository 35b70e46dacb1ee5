"""Audits a game's record by deciding every step again. It needs only the file."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from msgspec import UNSET, Struct, ValidationError, convert

from ..log.canonical import same_canonical_form
from ..log.chain import AuditFailure, Chain, Verdict, check_format, check_time_and_salt, read_header
from ..log.chance import commit
from ..log.formats import Upgraded
from ..log.interventions import summed_up
from ..log.notes import Verifier
from ..log.receipts import Receipts, check_names, check_receipts
from ..log.record import Record
from ..log.step import Step, by_host
from ..rules.draw import Draw
from ..rules.game import AnyGame
from ..rules.refusal import Refusal, illegal
from ..rules.transcript import Entry, Lineup
from ..rules.words import listed, quoted, worded
from . import referee, signing
from .events import (
    WITHOUT_RESULT,
    Abandoned,
    Cancelled,
    Created,
    Directed,
    Expired,
    Forked,
    Joined,
    KeyChanged,
    Left,
    Outage,
    Resigned,
    Revealed,
    TimedOut,
)
from .evolve import decoder_for, evolve, game_of
from .history import game_entry, secrets_in
from .interventions import interventions_in
from .signers import Signers
from .signing import HashOf
from .step_writer import scripted_id
from .table import Table
from .terms import Board, Committed, Scripted, Seeded, Terms

SCRIPTED = "The deals and throws are as somebody wrote them down: only the rules can be checked."
UNFINISHED = "The game is unfinished."
OWN_TABLE = "One of the players made a step as a director. Only the audit of the tournament can say if it had cause."
LEGAL = "Every move is legal, and the scores follow from the moves."

Secrets = Mapping[str, str]
"""Secrets, keyed by their commitments."""


class Audit(Struct, frozen=True):
    """An audit's verdict, with as much of the record's content as was found valid."""

    verdict: Verdict
    table: Table | None = None
    chain: Chain | None = None
    lineups: Sequence[Lineup] = ()


def audit(
    record: Record, pinned: Verifier | None = None, withheld: str | None = None, receipts: Receipts = ()
) -> Audit:
    """Checks a record's chain, seal, draws and moves.

    `pinned` is the key that must have signed it. `withheld` is the secret of a running game, which only its host has.
    """
    log_id = table = chain = None
    try:
        if not record.lines:
            raise AuditFailure(0, "The record has no steps.")
        header = read_header(record.lines[0])
        log_id = header.id
        if other := {"Founded": "tournament", "SeasonCreated": "season"}.get(header.type):
            raise AuditFailure(0, f"This is a {other}'s record, not a game's. Audit the bundle that it came in.")
        game = game_of(record.lines[0])
        chain = Chain(record, decoder_for(game))
        enclosed = chain.closing and chain.closing.secret
        secrets = secrets_in([*chain.steps, *chain.steps_after_failure()], withheld or enclosed)
        segments: list[Table] = []
        for step, head in zip(chain.steps, chain.hashes, strict=False):
            if table is None:
                _check_creation(game, step)
            else:
                _check_step(table, step, secrets, chain.hashes.__getitem__)
                if type(step.events[0]) is Forked:
                    segments.append(table)
            table = evolve(table, step, head)
            log_id = table.setup.id
        chain.check(log_id, pinned)
        assert table is not None
        _check_end(table, chain.steps, enclosed, withheld)
        lineups = _lineups(game, chain)
        check_receipts(chain, receipts, table.setup.commitment)
        renamed = check_names(chain, receipts, partial(_names_at_step, lineups))
    except AuditFailure as failure:
        return Audit(failure.verdict(log_id, chain, pinned), table, chain)
    caveats = [*chain.caveats(pinned, closed=table.closed), *dict.fromkeys(_caveats([*segments, table])), *renamed]
    signers, interventions = Signers(table, chain.steps), list(interventions_in(chain.steps, game.seat_names))
    caveats += [*signers.caveats(), *_directed_by_a_player(table, chain.steps), *summed_up(interventions)]
    proved = [chain.proved(), LEGAL, *_proved_of_chance([*segments, table])]
    proved += [] if table.setup.scripted else signers.proved()
    verdict = Verdict(log_id, True, caveats=caveats, proved=proved, interventions=interventions)
    return Audit(verdict, table, chain, lineups)


def _check_creation(game: AnyGame, step: Step[Any]) -> None:
    event = step.events[0]
    if not isinstance(event, Created) or event.chance is None or _entry(step) != by_host(event) or step.signed:
        raise AuditFailure(0, "The first step does not open a game.")
    check_format(step, game.format_needed(event.options), event.format)
    if reason := game.validate_options(event.options):
        raise AuditFailure(0, reason)
    scripted = isinstance(event.chance, Scripted)
    _check_terms(game, event.terms, step, scripted)
    _check_time_and_salt(step, None, scripted)


def _check_terms(game: AnyGame, terms: Terms, step: Step[Any], scripted: bool) -> None:
    if (scripted and terms != Terms()) or (terms.reserved is not None and len(terms.reserved) != game.seats):
        raise AuditFailure(step.n, "The terms of the table do not fit its game.")


def _check_time_and_salt(step: Step[Any], earlier: int | None, scripted: bool) -> None:
    if not scripted:
        check_time_and_salt(step, earlier)
    elif step.time is not None or step.salt is not None:
        raise AuditFailure(step.n, "The game claims to be an import, but its step has a time or a salt.")


def _check_step(table: Table, step: Step[Any], secrets: Secrets, hash_of: HashOf) -> None:
    _check_time_and_salt(step, table.time, table.setup.scripted and not isinstance(step.events[0], Forked))
    expected = _expected_entry(table, step, secrets, hash_of)
    if type(expected) is Refusal:
        raise AuditFailure(step.n, worded(expected.reason, table.game.seat_names))
    if expected.by != step.by or expected.move != step.move or not same_canonical_form(expected.events, step.events):
        raise AuditFailure(step.n, _difference(table, _entry(step), expected))
    if step.signed and (step.move is None or type(step.events[0]) is TimedOut):
        raise AuditFailure(step.n, "The step has a player's signature, but no player made a move in it.")


def _expected_entry(table: Table, step: Step[Any], secrets: Secrets, hash_of: HashOf) -> Entry | Refusal:
    """Returns the entry that an honest host would have written for the same request, or why it would have refused."""
    game, first, now = table.setup.game, step.events[0], step.time or 0
    kind = type(first)
    if kind is Forked:
        _check_terms(game, first.terms, step, scripted=False)
        return _fork(table, first)
    if table.closed:
        return illegal("A step follows the end of the game.")
    if kind is Upgraded and step.time == table.time:
        return by_host(first)
    if table.outcome:
        if kind is Revealed and commit(first.secret) != table.setup.commitment:
            return illegal("The secret is not the one that the host committed to.")
        return referee.closing(table, secrets.get(table.setup.commitment or ""))
    if table.started and (draw := game.due(table.state)):
        return _draw(table, draw, step, secrets.get(table.setup.commitment or ""))
    if kind is Outage:
        return referee.record_outage(table, first, now)
    if table.clocks and (late := referee.time_out(table, now)):
        return late
    if kind is TimedOut:
        return illegal("No clock had run out.")
    if kind is Joined:
        return referee.join(table, first.seat, first.player, first.entropy, None if first.key is UNSET else first.key)
    if kind is KeyChanged:
        return referee.change_key(table, first, hash_of)
    if kind is Left:
        return referee.leave(table, first.seat)
    if kind in (Cancelled, Expired):
        return referee.call_off(table, first)
    if kind is Abandoned:
        return referee.abandon(table, first)
    if step.by is not None and step.move is not None:
        signed = step.signed or None
        refusal = referee.no_such_seat(game, step.by) or signing.validate_move(table, step.by, signed, hash_of)
        expected = refusal or referee.move(table, step.by, signed.text if signed else step.move)
        if type(expected) is Refusal:
            return illegal(f"The move {quoted(step.move)} is not allowed. {expected.reason}")
        return expected
    directed = isinstance(first, Directed) or (kind is Resigned and first.director)
    if directed and not table.setup.scripted:
        return referee.direct(table, first)
    return illegal("It is no move, and no draw was due.")


def _fork(table: Table, event: Forked) -> Entry | Refusal:
    if event.parent != table.id or event.id == table.id:
        return illegal("The fork does not name the game before it as its parent.")
    if (None if event.secret is None else commit(event.secret)) != table.setup.commitment:
        return illegal("The fork does not reveal the secret that its parent committed to.")
    if event.kept and not event.study:
        return illegal("A fork that counts must have fresh chance.")
    if not (event.study or event.terms.tournament):
        return illegal("Only a tournament's replay is a fork that counts.")
    return by_host(event)


def _draw(table: Table, draw: Draw, step: Step[Any], secret: str | None) -> Entry | Refusal:
    """Returns the expected entry for a draw.

    Without the secret, only the pool can be checked. The audit then fails later, where the secret should be revealed.
    """
    picks = table.picks(draw, secret)
    if picks is None:
        picks = table.game.picked(step.events)
        if not draw.allows(picks):
            return illegal(f"The {draw.purpose} is due, and this cannot be it. {draw.validate(picks) or ''}".rstrip())
    return Entry(None, None, table.game.draw(table.state, picks))


def _entry(step: Step[Any]) -> Entry:
    return Entry(step.by, step.move, tuple(step.events))


def _difference(table: Table, logged: Entry, expected: Entry) -> str:
    game = table.game
    draw = game.due(table.state) if table.started and not table.outcome else None
    if draw and logged.by is None and (picks := game.picked(logged.events)) != game.picked(expected.events):
        pairs = zip(picks, game.picked(expected.events), strict=False)
        was, due = next(((a, b) for a, b in pairs if a != b), ("something else", "this"))
        return f"The {draw.purpose} is not what chance gave: the log has {quoted(was)} in place of {quoted(due)}."
    told = worded(" ".join(filter(None, (event.tell() for event in expected.events))), game.seat_names)
    return f"The step is not what the rules give, which is: {told}"


def _check_end(table: Table, steps: Sequence[Step[Any]], enclosed: str | None, withheld: str | None) -> None:
    setup, end = table.setup, len(steps)
    if not table.closed and (table.outcome or (table.running and _hosted_draw_due(table))):
        raise AuditFailure(end, "The log stops before a step that is written together with its last one.")
    encloses = isinstance(setup.source, Board) or (setup.study and not table.closed)
    if enclosed is not None and not encloses:
        raise AuditFailure(None, "The closing line holds a secret that does not belong there.")
    secret = withheld or enclosed
    revealed = isinstance(setup.source, Committed) and table.closed
    if setup.commitment and not revealed and (secret is None or commit(secret) != setup.commitment):
        raise AuditFailure(end, "The secret that the host committed to is never revealed: the log may be cut off.")
    if setup.scripted:
        entries = [entry for entry in map(game_entry, steps) if entry.events]
        if setup.id != scripted_id(setup.game, setup.options, entries):
            raise AuditFailure(0, "The game claims to be an import, but its id is not the hash of what was played.")


def _hosted_draw_due(table: Table) -> bool:
    return not table.setup.scripted and table.game.due(table.state) is not None


def _lineups(game: AnyGame, chain: Chain) -> list[Lineup]:
    try:
        lineups = convert(chain.closing and chain.closing.names, list[Lineup])
    except ValidationError:
        lineups = None
    if lineups is None or any(len(lineup.seats) != game.seats for lineup in lineups):
        raise AuditFailure(None, "The names do not fit the seats.")
    return lineups


def _names_at_step(lineups: Sequence[Lineup], step: Step[Any]) -> tuple[str, Sequence[str]]:
    seats = next((lineup.seats for lineup in reversed(lineups) if lineup.step <= step.n), ())
    return seats[step.by] if seats and step.by is not None else "", seats


def _directed_by_a_player(table: Table, steps: Sequence[Step[Any]]) -> list[str]:
    """Only a tournament's game can have passed with such a step."""
    firsts = (step.events[0] for step in steps[table.setup.step :]) if table.setup.terms.tournament else ()
    directors = {event.director for event in firsts if isinstance(event, Directed | Resigned) and event.director}
    return [OWN_TABLE] if any(referee.own_game(table, director) for director in directors) else []


def _proved_of_chance(segments: Sequence[Table]) -> Iterator[str]:
    """Tells of the draws since the last fork that has any which were written down, and not made by chance."""
    setups = [table.setup for table in segments]
    drawn = list(takewhile(lambda setup: not (setup.scripted or (setup.kept and setup.kept.script)), setups[::-1]))
    if drawn:
        since = f" after step {drawn[-1].step}" if len(drawn) < len(setups) else ""
        seeded = any(isinstance(setup.source, Seeded) or setup.kept for setup in drawn)
        source = "the game's seed" if seeded else "the secret that the host committed to before play"
        yield f"Each card and die{since} follows from {source}."


def _caveats(segments: Sequence[Table]) -> Iterator[str]:
    """Yields what the audit cannot prove. `segments` holds the table before each fork, and the final table."""
    for table in segments:
        setup = table.setup
        if setup.scripted:
            yield SCRIPTED
        elif isinstance(setup.source, Seeded):
            yield "Chance was seeded: whoever chose the seed could know every card."
        elif setup.kept:
            yield "The fork kept its parent's chance, which was known by then."
        elif isinstance(setup.source, Committed) and table.started and None in table.entropy:
            silent = [seat for seat, entropy in enumerate(table.entropy) if entropy is None]
            yield f"No entropy came from seat {listed(silent)}, who had to trust the others' shuffle."
    outcome = segments[-1].outcome
    if outcome is None or outcome.cause == "aborted":
        yield "The game was aborted, and is unfinished." if outcome else UNFINISHED
    elif outcome.cause in WITHOUT_RESULT:
        yield "The game never started."
