from functools import partial
from typing import Literal

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct, json

from .....domain.study.review import Review, joined
from ....application.games import bot_seats, records
from ....application.games.hints import Hint, hint_question
from ....application.games.reviews import review_next
from ....application.model import JobAnswer
from ...live.jobs import Job, JobOrder
from ..fields import Body, SmallInt
from ..jobs import JOB, through_job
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
    asked = game_id, data.bot, data.seat, request.node.host.settings.limits
    return BotSeated(await request.write(lambda uow, caller: bot_seats.seat_bot(uow, caller, *asked)))


@get("/games/{game_id:str}/hint", tags=[JOB])
async def suggest_move(request: ApiRequest, game_id: FromPath[str]) -> Response[Hint]:
    """For a player whose turn it is, alone with bots and outside tournaments: the move that a bot would make."""
    caller, question = await request.read_as(lambda session, caller: (caller, hint_question(session, caller, game_id)))

    async def think(job: Job) -> JobAnswer:
        # With the bots' workers, a hint waits for nobody's review.
        return JobAnswer(json.encode(await job.run(question.answer, request.node.play_pool)))

    return await through_job(request, JobOrder(think), caller)


@get("/games/{game_id:str}/review", tags=[JOB])
async def review_game(request: ApiRequest, game_id: FromPath[str]) -> Response[Review]:
    """Each side's expected lead at every step, and the costliest moves, once the game keeps no secrets."""
    last = await request.read(lambda session, _: records.public_game(session, game_id).table)

    async def review(job: Job) -> JobAnswer:
        job.total, parts, table = last.version + 1, [], None
        while job.done < job.total:
            part, table = await job.run(partial(review_next, request.node.host, game_id, table, last.version))
            parts.append(part)
            job.done = table.version + 1
        return JobAnswer(json.encode(joined(parts)))

    return await through_job(request, JobOrder(review, f"review {last.head}", final=True))


ROUTES = [seat_bot, suggest_move, review_game]
