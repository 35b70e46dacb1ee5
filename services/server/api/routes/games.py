from functools import partial
from typing import Annotated, Any

from litestar import Response, delete, get, post, put
from litestar.params import FromPath, FromQuery, HeaderParameter, JSONBody, QueryParameter
from msgspec import Meta, Struct, field

from ....answers import GameSight, StepSight
from ....application.games import forks, play, records, timeouts, views
from ....application.games.names import current_names
from ....application.games.visibility import viewer_of
from ....application.host import Host
from ....application.lobby import GamePage, game_page
from ....application.model import Filter, JobAnswer, Player, Status
from ....application.session import ReadSession
from ....application.streams import StoredGame
from ....application.unit_of_work import UnitOfWork
from ...live.listeners import GameListener
from ..fields import (
    MOST_STEPS,
    After,
    At,
    Base64,
    Before,
    Body,
    ClockRequest,
    Entropy,
    GameOptions,
    LastEventId,
    Made,
    PageSize,
    PlayerId,
    RequestKey,
    ShortText,
    SmallInt,
    StepCount,
    ViewAs,
    download,
    viewer,
)
from ..jobs import JOB, as_json, in_one_part, through_job
from ..moves import IDEMPOTENCY_KEY, Mover, MoveRequest, move
from ..request import ApiRequest
from ..streams import MEDIA_TYPE as STREAM_TYPE
from ..streams import EventStream

RECORD_TYPE = "application/x-ndjson"

IdempotencyKey = Annotated[str | None, HeaderParameter(name="Idempotency-Key", pattern=IDEMPOTENCY_KEY)]
Complete = Annotated[bool, QueryParameter(description="List every move in `legal`, also those that are much alike.")]


class NewGame(Body, frozen=True):
    """A game to create. With `invited`, only those players and the caller may take a seat.

    At a `private` table, the others need its `invitation`. In a `signed` game, a seat can have a key, and then signs
    its moves.
    """

    game: ShortText
    options: GameOptions = field(default_factory=dict)
    clock: ClockRequest | None = None
    invited: Annotated[list[ShortText], Meta(max_length=32)] | None = None
    signed: bool = False
    private: bool = False


class SeatRequest(Body, frozen=True):
    """The seat to take. `entropy` is any text, mixed into the shuffle: choose it after reading the `commitment`.

    In a signed game, `key` is the Ed25519 public key that will sign the seat's moves. A private table needs its
    `invitation`.
    """

    seat: SmallInt | None = None
    entropy: Entropy | None = None
    key: Base64 | None = None
    invitation: ShortText | None = None


class KeyRequest(Body, frozen=True):
    """A seat's new public key. Without the old key's `signature`, an audit lists the change as an intervention."""

    key: Base64
    seen: SmallInt | None = None
    signature: Base64 | None = None


ANY_SEAT = SeatRequest()


class Seated(Struct, frozen=True):
    seat: int
    receipt: str


class ForkRequest(Body, frozen=True):
    """Where to fork. With `reseed`, what was not dealt by step `at` is shuffled again."""

    at: SmallInt
    reseed: bool = False
    private: bool = False


@post("/games")
async def create_game(request: ApiRequest, data: JSONBody[NewGame], key: RequestKey = None) -> Made:
    """Creates a game. Nobody is seated yet."""

    def create(uow: UnitOfWork, caller: Player) -> Made:
        clock, most = data.clock and data.clock.clock(), request.node.host.settings.limits
        asked = data.game, data.options, clock, data.invited
        return Made(play.open_table(uow, caller, *asked, most, signed=data.signed, private=data.private).id)

    return await request.write_once(key, create, Made)


@delete("/games/{game_id:str}", status_code=200)
async def cancel_game(request: ApiRequest, game_id: FromPath[str]) -> GameSight:
    """For the player who opened it, or a director: cancels a table that has not started."""
    return views.sight(await request.write(lambda uow, caller: play.cancel(uow, caller, game_id)), None)


@get("/games")
async def list_games(
    request: ApiRequest,
    game: FromQuery[str | None] = None,
    status: FromQuery[Status | None] = None,
    player: PlayerId = None,
    before: Before = None,
    limit: PageSize = 50,
) -> GamePage:
    """Lists the games, newest first."""
    return await request.read(lambda session, _: game_page(session, Filter(game, status, player), before, limit))


@get("/games/{game_id:str}")
async def get_game(
    request: ApiRequest, game_id: FromPath[str], at: At = None, seat: ViewAs = None, complete: Complete = False
) -> GameSight:
    """The game as the caller may see it.

    With `at`, it is the game after that step. While the table waits for players, the answer names its `creator`. The
    creator and the players of a private table also get its `invitation`.
    """

    def query(session: ReadSession, caller: Player | None) -> tuple[GameSight, bool]:
        sight = views.game_sight(session, caller, game_id, at, viewer(seat), complete=complete)
        return sight, at is None and timeouts.outage_precedes_move(session, game_id, sight.seat)

    sight, outage_is_due = await request.read(query, play=at is None and not complete)
    if outage_is_due:
        most = request.node.host.settings.limits
        await request.write(lambda uow, _: timeouts.apply_timeouts(uow, game_id, most), play=True)
        sight, _ = await request.read(query, play=True)
    return sight


