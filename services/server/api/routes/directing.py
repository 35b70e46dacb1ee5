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
    """For a director who is not playing in it: pauses, resumes or aborts the game.

    This is a step that names the director, so it raises the game's `version`.
    """
    return views.sight(await request.write(lambda uow, caller: directing.act(uow, caller, game_id, data.action)), None)


@post("/games/{game_id:str}/time", status_code=200)
async def give_time(request: ApiRequest, game_id: FromPath[str], data: JSONBody[TimeGift]) -> GameSight:
    """For a director who is not playing in it: adds to a seat's clock.

    This is a step that names the director, so it raises the game's `version`.
    """
    gift = data.seat, milliseconds(data.seconds)
    return views.sight(await request.write(lambda uow, caller: directing.give_time(uow, caller, game_id, *gift)), None)


@post("/games/{game_id:str}/looks", status_code=200)
async def look_at_game(request: ApiRequest, game_id: FromPath[str], data: JSONBody[LookRequest] = LATEST_STEP) -> Look:
    """For a director who is not playing in it: shows every seat's cards. A running game logs this as a step.

    The answer has every card that has been dealt, each seat's view, and all refused moves. A look at a game that keeps
    no secrets is not logged.
    """
    return await request.write(lambda uow, caller: directing.look(uow, caller, game_id, data.at))


@get("/games/{game_id:str}/refusals")
async def list_refusals(request: ApiRequest, game_id: FromPath[str]) -> list[RefusedAttempt]:
    """The latest refused moves, with their times: a seat's own, or for a director everyone's.

    These are each seat's last 20 moves that were refused by the rules or as stale. They are kept outside the log.
    `move` and `reason` can reveal cards, so for a director they are null until the game has ended.
    """
    return await request.read_as(lambda session, caller: refusals.shown_to(session, caller, game_id))


ROUTES = [direct_game, give_time, look_at_game, list_refusals]
