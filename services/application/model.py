"""The values that use cases and repositories pass to each other."""

from typing import Literal

from msgspec import Struct

from ...domain.rules.transcript import Lineup
from ...domain.tournaments.views import Status as TournamentStatus

Role = Literal["player", "director", "local", "bot", "own-bot"]
Status = Literal["open", "running", "paused", "finished", "unfinished"]
Origin = Literal["hosted", "seeded", "import", "fork"]

Labels = dict[tuple[str, str], tuple[str, str | None]]
"""A tournament's free text: from (kind, key) to (text, salt). Only a reason has a salt."""


class Player(Struct, frozen=True, omit_defaults=True):
    """Somebody who can sit at a table. A `local` player is at the host's own terminal. Like a bot, it has no token.

    An `own-bot` is a user's program, which plays with a token as a person does.
    After a merge, `merged_into` is the id under which this person is kept.
    """

    id: str
    name: str
    role: Role
    merged_into: str | None = None

    @property
    def directs(self) -> bool:
        return self.role in ("director", "local")

    @property
    def is_bot(self) -> bool:
        return self.role in ("bot", "own-bot")

    @property
    def has_token(self) -> bool:
        return self.role not in ("local", "bot")


def has_role(player_id: str | None, role: Literal["local", "bot"]) -> bool:
    """Tells the host's own players by their ids, with no query."""
    return player_id is not None and player_id.startswith(f"{role}-")


class StoredLineup(Lineup, frozen=True):
    """A lineup as the store keeps it. For a player of this host in `players`, the current name is shown."""

    players: tuple[str | None, ...] = ()


class LogMetadata(Struct, frozen=True):
    """What is stored beside a log when it is created. It never changes.

    An import says where it was `imported_from`, and an imported record brings its own `closing` line.
    `lineups` and an import's `warnings` are JSON. `creator` is the player who opened a game at a server. Only such
    games have limits.
    """

    kind: str
    secret: str | None
    lineups: bytes = b"[]"
    imported_from: str | None = None
    closing: bytes | None = None
    creator: str | None = None
    warnings: bytes | None = None


class IdempotencyRecord(Struct, frozen=True):
    """A move that was accepted under an Idempotency-Key. Its step is `n`, and the game then stood at `version`."""

    game_id: str
    player: str
    key: str
    move: str
    n: int
    version: int


class RefusedAttempt(Struct, frozen=True):
    """A move that was refused. While the game runs, only its own seat is shown `move` and `reason`."""

    seat: int
    time: int
    version: int
    code: str
    move: str | None
    reason: str | None


class Filter(Struct, frozen=True):
    """Which games of the lobby to list."""

    game: str | None = None
    status: Status | None = None
    player: str | None = None


class Listing(Struct, frozen=True):
    """A game in the lobby. `cause` says how it ended. A tournament's `ruling` may have overruled that ending."""

    id: str
    game: str
    origin: Origin
    status: Status
    version: int
    finished: bool
    scores: list[int]
    winners: list[int]
    awaited: list[int]
    names: list[str]
    created: int | None
    parent: str | None
    tournament: str | None
    cause: str | None
    ruling: str | None = None


class Turn(Struct, frozen=True, omit_defaults=True):
    """A game that waits for this seat: to move or, if it is only `reserved`, to be taken."""

    id: str
    version: int
    seat: int
    tournament: str | None = None
    reserved: bool = False


class TournamentListing(Struct, frozen=True):
    """A tournament in the list. `position` is the `before` that gives the next page."""

    id: str
    position: int
    game: str
    created: int | None
    system: str
    status: TournamentStatus
    title: str


class Rating(Struct, frozen=True):
    """A player's strength at one game. `rating` is `mu` less three times `sigma`."""

    player: str
    name: str
    mu: float
    sigma: float
    rating: float
    games: int


class RatingPoint(Struct, frozen=True):
    """A player's rating after so many `games`. `log` is the last one or its tournament, which closed at `time`."""

    log: str
    time: int | None
    mu: float
    sigma: float
    rating: float
    games: int


class JobProgress(Struct, frozen=True):
    """How far a long job has come: `done` of `total` parts. Once it has `ended`, ask for its answer."""

    id: str
    status: Literal["queued", "running", "ended"]
    done: int
    total: int


class JobAnswer(Struct, frozen=True):
    """The response to the request that started a job. With a `filename`, it is a file to save."""

    body: bytes
    media_type: str = "application/json"
    filename: str | None = None
    status: int = 200


class JobRecord(Struct, frozen=True):
    """A job in the store. Its `answer` has no body here. With an `owner`, only that player may read it."""

    progress: JobProgress
    owner: str | None
    polled: bool = True
    answer: JobAnswer | None = None
