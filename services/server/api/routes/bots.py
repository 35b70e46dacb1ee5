from typing import Literal

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from .....domain.study.review import EFFORT, Review, joined
from ....application.games import bot_seats, records
from ....files.studies import Reviewer
from ..fields import Body, SmallInt
from ..request import ApiRequest

BotName = Literal["random", "heuristic", "search"]


class BotRequest(Body, frozen=True):
    bot: BotName = "heuristic"
    seat: SmallInt | None = None


class BotSeated(Struct, frozen=True):
    seat: int


@post("/games/{game_id:str}/bots")
async def seat_bot(request: ApiRequest, game_id: FromPath[str], data: JSONBody[BotRequest]) -> BotSeated:
    """For a seated player or a director: gives a free seat to a bot, which the server then plays."""
    return BotSeated(await request.write(lambda uow, by: bot_seats.seat_bot(uow, by, game_id, data.bot, data.seat)))


@get("/games/{game_id:str}/review")
async def review_game(request: ApiRequest, game_id: FromPath[str]) -> Review:
    """Each side's expected lead at every step, and the costliest moves, once the game keeps no secrets."""
    node = request.node
    game_log = await request.read(lambda session, _: records.public_log(session, game_id))
    if (found := node.reviews.get(game_log.table.head)) is None:
        reviewer = Reviewer(game_log.lines, EFFORT)
        # One piece at a time, so that bots at live tables get their turn in between.
        async with node.reviewing:
            found = node.reviews.get(game_log.table.head) or joined(
                [await node.pool.run(reviewer, p) for p in reviewer.pieces]
            )
        node.reviews.put(game_log.table.head, found)
    return found


ROUTES = [seat_bot, review_game]
