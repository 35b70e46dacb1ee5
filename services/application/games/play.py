"""Opening a game, sitting down and moving."""

from collections.abc import Sequence
from functools import partial

from msgspec import UNSET, Struct, json

from ....domain.games.registry import find_game
from ....domain.log.canonical import digest
from ....domain.log.chance import commit
from ....domain.log.statements import Receipt
from ....domain.log.step import Signed
from ....domain.rules.options import Options, configure
from ....domain.rules.refusal import Refusal
from ....domain.table import referee, signing
from ....domain.table.events import Cancelled, Joined, KeyChanged
from ....domain.table.evolve import decoder_for
from ....domain.table.step_writer import StepWriter, created
from ....domain.table.table import Table
from ....domain.table.terms import Clock, Committed, Seeded, Terms
from ...files.disk import printable
from ...problems import Problem, accepted
from ...settings import Limits
from ..model import IdempotencyRecord, Player
from ..players.access import check_one_id
from ..unit_of_work import UnitOfWork, new_id, new_secret, salt
from . import invitations, limits, refusals, steps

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
    *,
    signed: bool = False,
    private: bool = False,
) -> Table:
    """Creates a game for a player of a server. With `guests`, only they and its creator may sit."""
    invited = None if guests is None else tuple(dict.fromkeys([creator.id, *(uow.player(each).id for each in guests)]))
    writer = new_game(kind, chosen, uow.now, Terms(clock, invited, signed=signed))
    limits.check_open_tables(uow, creator, most)
    if private:
        invitations.issue(uow, writer.table.id)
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
    uow: UnitOfWork,
    player: Player,
    game_id: str,
    seat: int | None = None,
    entropy: str | None = None,
    key: str | None = None,
    invitation: str | None = None,
) -> Accepted:
    """Seats a player. Asking again for the seat that one has is a retry, and gets the same receipt."""
    writer = steps.writer_for(uow, game_id)
    table, entropy = writer.table, entropy or None
    if (held := referee.held_seat(table, player.id)) is not None:
        n = table.joined_at[held]
        [line] = uow.lines(game_id, n - 1, n)
        joined = decoder_for(table.game).decode(line).events[0]
        if seat not in (None, held) or (entropy, key) != (joined.entropy, joined.key or None):
            raise Problem("conflict", f"You have seat {held} at this table already.")
        return _joined(table, player, joined, n, digest(line))
    if player.has_token and not table.setup.terms.reserved:
        invitations.check(uow, uow.game(game_id), player, invitation)
        if any(table.players):
            check_one_id(uow, player, table.players)
    code = "conflict" if table.setup.terms.admits(player.id) else "forbidden"
    entry = accepted(referee.join(table, seat, player.id, entropy, key), code)
    link = writer.enter(entry)
    return _joined(steps.save(uow, writer), player, link.step.events[0], link.step.n, link.hash)


def change_key(
    uow: UnitOfWork, player: Player, game_id: str, key: str, seen: int | None, signature: str | None
) -> Accepted:
    """Gives the player's seat another key. Asking for the key that it has is a retry, and writes nothing."""
    writer = steps.writer_for(uow, game_id)
    table, seat = writer.table, _own_seat(writer.table, player)
    if (own := signing.key_of(table, seat)) and own.key == key:
        return Accepted(table, seat, Receipt(game_id, table.version, table.head))
    event = KeyChanged(seat, key, UNSET if seen is None else seen, UNSET if signature is None else signature)
    link = writer.enter(accepted(referee.change_key(table, event, partial(_hash_of, uow, game_id))))
    return Accepted(steps.save(uow, writer), seat, Receipt(game_id, link.step.n, link.hash, key=key))


def move(
    uow: UnitOfWork,
    player: Player,
    game_id: str,
    notation: str,
    expected: int | None = None,
    key: str | None = None,
    signed: Signed | None = None,
) -> Accepted:
    """Makes a player's move. One that is sent again with its Idempotency-Key gets the first answer."""
    seat = _own_seat(uow.game(game_id).table, player)
    if key is not None and (earlier := uow.earlier_move(game_id, player.id, key)):
        return _again(uow, earlier, seat, notation)
    done = move_seat(uow, game_id, seat, notation, expected, signed)
    if key is not None:
        record = IdempotencyRecord(game_id, player.id, key, notation, done.receipt.n, done.table.version)
        uow.changes.idempotency_records.append(record)
    return done


def move_seat(
    uow: UnitOfWork, game_id: str, seat: int, notation: str, expected: int | None = None, signed: Signed | None = None
) -> Accepted:
    """Makes a seat's move. The caller has checked who may play that seat."""
    writer = steps.writer_for(uow, game_id)
    if (writer.table.keys or signed) and (
        refusal := signing.validate_move(writer.table, seat, signed, partial(_hash_of, uow, game_id))
    ):
        raise Problem(refusal.code, refusal.reason)
    if expected not in (None, version := writer.table.version):
        raise refusals.keep_refusal(
            uow, writer, seat, notation, "stale", f"The game is at version {version}, not {expected}."
        )
    entry = referee.move(writer.table, seat, notation)
    if isinstance(entry, Refusal):
        raise refusals.keep_refusal(uow, writer, seat, notation, entry.code, entry.reason)
    link = writer.enter(entry, signed)
    return Accepted(steps.save(uow, writer), seat, Receipt(game_id, link.step.n, link.hash, seat, entry.move))


def _hash_of(uow: UnitOfWork, game_id: str, n: int) -> str:
    return digest(uow.lines(game_id, n - 1, n)[0])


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


def _joined(table: Table, player: Player, event: Joined, n: int, step_hash: str) -> Accepted:
    entropy, name = (json.encode(text).decode() for text in (event.entropy, player.name))
    brought = table.setup.commitment, entropy, name, event.key or None
    return Accepted(table, event.seat, Receipt(table.id, n, step_hash, event.seat, None, *brought))
