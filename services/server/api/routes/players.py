from typing import Annotated

from litestar import Response, delete, get, post, put
from litestar.params import FromPath, HeaderParameter, JSONBody, QueryParameter

from ....answers import Credentials
from ....application import directing, merging
from ....application.games import views
from ....application.model import Player, Turn
from ....application.players import access
from ....application.players.candidates import Candidate
from ...live.listeners import TurnAndRulingListener, TurnListener
from ..fields import Body, Named, PageSize, PlayerId, ShortText
from ..request import ApiRequest
from ..streams import MEDIA_TYPE, EventStream

AsBot = Annotated[
    bool, QueryParameter(description="The player is a program that makes its own moves. Statistics count it as a bot.")
]
WithRulings = Annotated[
    bool, QueryParameter(description="Also sends each ruling that concerns the caller, as an event named `ruling`.")
]
NewToken = Annotated[
    str | None,
    HeaderParameter(
        name="New-Token",
        pattern="^dk[0-9a-f]{64}$",
        description="The token to issue: `dk` and 256 random bits in hex. Store it first, and no lost answer loses it.",
    ),
]


class Appointment(Body, frozen=True):
    director: bool


class Merge(Body, frozen=True):
    other: ShortText


class SignUp(Body, frozen=True):
    open: bool


@post("/players")
async def sign_up(
    request: ApiRequest, data: JSONBody[Named], bot: AsBot = False, token: NewToken = None
) -> Credentials:
    """Creates a player, whose token is shown only once. While sign-up is closed, only a director can do this.

    The store keeps only the token's hash. With `bot=true` the role is `own-bot`, which cannot direct.
    """
    role = "own-bot" if bot else "player"
    return await request.write_as_anybody(
        lambda uow, caller: access.sign_up(uow, caller, data.name, role, token=token, careful=request.careful)
    )


@get("/players")
async def list_players(request: ApiRequest, after: PlayerId = None, limit: PageSize = 200) -> list[Player]:
    """For directors: the players in order of id."""
    return await request.read_as(lambda session, caller: access.list_players(session, caller, after or "", limit))


@get("/players/{player_id:str}")
async def get_player(request: ApiRequest, player_id: FromPath[str]) -> Player:
    """A player's name and role. After a merge, `merged_into` is the id that was kept."""
    return await request.read(lambda session, _: session.player(player_id))


@put("/players/{player_id:str}/name")
async def rename_player(request: ApiRequest, player_id: FromPath[str], data: JSONBody[Named]) -> Player:
    """For the player or a director: changes the name. No log is changed."""
    return await request.write(
        lambda uow, caller: access.rename(uow, caller, player_id, data.name, careful=request.careful)
    )


@delete("/players/{player_id:str}/name", status_code=200)
async def erase_name(request: ApiRequest, player_id: FromPath[str]) -> Player:
    """For the player or a director: erases the name. The player's games still pass an audit."""
    return await request.write(lambda uow, caller: access.rename(uow, caller, player_id, None))


@post("/players/{player_id:str}/token")
async def replace_token(request: ApiRequest, player_id: FromPath[str], token: NewToken = None) -> Credentials:
    """For the player or a director: issues a new token. The old one stops working, and its streams are closed.

    A director who does it is logged as having looked at each of the player's games that keeps secrets.

    That is refused if the director plays in one of them. The player can then replace the token again, to have one that
    nobody else has seen.
    """
    return await request.write(lambda uow, caller: directing.replace_token(uow, caller, player_id, token))


@put("/players/{player_id:str}/director")
async def appoint_director(request: ApiRequest, player_id: FromPath[str], data: JSONBody[Appointment]) -> Player:
    """For directors: makes a player a director, or a player again."""
    return await request.write(lambda uow, caller: access.appoint(uow, caller, player_id, data.director))


@get("/players/{player_id:str}/similar")
async def list_similar_players(request: ApiRequest, player_id: FromPath[str]) -> list[Candidate]:
    """For directors: the other players of this name, and the regulars whose names are close to it."""
    return await request.read_as(lambda session, caller: access.similar_players(session, caller, player_id))


@post("/players/{player_id:str}/merges", status_code=200)
async def merge_players(request: ApiRequest, player_id: FromPath[str], data: JSONBody[Merge]) -> Player:
    """For directors: makes `other` a further id of this player, for good. No log is rewritten, and no token changes.

    It is refused for two who have shared a tournament or a game.

    Afterwards either id lists the games, tournaments and ratings of both.
    """
    return await request.write(lambda uow, caller: merging.merge(uow, caller, player_id, data.other))


@get("/sign-up")
async def get_sign_up(request: ApiRequest) -> SignUp:
    """Whether anybody may sign up."""
    return SignUp(await request.read(lambda session, _: access.sign_up_is_open(session)))


@put("/sign-up")
async def set_sign_up(request: ApiRequest, data: JSONBody[SignUp]) -> SignUp:
    """For directors: opens or closes sign-up."""
    await request.write(lambda uow, caller: access.set_sign_up(uow, caller, data.open))
    return data


@get("/me")
async def get_me(request: ApiRequest) -> Player:
    """The player to whom the token belongs."""
    return await request.caller()


@get("/me/turns")
async def list_turns(request: ApiRequest) -> list[Turn]:
    """The games that wait for the caller: to move, or to take a seat that is `reserved` for it."""
    return await request.read_as(views.turns, play=True)


@get("/me/stream", media_type=MEDIA_TYPE)
async def stream_turns(request: ApiRequest, rulings: WithRulings = False) -> Response[str]:
    """Streams the caller's turns as server-sent events: first the games that wait now, then each new turn."""
    listener = TurnAndRulingListener if rulings else TurnListener
    return EventStream(request, await request.read_as(lambda _, caller: listener(caller), play=True))


ROUTES = [
    sign_up,
    list_players,
    get_player,
    rename_player,
    erase_name,
    replace_token,
    appoint_director,
    list_similar_players,
    merge_players,
    get_sign_up,
    set_sign_up,
    get_me,
    list_turns,
    stream_turns,
]
