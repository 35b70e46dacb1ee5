"""A connection to one seat of a game at a server, through the Python client."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from msgspec import ValidationError, convert
from msgspec.structs import replace

from ...domain.games.registry import find_game
from ...domain.log.step import ID_LENGTH
from ...domain.rules.options import Options, configure
from ...domain.rules.refusal import InputError
from ...domain.rules.words import listed
from ...services.client import BadReceipt, Client, ClientError, GameSight, StepSight
from ...services.files.disk import printable
from ...services.problems import STATUS, Problem, accepted
from .. import games, store
from ..terminal import output

GUEST = "Guest"

_CONNECT_SECONDS = 3  # Short, to report a mistyped address soon. A seated player waits longer, for a restart.


class RemoteConnection:
    """Plays one seat at a server. A thread receives the steps, so that they can be shown while the user types."""

    live = True

    def __init__(
        self, client: Client, game_id: str, invitation: str | None, resume_command: str, receipts: Path
    ) -> None:
        self.own_seats: Sequence[int] = [client.join(game_id, invitation=invitation)]
        self.names: Sequence[str] = client.names(game_id)
        self._sight = client.get(game_id)
        self.game = accepted(find_game(self._sight.game))
        self._client = client
        self._id = game_id
        self._comeback = resume_command
        self._receipts = receipts
        self._steps: list[StepSight] = []
        self._received: SimpleQueue[StepSight | Exception] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    def catch_up(self) -> None:
        with _as_problems():
            players, self._sight = self._sight.players, self._client.get(self._id)
            if self._sight.players != players or None in players:
                self.names = self._client.names(self._id)
        if self._sight.seat is None:
            raise Problem("conflict", "You have given up your seat at this table.")
        self.own_seats = [self._sight.seat]
        self._wait_for(self._sight.version, None)

    def wait_for_step(self, seconds: float | None) -> bool:
        return self._wait_for(self._sight.version + 1, seconds)

    def sight(self, viewer: int | None) -> GameSight:
        try:
            return replace(self._sight, view=convert(self._sight.view, self.game.view_type, str_keys=True))
        except ValidationError as error:
            raise Problem("unavailable", f"This version cannot draw the server's table: {error}.") from None

    def steps_after(self, after: int, viewer: int | None) -> list[tuple[int, str]]:
        return [(step.n, step.told) for step in self._steps[after + 1 : self._sight.version + 1]]

    def move(self, seat: int, notation: str) -> None:
        with _as_problems():
            self._client.move(self._id, notation, self._sight.version)

    def print_resume_hint(self) -> None:
        output.line(f"Your receipts are in {self._receipts}")
        if not self._sight.finished:
            output.line(f"Go on with: {self._comeback}")

    def _listen(self) -> None:
        try:
            with _as_problems():
                for step in self._client.follow(self._id):
                    self._received.put(step)
            self._received.put(Problem("unavailable", "The server ended the game's stream before the game."))
        except Exception as error:
            self._received.put(error)

    def _wait_for(self, n: int, seconds: float | None) -> bool:
        """Waits for step `n`, and says whether it has arrived."""
        while len(self._steps) <= n:
            try:
                received = self._received.get(timeout=seconds)
            except Empty:
                return False
            if isinstance(received, Exception):
                raise received
            self._steps.append(received)
        return True


@contextmanager
def join_at_server(
    url: str, game: str | None, options: Options, token: str | None, name: str | None, invitation: str | None
) -> Iterator[RemoteConnection]:
    """Takes a seat at a server. It first signs up if there is no token, and creates a game if `game` is a kind."""
    home = store.settings().home
    home.mkdir(0o700, parents=True, exist_ok=True)
    key_file = home / "player.key"
    with _as_problems():
        with Client(url, token, patience=_CONNECT_SECONDS, signing_key=key_file) as client:
            game = _waiting_table(client, token) if game is None else game
            _check(client, game, options, token, invitation)
            new_token = None if token else client.sign_up(printable(name or GUEST)).token
            game_id = game.lower() if games.is_id(game) else client.create(game, options)
        if not games.is_id(game_id):
            raise Problem("unavailable", "The server's id for the game is not an id.")
        join_command = f"decklog play {game_id} --server {shlex.quote(url)}"
        resume_command = f"{join_command} --token {shlex.quote(new_token or 'YOUR_TOKEN')}"
        receipts = home / "receipts" / f"{game_id}.jsonl"
        receipts.parent.mkdir(0o700, exist_ok=True)  # A receipt names the cards that its holder gave away.
        if new_token:
            output.say(f"You are signed up as {name or GUEST}. Keep your token secret, and come back with:")
            output.line(f"  {resume_command}")
        with Client(url, token or new_token, receipts=receipts, signing_key=key_file) as client:
            connection = RemoteConnection(client, game_id, invitation, resume_command, receipts)
            sight = connection.sight(None)
            if sight.keys and sight.keys[connection.own_seats[0]]:
                output.line(f"Moves from here are signed with your key {client.public_key}")
            else:
                output.line("Your moves are not signed, because your seat has no key.")
            if None in sight.players and not (sight.reserved or sight.private or sight.finished):
                output.say("Others can join with:")
                output.line(f"  {join_command} --players NAME")
            yield connection


def _waiting_table(client: Client, token: str | None) -> str:
    if token is None:
        raise Problem("bad-request", "Say what to play, or give your --token to go to the table that waits for you.")
    match client.waiting():
        case []:
            raise Problem("not-found", "No table waits for you now.")
        case [only]:
            return only
        case several:
            raise Problem("ambiguous", f"Several tables wait for you. Name one: {listed(several, 'or')}.")


def _check(client: Client, game: str, options: Options, token: str | None, invitation: str | None) -> None:
    """Refuses a request that would fail later, before anybody is signed up or seated for it."""
    if not games.is_id(game):
        accepted(configure(accepted(find_game(game)).options, options))
        return
    if len(game) < ID_LENGTH:
        raise Problem("bad-request", "A server needs the game's whole id. Give none for the table that waits for you.")
    sight = client.get(game.lower())
    accepted(find_game(sight.game))
    if sight.cause and None in sight.players and sight.seat is None:
        raise Problem("conflict", "The table has ended without starting, so no seat can be taken.")
    if sight.private and not (sight.invitation or invitation):
        raise Problem("forbidden", "This table is private. Give its whole link in place of its id.")
    if token is None and None not in sight.players:
        raise Problem("conflict", "Every seat is taken. If one is yours, give its --token.")


@contextmanager
def _as_problems() -> Iterator[None]:
    try:
        yield
    except BadReceipt as error:
        raise InputError(error.detail) from None
    except ClientError as error:
        raise Problem(error.code if error.code in STATUS else "unavailable", error.detail) from None
