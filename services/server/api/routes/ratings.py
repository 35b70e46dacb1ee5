from functools import partial

from litestar import get
from litestar.params import FromPath, FromQuery

from ....application.model import Rating, RatingPoint
from ....application.players import ratings
from ..fields import PageSize
from ..request import ApiRequest


@get("/ratings")
async def list_ratings(request: ApiRequest, game: FromQuery[str], limit: PageSize = 50) -> list[Rating]:
    """Lists a game's ratings, highest first. A tournament's games count once it is closed."""
    await request.node.run(request.lane(), partial(ratings.catch_up, request.node.host))
    return await request.read(lambda session, _: ratings.ratings(session, game, limit))


@get("/players/{player_id:str}/ratings")
async def list_rating_history(request: ApiRequest, player_id: FromPath[str], game: FromQuery[str]) -> list[RatingPoint]:
    """The player's rating after each of its games, the oldest first."""
    await request.node.run(request.lane(), partial(ratings.catch_up, request.node.host))
    return await request.read(lambda session, _: ratings.history(session, session.player(player_id).id, game))


ROUTES = [list_ratings, list_rating_history]