@get("/games/{game_id:str}/seats")
async def list_seats(request: ApiRequest, game_id: FromPath[str]) -> list[str]:
    """The name of each seat's player."""
    return await request.read(lambda session, _: current_names(session, session.game(game_id).table))


@post("/games/{game_id:str}/seats")
async def take_seat(request: ApiRequest, game_id: FromPath[str], data: JSONBody[SeatRequest] = ANY_SEAT) -> Seated:
    """Takes a seat, or confirms a reserved one. The game starts when it is full. It is safe to send again."""
    done = await request.write(
        lambda uow, caller: play.join(uow, caller, game_id, data.seat, data.entropy, data.key, data.invitation),
        play=True,
    )
    return Seated(done.seat, request.node.signer.sign(done.receipt.text))


@put("/games/{game_id:str}/seats/key")
async def change_key(request: ApiRequest, game_id: FromPath[str], data: JSONBody[KeyRequest]) -> GameSight:
    """Gives the caller's seat another key, as for a second device. All seats see it. It is safe to send again.

    A seat's key can change at most 20 times in a game.
    """
    asked = game_id, data.key, data.seen, data.signature
    done = await request.write(lambda uow, caller: play.change_key(uow, caller, *asked), play=True)
    return views.sight(done.table, done.seat, request.node.signer.sign(done.receipt.text))


@delete("/games/{game_id:str}/seats", status_code=200)
async def leave_seat(request: ApiRequest, game_id: FromPath[str]) -> GameSight:
    """Gives the caller's seat back, at a table that has not started.

    A reserved seat cannot be left.
    """
    return views.sight(await request.write(lambda uow, caller: play.leave(uow, caller, game_id)), None)


@post("/games/{game_id:str}/moves", status_code=200)
async def make_move(
    request: ApiRequest, game_id: FromPath[str], data: JSONBody[MoveRequest], key: IdempotencyKey = None
) -> GameSight:
    """Makes a move, and responds once it is durable. A refused move is 422, and a stale version is 409."""
    return await move(request.node, Mover(request.required_token, game_id, key, request.address), data)


@get("/games/{game_id:str}/steps")
async def list_steps(
    request: ApiRequest,
    game_id: FromPath[str],
    after: After = -1,
    limit: StepCount = MOST_STEPS,
    seat: ViewAs = None,
) -> list[StepSight]:
    """The steps as the caller may see them.

    Each has its `hash`, and a sentence in `told`.
    """
    return await request.read(
        lambda session, caller: views.step_sights(session, caller, game_id, after, limit, viewer(seat))
    )


@get("/games/{game_id:str}/stream", media_type=STREAM_TYPE)
async def stream_steps(
    request: ApiRequest, game_id: FromPath[str], after: After = -1, last: LastEventId = None
) -> Response[str]:
    """Streams the steps as server-sent events, each with a receipt, until the game ends. An event's id is its `n`."""

    def admit(session: ReadSession, caller: Player | None) -> tuple[Player | None, StoredGame]:
        viewer_of(session, game := session.game(game_id), caller)
        return caller, game

    caller, stored = await request.read(admit, play=True)
    after = after if last is None else last
    if not stored.live and after >= stored.table.version:
        return Response("", status_code=204)  # This tells a browser to stop reconnecting.
    return EventStream(request, GameListener(caller, game_id, after))


@get("/games/{game_id:str}/record", media_type=RECORD_TYPE)
async def get_record(request: ApiRequest, game_id: FromPath[str]) -> Response[bytes]:
    """The sealed record, once the game has ended."""
    record = await request.read(lambda session, _: bytes(records.export(session, game_id)))
    return download(record, f"{game_id}.jsonl")


@post("/games/{game_id:str}/forks", tags=[JOB])
async def fork_game(
    request: ApiRequest, game_id: FromPath[str], data: JSONBody[ForkRequest], key: RequestKey = None
) -> Response[Made]:
    """Forks a game that has ended. The fork is a study: its seats are joined anew, and it keeps no secrets."""
    await request.read(lambda session, _: records.public_game(session, game_id))
    caller = await request.caller()
    part = partial(_fork, request.node.host, caller, game_id, data, await request.identity(key))
    return await through_job(request, in_one_part(part), caller)


def _fork(host: Host[Any], caller: Player, game_id: str, asked: ForkRequest, request: bytes | None) -> JobAnswer:
    made = forks.open_fork(host, caller, game_id, asked.at, not asked.reseed, private=asked.private, request=request)
    return as_json(Made(made), 201)


ROUTES = [
    create_game,
    cancel_game,
    list_games,
    get_game,
    list_seats,
    take_seat,
    change_key,
    leave_seat,
    make_move,
    list_steps,
    stream_steps,
    get_record,
    fork_game,
]
