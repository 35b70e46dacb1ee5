"""Opening a game, sitting down and moving."""

from collections.abc import Sequence

from msgspec import Struct, json

from ....domain.games.registry import find_game
from ....domain.log.canonical import digest
from ....domain.log.chance import commit
from ....domain.log.statements import Receipt
from ....domain.rules.options import Options, configure
from ....domain.rules.refusal import Refusal
from ....domain.table import referee
from ....domain.table.events import Cancelled
from ....domain.table.evolve import decoder_for
from ....domain.table.step_writer import StepWriter, created
from ....domain.table.table import Table
from ....domain.table.terms import Clock, Committed, Seeded, Terms
from ...files.disk import printable
from ...problems import Problem, accepted
from ...settings import Limits
from ..model import IdempotencyRecord, Player
from ..unit_of_work import UnitOfWork, new_id, new_secret, salt
from . import limits, refusals, steps

NO_TERMS = Terms()


class Accepted(Struct, frozen=True):
    """An accepted move or seat, with the table after all that followed. Sign the receipt only after the commit."""

    table: Table
    seat: int
    receipt: Receipt


def new_game(kind: str, chosen: Options, now: int, terms: Terms = NO_TERMS, seed: str | None = None) -> StepWriter:
    """Makes a new game, without storing it."""
    game = accepted(find_game(kind))
    options = accepted(configure(game.options, chosen))
    secret = new_secret()
    source = Committed(commit(secret)) if seed is None else Seeded(printable(seed))
    first = created(new_id(), game, options, source, terms)
    return StepWriter.opening(first, secret if seed is None else None, now, salt)


def create(uow: UnitOfWork, kind: str, chosen: Options, terms: Terms = NO_TERMS, seed: str | None = None) -> Table:
    return steps.save_new(uow, new_game(kind, chosen, uow.now, terms, seed))


def open_table(
    uow: UnitOfWork,
    creator: Player,
    kind: str,
    chosen: Options,
    clock: Clock | None,
    guests: Sequence[str] | None,
    most: Limits,
) -> Table:
    """Creates a game for a player of a server. With `guests`, only they and its creator may sit."""
    invited = None if guests is None else tuple(dict.fromkeys([creator.id, *(uow.player(each).id for each in guests)]))
    writer = new_game(kind, chosen, uow.now, Terms(clock, invited))
    limits.check_open_tables(uow, creator, most)
    return steps.save_new(uow, writer, creator.id)


def cancel(uow: UnitOfWork, caller: Player, game_id: str) -> Table:
    """Ends a table that has not started."""
    writer = steps.writer_for(uow, game_id)
    if caller.id != uow.game(game_id).metadata.creator and not caller.directs:
        raise Problem("forbidden", "Only the player who opened a table, or a director, can cancel it.")
    writer.enter(accepted(referee.call_off(writer.table, Cancelled(caller.id)), "conflict"))
    return steps.save(uow, writer)


def leave(uow: UnitOfWork, player: Player, game_id: str) -> Table:
    """Frees the player's seat at a table that has not started."""
    writer = steps.writer_for(uow, game_id)
    writer.enter(accepted(referee.leave(writer.table, _own_seat(writer.table, player)), "conflict"))
    return steps.save(uow, writer)


def join(
    uow: UnitOfWork, player: Player, game_id: str, seat: int | None = None, entropy: str | None = None
) -> Accepted:
    """Seats a player. Asking again for the seat that one has is a retry, and gets the same receipt."""
    writer = steps.writer_for(uow, game_id)
    table, entropy = writer.table, entropy or None
    held = table.seat_of(player.id) if player.role in ("player", "director") else None
    if held is not None:
        if seat not in (None, held) or entropy != table.entropy[held]:
            raise Problem("conflict", f"You have seat {held} at this table already.")
        n = table.joined_at[held]
        return _joined(table, player, held, n, digest(uow.lines(game_id, n - 1, n)[0]))
    code = "conflict" if table.setup.terms.admits(player.id) else "forbidden"
    entry = accepted(referee.join(table, seat, player.id, entropy), code)
    link = writer.enter(entry)
    assert entry.by is not None
    return _joined(steps.save(uow, writer), player, entry.by, link.step.n, link.hash)


def move(
    uow: UnitOfWork, player: Player, game_id: str, notation: str, expected: int | None = None, key: str | None = None
) -> Accepted:
    """Makes a player's move. One that is sent again with its Idempotency-Key gets the first answer."""
    seat = _own_seat(uow.game(game_id).table, player)
    if key is not None and (earlier := uow.earlier_move(game_id, player.id, key)):
        return _again(uow, earlier, seat, notation)
    done = move_seat(uow, game_id, seat, notation, expected)
    if key is not None:
        record = IdempotencyRecord(game_id, player.id, key, notation, done.receipt.n, done.table.version)
        uow.changes.idempotency_records.append(record)
    return done


def move_seat(uow: UnitOfWork, game_id: str, seat: int, notation: str, expected: int | None = None) -> Accepted:
    """Makes a seat's move. The caller has checked who may play that seat."""
    writer = steps.writer_for(uow, game_id)
    if expected not in (None, version := writer.table.version):
        raise refusals.keep_refusal(
            uow, writer, seat, notation, "stale", f"The game is at version {version}, not {expected}."
        )
    entry = referee.move(writer.table, seat, notation)
    if isinstance(entry, Refusal):
        raise refusals.keep_refusal(uow, writer, seat, notation, entry.code, entry.reason)
    link = writer.enter(entry)
    return Accepted(steps.save(uow, writer), seat, Receipt(game_id, link.step.n, link.hash, seat, entry.move))


def _own_seat(table: Table, player: Player) -> int:
    if (seat := table.seat_of(player.id)) is None:
        raise Problem("forbidden", "You have no seat at this table.")
    return seat


def _again(uow: UnitOfWork, earlier: IdempotencyRecord, seat: int, notation: str) -> Accepted:
    """Returns the answer that the first try got."""
    if notation != earlier.move:
        raise Problem("retry-key-reused", "You have used this Idempotency-Key for another move in this game.")
    table = uow.state_at(uow.game(earlier.game_id), earlier.version)
    uow.changes.needs_sequencer |= table.closed  # The first try may have died before the sequencer ran.
    [line] = uow.lines(earlier.game_id, earlier.n - 1, earlier.n)
    logged = decoder_for(table.game).decode(line).move
    return Accepted(table, seat, Receipt(earlier.game_id, earlier.n, digest(line), seat, logged))


def _joined(table: Table, player: Player, seat: int, n: int, step_hash: str) -> Accepted:
    entropy, name = (json.encode(text).decode() for text in (table.entropy[seat], player.name))
    return Accepted(table, seat, Receipt(table.id, n, step_hash, seat, None, table.setup.commitment, entropy, name))
