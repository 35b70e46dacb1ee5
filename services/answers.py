"""The response bodies that the server and the client share. A reader ignores fields that it does not know."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ..domain.log.step import Signed


class Credentials(Struct, frozen=True):
    """A player's id and token. The token is shown only once, since the store keeps only its hash."""

    id: str
    token: str


class GameSight(Struct):
    """A game after step `version`, as `seat` or a spectator sees it. Only the response to a move has a `receipt`.

    `clocks` are the milliseconds that each seat had left at `time`, which is the time of that step. The clocks of the
    `awaited` seats are running. Asking for a table that waits for players also gives its `creator`, who may cancel it.
    `head` is the hash of step `version`. Only a signed game has `keys`: each seat's public key, if it has one.
    While a `private` table waits, its creator and its players are given the `invitation` that others need to sit.
    """

    id: str
    game: str
    version: int
    finished: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    cause: str | None
    awaited: tuple[int, ...]
    seat: int | None
    view: Any
    legal: list[str]
    players: tuple[str | None, ...]
    paused: bool
    time: int | None
    clocks: tuple[int, ...] | None
    commitment: str | None
    receipt: str | None
    tournament: str | None = None
    reserved: tuple[str, ...] | None = None
    parent: str | None = None
    creator: str | None = None
    head: str | None = None
    keys: tuple[str | None, ...] | None = None
    private: bool = False
    invitation: str | None = None


class StepSight(Struct, frozen=True):
    """A step, with its hash and a description in `told`. What the caller may not see is null or empty.

    On a stream, it comes with a receipt.
    """

    n: int
    prev: str | None
    time: int | None
    by: int | None
    move: str | None
    events: Sequence[Any]
    salt: str | None
    hash: str
    told: str
    receipt: str | None = None
    signed: Signed | None = None


class TournamentStep(Struct, frozen=True):
    """A step in words, with a receipt. Its `events` are withheld while they hold a result on a hidden board."""

    n: int
    time: int | None
    events: Sequence[Any]
    hash: str
    told: str
    receipt: str


class LedgerHead(Struct, frozen=True):
    """The ledger's current state. `checkpoint` and each of the `notices` is a signed note."""

    size: int
    checkpoint: str
    notices: list[str]


class LedgerEntry(Struct, frozen=True):
    """One leaf of the ledger. `text` is the text of the seal of log `id`."""

    index: int
    id: str
    text: str
