import asyncio

from litestar import get
from litestar.params import FromPath, FromQuery

from ...hosting import ratings
from ...hosting.access import get_player
from ...hosting.ratings import Rating, RatingPoint
from ..call import Call
from ..fields import PageSize


@get("/ratings")
async def list_ratings(request: Call, game: FromQuery[str], limit: PageSize = 50) -> list[Rating]:
    """The highest first. A tournament's games count once it is closed."""
    await asyncio.to_thread(ratings.catch_up, request.node.host)
    return await request.read(lambda session, _: ratings.ratings(session, game, limit))


@get("/players/{player_id:str}/ratings")
async def list_rating_history(request: Call, player_id: FromPath[str], game: FromQuery[str]) -> list[RatingPoint]:
    """The player's rating after each of its games, the oldest first."""
    await asyncio.to_thread(ratings.catch_up, request.node.host)
    return await request.read(lambda session, _: ratings.history(session, get_player(session, player_id).id, game))


ROUTES = [list_ratings, list_rating_history]
