"""One player, or a spectator, at one server."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from os import PathLike
from pathlib import Path
from secrets import token_hex
from typing import Self
from urllib.parse import quote

from msgspec import Struct, json

from ...domain.log.notes import BadNote, Verifier
from ..answers import Credentials, GameSight, StepSight
from .errors import ClientError, bad_receipt
from .receipts import Receipts, expect, is_same_move
from .wire import Wire, read


class _Turn(Struct):
    id: str


class Client:
    """Without a `token` it is a spectator, until it signs up. Threads may share one.

    `key` pins the host's verifier key, which is otherwise learnt once. Receipts are appended to the file `receipts`.
    A call gives up when it has been failing for `patience` seconds.
    """

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        key: str | None = None,
        receipts: str | PathLike[str] | None = None,
        patience: float = 60,
    ) -> None:
        self._key = None if key is None else _verifier(key, "bad-request")
        self._receipts = Receipts(None if receipts is None else Path(receipts))
        self._seats: dict[str, int] = {}
        self._wire = Wire(url, patience)
        if token is not None:
            self._wire.authorize(token)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._wire.close()

    @property
    def receipts(self) -> list[str]:
        """Every receipt that the host has signed for this client, oldest first."""
        return self._receipts.notes

    def sign_up(self, name: str) -> Credentials:
        """Makes a player, and is that player from now on. The token is shown this once."""
        made = read(self._wire.post("/v1/players", {"name": name}, repeatable=False), Credentials)
        self._wire.authorize(made.token)
        return made

    def create(
        self,
        kind: str,
        options: Mapping[str, str | int | None] | None = None,
        *,
        clock: Mapping[str, float | str] | None = None,
        invited: Sequence[str] | None = None,
    ) -> str:
        """Opens a table, and gives its id. Nobody is seated yet."""
        body = {"game": kind, "options": options and dict(options), "clock": clock and dict(clock), "invited": invited}
        return read(self._wire.post("/v1/games", body, repeatable=False), str, "id")

    def join(self, game_id: str, seat: int | None = None) -> int:
        """Takes a seat, or finds the one that this player has."""
        key, before = self._host_key(), self.get(game_id)
        if before.seat is not None and seat in (None, before.seat):
            return self._seats.setdefault(game_id, before.seat)
        # Chosen only now that the host is committed to its secret, so that it cannot pick one to suit.
        entropy = token_hex(16)
        answer = self._wire.post(_path(game_id, "/seats"), {"seat": seat, "entropy": entropy}, repeatable=True)
        taken = read(answer, int, "seat") if seat is None else seat
        receipt = self._receipts.accept(read(answer, str, "receipt"), key)
        expect(receipt, id=game_id, seat=taken, commitment=before.commitment, entropy=json.encode(entropy).decode())
        if receipt.n <= before.version:
            raise bad_receipt(f"step {receipt.n} was written before this player sat down")
        self._seats[game_id] = taken
        return taken

    def get(self, game_id: str) -> GameSight:
        """The game as this player sees it. `view` is plain data."""
        return read(self._wire.get(_path(game_id)), GameSight)

    def names(self, game_id: str) -> list[str]:
        """What each seat's player is called."""
        return read(self._wire.get(_path(game_id, "/seats")), list[str])

    def move(self, game_id: str, move: str, expected_version: int | None = None) -> GameSight:
        """Moves once, however often it must be sent. If the game is past `expected_version`, the error is `stale`."""
        key, body = self._host_key(), {"move": move, "expected_version": expected_version}
        after = read(self._wire.post(_path(game_id, "/moves"), body, repeatable=True, key=token_hex(16)), GameSight)
        receipt = self._receipts.accept(after.receipt, key)
        expect(receipt, id=game_id, seat=self._seats.get(game_id, after.seat))
        if expected_version is not None:
            expect(receipt, n=expected_version + 1)
        if receipt.n > after.version:
            raise bad_receipt(f"the game has no step {receipt.n}")
        if receipt.move is None or not is_same_move(after.game, move, receipt.move):
            raise bad_receipt(f"its move is {receipt.move!r}, not {move!r}")
        return after

    def follow(self, game_id: str, after: int = -1) -> Generator[StepSight, None, None]:
        """Each step after step `after`, once and in order, as it is made, until the game ends."""
        key, last = self._host_key(), after
        for data in self._wire.events(_path(game_id, "/stream"), lambda: last):  # noqa: B023  It resumes from the latest.
            step = read(data, StepSight)
            receipt = self._receipts.accept(step.receipt, key)
            expect(receipt, id=game_id, n=step.n, hash=step.hash)
            expect(receipt, n=last + 1)
            if step.n:
                self._receipts.agree(game_id, last, step.prev or "")
            last = step.n
            yield step

    def turns(self, game_id: str | None = None) -> Generator[GameSight, None, None]:
        """The game whenever it waits for this player, until it ends. With no id, any of its games, for ever."""
        sights = self._turns_anywhere() if game_id is None else self._changes(game_id)
        with closing(sights):
            yield from (sight for sight in sights if sight.seat in sight.awaited)

    def waiting(self) -> list[str]:
        """The ids of the games that wait for this player now: to move, or to take a seat that is reserved."""
        return [turn.id for turn in read(self._wire.get("/v1/me/turns"), list[_Turn])]

    def record(self, game_id: str) -> bytes:
        """The sealed record of a game that has ended."""
        return self._wire.get(_path(game_id, "/record"))

    def _changes(self, game_id: str) -> Generator[GameSight, None, None]:
        sight = self.get(game_id)
        yield sight
        for step in self.follow(game_id, sight.version):
            if step.n > sight.version:
                sight = self.get(game_id)
                yield sight

    def _turns_anywhere(self) -> Generator[GameSight, None, None]:
        for data in self._wire.events("/v1/me/stream"):
            yield self.get(read(data, str, "id"))

    def _host_key(self) -> Verifier:
        if self._key is None:
            self._key = host_key(self._wire)
        return self._key


def host_key(wire: Wire) -> Verifier:
    keys = read(wire.get("/v1/keys"), list[str], "keys")
    return _verifier(keys[0] if keys else "", "bad-answer")


def _verifier(key: str, code: str) -> Verifier:
    try:
        return Verifier.parse(key.strip())
    except BadNote as error:
        raise ClientError(code, f"The host's key cannot be read: {error}.") from None


def _path(game_id: str, rest: str = "") -> str:
    return f"/v1/games/{quote(game_id, safe='')}{rest}"
