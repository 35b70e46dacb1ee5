from typing import Literal

from litestar import get, post
from litestar.params import FromPath, JSONBody

from ....answers import GameSight
from ....application import directing
from ....application.directing import Look
from ....application.games import refusals, views
from ....application.model import RefusedAttempt
from ..fields import Body, Seconds, SmallInt, milliseconds
from ..request import ApiRequest


class Action(Body, frozen=True):
    action: Literal["pause", "resume", "abort"]


class TimeGift(Body, frozen=True):
    seat: SmallInt
    seconds: Seconds


class LookRequest(Body, frozen=True):
    at: SmallInt | None = None


LATEST_STEP = LookRequest()


@post("/games/{game_id:str}/actions", status_code=200)
async def direct_game(request: ApiRequest, game_id: FromPath[str], data: JSONBody[Action]) -> GameSight:
    """For a director who is not playing in it: pauses, resumes or aborts the game."""
    return views.sight(await request.write(lambda uow, caller: directing.act(uow, caller, game_id, data.action)), None)


@post("/games/{game_id:str}/time", status_code=200)
async def give_time(request: ApiRequest, game_id: FromPath[str], data: JSONBody[TimeGift]) -> GameSight:
    """For a director who is not playing in it: adds to a seat's clock."""
    gift = data.seat, milliseconds(data.seconds)
    return views.sight(await request.write(lambda uow, caller: directing.give_time(uow, caller, game_id, *gift)), None)


@post("/games/{game_id:str}/looks", status_code=200)
async def look_at_game(request: ApiRequest, game_id: FromPath[str], data: JSONBody[LookRequest] = LATEST_STEP) -> Look:
    """For a director who is not playing in it: shows every seat's cards. A running game logs this as a step."""
    return await request.write(lambda uow, caller: directing.look(uow, caller, game_id, data.at))


@get("/games/{game_id:str}/refusals")
async def list_refusals(request: ApiRequest, game_id: FromPath[str]) -> list[RefusedAttempt]:
    """The latest refused moves, with their times: a seat's own, or for a director everyone's."""
    return await request.read_as(lambda session, caller: refusals.shown_to(session, caller, game_id))


ROUTES = [direct_game, give_time, look_at_game, list_refusals]
