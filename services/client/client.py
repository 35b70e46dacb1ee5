"""The client through which one player, or a spectator, uses one server."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from copy import copy
from os import PathLike
from pathlib import Path
from secrets import token_hex
from typing import Self
from urllib.parse import quote

from msgspec import Struct, json
from msgspec.structs import asdict

from ...domain.log.statements import SignedMove
from ..answers import Credentials, GameSight, StepSight, TournamentStep
from .errors import ClientError, bad_receipt
from .host_keys import HostKey, parse_key
from .player_key import PlayerKey
from .receipts import Receipts, expect, is_same_move
from .transport import HttpTransport, read


class _WaitingGame(Struct):
    id: str


class _MoveRequest(Struct, frozen=True):
    move: str
    expected_version: int | None
    seen: int | None = None
    signature: str | None = None


class Client:
    """Plays and watches games at a server, and checks the receipts that it signs. Threads may share one.

    Without a `token` it is a spectator, until it signs up. `key` is the host's verifier key; without it, the key is
    fetched once. Receipts are appended to the file `receipts`. A call gives up after failing for `patience` seconds.
    With the key file `signing_key`, which is made if it is missing, the client opens signed games and signs its moves.
    """

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        key: str | None = None,
        receipts: str | PathLike[str] | None = None,
        patience: float = 60,
        signing_key: str | PathLike[str] | None = None,
    ) -> None:
        self._pinned = None if key is None else parse_key(key, "bad-request")
        self._key: HostKey | None = None
        self._receipts = Receipts(None if receipts is None else Path(receipts))
        self._seats: dict[str, int] = {}
        self._player_key = None if signing_key is None else PlayerKey(Path(signing_key))
        self._shown: dict[str, GameSight] = {}
        self._http = HttpTransport(url, patience)
        if token is not None:
            self._http.authorize(token)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    @property
    def receipts(self) -> list[str]:
        """Every receipt that the host has signed for this client, oldest first."""
        return self._receipts.notes

    @property
    def public_key(self) -> str | None:
        """The public half of `signing_key`, as an audit prints it."""
        return self._player_key and self._player_key.public

    def sign_up(self, name: str, *, bot: bool = False) -> Credentials:
        """Creates a player, and acts as that player from now on. The token is shown only once.

        With `bot`, the host's statistics count this player's games as bots' games.
        """
        path = "/v1/players?bot=true" if bot else "/v1/players"
        made = read(self._http.post(path, {"name": name}, repeatable=False), Credentials)
        self._http.authorize(made.token)
        return made

    def create(
        self,
        kind: str,
        options: Mapping[str, str | int | None] | None = None,
        *,
        clock: Mapping[str, float | str] | None = None,
        invited: Sequence[str] | None = None,
    ) -> str:
        """Creates a game, and returns its id. Nobody is seated yet."""
        body = {"game": kind, "options": options and dict(options), "clock": clock and dict(clock), "invited": invited}
        signed = {"signed": True} if self._player_key else {}
        return read(self._http.post("/v1/games", body | signed, repeatable=False), str, "id")

    def join(self, game_id: str, seat: int | None = None, *, invitation: str | None = None) -> int:
        """Takes a seat and returns its number. A player who is already seated gets the same seat.

        A private table needs the `invitation` that its link ends in.
        """
        key, before = self._host_key(), self.get(game_id)
        if before.seat is not None and seat in (None, before.seat):
            self._seats[game_id] = before.seat
            return before.seat
        # Chosen after the host has committed to its secret, so that the host cannot pick a secret to match it.
        entropy = token_hex(16)
        own_key = self.public_key if before.keys else None
        body = {"seat": seat, "entropy": entropy, "key": own_key, "invitation": invitation}
        answer = self._http.post(_path(game_id, "/seats"), body, repeatable=True)
        taken = read(answer, int, "seat") if seat is None else seat
        receipt = self._receipts.accept(read(answer, str, "receipt"), key)
        expect(receipt, id=game_id, seat=taken, commitment=before.commitment, entropy=json.encode(entropy).decode())
        expect(receipt, key=own_key)
        if receipt.n <= before.version:
            raise bad_receipt(f"step {receipt.n} was written before this player sat down")
        self._seats[game_id] = taken
        return taken

    def seat_bot(self, game_id: str, bot: str = "heuristic", seat: int | None = None) -> int:
        """Gives a free seat to one of the server's own bots, and returns that seat. This player must be seated."""
        answer = self._http.post(_path(game_id, "/bots"), {"bot": bot, "seat": seat}, repeatable=False)
        return read(answer, int, "seat")

    def leave(self, game_id: str) -> None:
        """Gives this player's seat back, at a table that has not started."""
        self._seats.pop(game_id, None)
        self._http.delete(_path(game_id, "/seats"))

    def cancel(self, game_id: str) -> None:
        """Ends a table that has not started. Only the player who created it, or a director, may."""
        self._http.delete(_path(game_id))

    def get(self, game_id: str) -> GameSight:
        """Returns the game as this player sees it. `view` is plain data."""
        return self._show(game_id, self._http.get(_path(game_id)))

    def names(self, game_id: str) -> list[str]:
        """Returns the name of each seat's player."""
        return read(self._http.get(_path(game_id, "/seats")), list[str])

    def move(self, game_id: str, move: str, expected_version: int | None = None) -> GameSight:
        """Makes a move exactly once, even if it must be resent.

        If the game is past `expected_version`, the error is `stale`.
        """
        key, body = self._host_key(), _MoveRequest(move, expected_version)
        if self._player_key:
            body = self._signed(game_id, body, self._player_key)
        answer = self._http.post(_path(game_id, "/moves"), asdict(body), repeatable=True, key=token_hex(16))
        after = self._show(game_id, answer)
        receipt = self._receipts.accept(after.receipt, key)
        expect(receipt, id=game_id, seat=self._seats.get(game_id, after.seat))
        if body.expected_version is not None:
            expect(receipt, n=body.expected_version + 1)
        if receipt.n > after.version:
            raise bad_receipt(f"the game has no step {receipt.n}")
        if receipt.move is None or not is_same_move(after.game, move, receipt.move):
            raise bad_receipt(f"its move is {receipt.move!r}, not {move!r}")
        return after

    def follow(self, game_id: str, after: int = -1) -> Generator[StepSight, None, None]:
        """Yields each step after step `after`, once and in order, as it is made, until the game ends."""
        key, last = self._host_key(), after
        for data in self._http.events(_path(game_id, "/stream"), lambda: last):  # noqa: B023  It resumes from the latest.
            step = read(data, StepSight)
            receipt = self._receipts.accept(step.receipt, key)
            expect(receipt, id=game_id, n=step.n, hash=step.hash)
            expect(receipt, n=last + 1)
            if step.n:
                self._receipts.check_hash(game_id, last, step.prev or "")
            last = step.n
            yield step

    def follow_tournament(self, tournament_id: str, after: int = -1) -> Generator[TournamentStep, None, None]:
        """Yields each step of a tournament after step `after`, once and in order, until it closes."""
        key, last = self._host_key(), after
        path = f"/v1/tournaments/{quote(tournament_id, safe='')}/stream"
        for data in self._http.events(path, lambda: last):  # noqa: B023  It resumes from the latest.
            step = read(data, TournamentStep)
            # The receipt's id is not compared, because an amendment has a log of its own.
            receipt = self._receipts.accept(step.receipt, key)
            expect(receipt, n=step.n, hash=step.hash)
            expect(receipt, n=last + 1)
            last = step.n
            yield step

    def turns(self, game_id: str | None = None) -> Generator[GameSight, None, None]:
        """Yields the game whenever it waits for this player, until it ends.

        With no id, it yields any of the player's games, and never ends.
        """
        sights = self._turns_anywhere() if game_id is None else self._changes(game_id)
        with closing(sights):
            yield from (sight for sight in sights if sight.seat in sight.awaited)

    def waiting(self) -> list[str]:
        """Returns the ids of the games that wait for this player now: to move, or to take a reserved seat."""
        return [turn.id for turn in read(self._http.get("/v1/me/turns"), list[_WaitingGame])]

    def record(self, game_id: str) -> bytes:
        """Returns the sealed record of a game that has ended."""
        return self._http.get(_path(game_id, "/record"))

    def _show(self, game_id: str, answer: bytes) -> GameSight:
        """Reads a game, and remembers it if a move may have to be signed after it."""
        sight = read(answer, GameSight)
        if self._player_key and not sight.finished:
            self._shown[game_id] = copy(sight)
        else:
            self._shown.pop(game_id, None)
        return sight

    def _signed(self, game_id: str, asked: _MoveRequest, key: PlayerKey) -> _MoveRequest:
        """Signs a move after the step that it was chosen at, if the seat has a key."""
        sight, expected = self._shown.get(game_id), asked.expected_version
        if sight is None or sight.version != expected:
            sight = self.get(game_id)
        if (seat := sight.seat) is None or not sight.keys or not sight.keys[seat]:
            return asked
        _check_version(sight, expected)
        self._receipts.check_hash(game_id, sight.version, sight.head or "")
        if sight.keys[seat] != key.public:
            sight, expected = self._take_over(game_id, key), None if expected is None else expected + 1
            _check_version(sight, expected)
        statement = SignedMove(game_id, seat, f"{sight.version} {sight.head}", asked.move)
        return _MoveRequest(asked.move, expected, sight.version, key.sign(statement))

    def _take_over(self, game_id: str, key: PlayerKey) -> GameSight:
        """Gives this client's key to a seat that was last played on another device."""
        sight = self._show(game_id, self._http.put(_path(game_id, "/seats/key"), {"key": key.public}))
        receipt = self._receipts.accept(sight.receipt, self._host_key())
        expect(receipt, id=game_id, n=sight.version, hash=sight.head)
        if receipt.key is not None:  # A request that was sent twice gets the receipt of the latest step.
            expect(receipt, key=key.public)
        return sight

    def _changes(self, game_id: str) -> Generator[GameSight, None, None]:
        sight = self.get(game_id)
        yield sight
        for step in self.follow(game_id, sight.version):
            if step.n > sight.version:
                sight = self.get(game_id)
                yield sight

    def _turns_anywhere(self) -> Generator[GameSight, None, None]:
        for data in self._http.events("/v1/me/stream"):
            yield self.get(read(data, str, "id"))

    def _host_key(self) -> HostKey:
        if self._key is None:
            self._key = HostKey(self._http, self._pinned)
        return self._key


def _check_version(sight: GameSight, expected: int | None) -> None:
    if expected not in (None, sight.version):
        raise ClientError("stale", f"The game is at version {sight.version}, not {expected}.")


def _path(game_id: str, rest: str = "") -> str:
    return f"/v1/games/{quote(game_id, safe='')}{rest}"
