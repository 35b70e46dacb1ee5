"""Checks the players' signatures at a table. Each covers the history that its player had seen."""

from collections.abc import Callable

from msgspec import UNSET

from ..log import player_keys
from ..log.statements import SignedKey, SignedMove
from ..log.step import Signed
from ..rules.refusal import Refusal, illegal, malformed
from .events import KeyChanged
from .table import SeatKey, Table

HashOf = Callable[[int], str]
"""Returns the hash of one of the table's earlier steps."""

MOST_KEY_CHANGES = 20
"""Each is a step, and so makes the moves stale that the other seats are sending."""


def key_of(table: Table, seat: int) -> SeatKey | None:
    return table.keys[seat] if table.keys else None


def validate_key(table: Table, key: str) -> Refusal | None:
    if not table.setup.terms.signed:
        return illegal("This game was not opened as a signed one, so its seats have no keys.")
    return None if player_keys.is_key(key) else malformed("A key is the 32 bytes of an Ed25519 public key, in base64.")


def validate_move(table: Table, seat: int, signed: Signed | None, hash_of: HashOf) -> Refusal | None:
    """Says why a seat cannot move with this signature, or without one, if it cannot."""
    if (own := key_of(table, seat)) is None:
        return malformed("This seat has no key, so its moves are not signed.") if signed else None
    if signed is None:
        return Refusal("unsigned", "This seat has a key, and cannot move without its signature.")
    if isinstance(seen := _seen(table, own, signed.seen, hash_of), Refusal):
        return seen
    if player_keys.is_signed(SignedMove(table.id, seat, seen, signed.text), own.key, signed.signature):
        return None
    return Refusal("unsigned", "The seat's key has not signed this move, in this game and after these steps.")


def validate_key_change(table: Table, event: KeyChanged, hash_of: HashOf) -> Refusal | None:
    own = key_of(table, event.seat)
    if own and own.changes >= MOST_KEY_CHANGES:
        return illegal(f"A seat's key is changed at most {MOST_KEY_CHANGES} times in a game.")
    if event.signature is UNSET and event.seen is UNSET:
        return None
    if event.signature is UNSET or event.seen is UNSET or own is None:
        return malformed("A change of key is signed by the seat's old key, with both `seen` and `signature`.")
    if isinstance(seen := _seen(table, own, event.seen, hash_of), Refusal):
        return seen
    if player_keys.is_signed(SignedKey(table.id, event.seat, seen, event.key), own.key, event.signature):
        return None
    return Refusal("unsigned", "The seat's old key has not signed this change of key.")


def _seen(table: Table, own: SeatKey, n: int, hash_of: HashOf) -> str | Refusal:
    """A signature must have seen the seat's own last step. So it counts once, although others may move meanwhile."""
    if not own.last_step <= n <= table.version:
        return Refusal("stale", f"The signature is for step {n}. It must be from {own.last_step} to {table.version}.")
    return f"{n} {table.head if n == table.version else hash_of(n)}"
