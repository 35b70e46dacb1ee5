"""Opening a game, sitting down and moving."""

from collections.abc import Sequence
from secrets import token_hex

from msgspec import Struct, json

from ....domain.games.registry import find_game
from ....domain.log.canonical import digest
from ....domain.log.chance import commit
from ....domain.log.statements import Receipt
from ....domain.log.step import ID_LENGTH
from ....domain.rules.options import Options, configure
from ....domain.rules.refusal import Refusal
from ....domain.rules.transcript import Entry
from ....domain.rules.words import worded
from ....domain.table import referee
from ....domain.table.events import Joined
from ....domain.table.evolve import decoder_for, fold
from ....domain.table.step_writer import StepWriter, created
from ....domain.table.table import Table
from ....domain.table.terms import Committed, Seeded, Terms
from ...files.disk import printable
from ...problems import Problem, accepted
from ...storage import event_store
from ..players import access
from ..session import Player
from ..streams import StoredGame
from ..unit_of_work import IdempotencyRecord, UnitOfWork, salt
from . import refusals
from .names import current_names

NO_TERMS = Terms()


class Accepted(Struct, frozen=True):
    """The table once a step and all that it made due were written. Sign the receipt only after the commit."""

    table: Table
    seat: int
    receipt: Receipt


class _Stale(Struct, frozen=True):
    reason: str
    code: str = "stale"


def new_id() -> str:
    return token_hex(ID_LENGTH // 2)


def new_secret() -> str:
    return token_hex(32)


def draft(kind: str, chosen: Options, now: int, terms: Terms = NO_TERMS, seed: str | None = None) -> StepWriter:
    """A new game that is not stored yet."""
    game = accepted(find_game(kind))
    options = accepted(configure(game.options, chosen))
    secret = new_secret()
    source = Committed(commit(secret)) if seed is None else Seeded(printable(seed))
    first = created(new_id(), game, options, source, terms)
    return StepWriter.opening(first, secret if seed is None else None, now, salt)


def store(uow: UnitOfWork, writer: StepWriter) -> Table:
    uow.open(StoredGame(writer.table, writer.secret, imported=False), [link.line for link in writer.links])
    return writer.table


def create(uow: UnitOfWork, kind: str, chosen: Options, terms: Terms = NO_TERMS, seed: str | None = None) -> Table:
    return store(uow, draft(kind, chosen, uow.now, terms, seed))


def invite(uow: UnitOfWork, creator: Player, guests: Sequence[str]) -> tuple[str, ...]:
    """Those who may sit at a table that is for invited players only. Its creator is one."""
    return tuple(dict.fromkeys([creator.id, *(access.get_player(uow, guest).id for guest in guests)]))


def join(
    uow: UnitOfWork, player: Player, game_id: str, seat: int | None = None, entropy: str | None = None
) -> Accepted:
    """Asking again for the seat that one has is a retry, and gets the same receipt."""
    writer = uow.writer(game_id)
    table, entropy = writer.table, entropy or None
    held = table.seat_of(player.id) if player.role in ("player", "director") else None
    if held is not None:
        if seat not in (None, held) or entropy != table.entropy[held]:
            raise Problem("conflict", f"You have seat {held} at this table already.")
        return _joined(table, player, held, *_step_of_joining(uow, table, held))
    code = "conflict" if table.setup.terms.admits(player.id) else "forbidden"
    entry = accepted(referee.join(table, seat, player.id, entropy), code)
    link = writer.enter(entry)
    assert entry.by is not None
    return _joined(uow.keep(writer).table, player, entry.by, link.step.n, link.hash)


def move(
    uow: UnitOfWork, player: Player, game_id: str, notation: str, expected: int | None = None, key: str | None = None
) -> Accepted:
    seat = uow.game(game_id).table.seat_of(player.id)
    if seat is None:
        raise Problem("forbidden", "You have no seat at this table.")
    writer = uow.writer(game_id)
    decision = _decide(writer.table, seat, notation, expected)
    if key is not None and (earlier := uow.retry(game_id, player.id, key, unlikely=isinstance(decision, Entry))):
        return _again(uow, earlier, seat, notation)
    done = _carry_out(uow, writer, seat, notation, decision)
    if key is not None:
        uow.remember(IdempotencyRecord(game_id, player.id, key, notation, done.receipt.n, done.table.version))
    return done


def move_seat(uow: UnitOfWork, game_id: str, seat: int, notation: str, expected: int | None = None) -> Accepted:
    writer = uow.writer(game_id)
    return _carry_out(uow, writer, seat, notation, _decide(writer.table, seat, notation, expected))


def _decide(table: Table, seat: int, notation: str, expected: int | None) -> Entry | Refusal | _Stale:
    if expected in (None, table.version):
        return referee.move(table, seat, notation)
    return _Stale(f"The game is at version {table.version}, not {expected}.")


def _carry_out(
    uow: UnitOfWork, writer: StepWriter, seat: int, notation: str, decision: Entry | Refusal | _Stale
) -> Accepted:
    table = writer.table
    if not isinstance(decision, Entry):
        refusals.note(uow, table.id, seat, notation, decision.code, decision.reason)
        raise Problem(decision.code, worded(decision.reason, current_names(uow, table)))
    link = writer.enter(decision)
    return Accepted(uow.keep(writer).table, seat, Receipt(table.id, link.step.n, link.hash, seat, decision.move))


def _again(uow: UnitOfWork, earlier: IdempotencyRecord, seat: int, notation: str) -> Accepted:
    """The answer that the first try got."""
    if notation != earlier.move:
        raise Problem("retry-key-reused", "You have used this Idempotency-Key for another move in this game.")
    lines = event_store.lines(uow.db, earlier.game, upto=earlier.version)
    table, line = fold(lines), lines[earlier.n]
    logged = decoder_for(table.game).decode(line).move
    return Accepted(table, seat, Receipt(earlier.game, earlier.n, digest(line), seat, logged))


def _step_of_joining(uow: UnitOfWork, table: Table, seat: int) -> tuple[int, str]:
    decode = decoder_for(table.game).decode
    for line in reversed(event_store.lines(uow.db, table.id)):
        step = decode(line)
        if step.by == seat and isinstance(step.events[0], Joined):
            return step.n, digest(line)
    raise AssertionError("a seated player has joined")


def _joined(table: Table, player: Player, seat: int, n: int, step_hash: str) -> Accepted:
    entropy, name = (json.encode(text).decode() for text in (table.entropy[seat], player.name))
    return Accepted(table, seat, Receipt(table.id, n, step_hash, seat, None, table.setup.commitment, entropy, name))
