from functools import partial
from typing import Any, Literal

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from .....domain.study.review import Review, joined, measure, shortlist
from .....domain.table.table import Table
from ....application.games import bot_seats, records
from ....application.games.hints import Hint, hint_question
from ....application.games.reviews import keep_review, kept_review, review_next
from ....application.host import Host
from ....application.model import JobAnswer
from ...live.jobs import Job, JobOrder
from ..fields import Body, RequestKey, SmallInt
from ..jobs import JOB, as_json, response_of, through_job
from ..request import ApiRequest

BotName = Literal["random", "heuristic", "search"]


class BotRequest(Body, frozen=True):
    bot: BotName = "heuristic"
    seat: SmallInt | None = None


class BotSeated(Struct, frozen=True):
    seat: int


@post("/games/{game_id:str}/bots")
async def seat_bot(
    request: ApiRequest, game_id: FromPath[str], data: JSONBody[BotRequest], key: RequestKey = None
) -> BotSeated:
    """For a seated player or a director: gives a free seat to a bot, which the server then plays."""
    asked = game_id, data.bot, data.seat, request.node.host.settings.limits
    return BotSeated(await request.write_once(key, lambda uow, caller: bot_seats.seat_bot(uow, caller, *asked), int))


@get("/games/{game_id:str}/hint", tags=[JOB])
async def suggest_move(request: ApiRequest, game_id: FromPath[str]) -> Response[Hint]:
    """For a player whose turn it is, alone with bots and outside tournaments: the move that a bot would make.

    The `search` bot chooses it from the caller's view alone. It is 403 in a tournament or if another person has a seat,
    and 409 unless it is the caller's turn.
    """
    caller, question = await request.read_as(lambda session, caller: (caller, hint_question(session, caller, game_id)))

    async def think(job: Job) -> JobAnswer:
        # With the bots' workers, a hint waits for nobody's review.
        return as_json(await job.run(question.answer, request.node.play_pool))

    return await through_job(request, JobOrder(think), caller)


@get("/games/{game_id:str}/review", tags=[JOB])
async def review_game(request: ApiRequest, game_id: FromPath[str]) -> Response[Review]:
    """Each side's expected lead at every step, and each seat's costliest moves, once the game keeps no secrets.

    `slips` has each seat's worst moves, with the highest `cost.mean` first. If `cost.low` is not above 0, the move may
    be no mistake.
    """
    last = await request.read(lambda session, _: records.public_game(session, game_id).table)
    if kept := await request.read(lambda session, _: kept_review(session, last)):
        return response_of(JobAnswer(kept))
    return await through_job(
        request, JobOrder(partial(_review, request.node.host, last), f"review {last.head}", final=True)
    )


async def _review(host: Host[Any], last: Table, job: Job) -> JobAnswer:
    """Each of the two passes counts as half of the job."""
    job.total, surveys, slips, table = last.version + 1, [], [], None
    while table is None or table.version < last.version:
        survey, table = await job.run(partial(review_next, host, last.id, table, last.version))
        surveys.append(survey)
        job.done = table.version // 2
    choices = shortlist(surveys)
    for choice in choices:
        slips.append(await job.run(partial(measure, choice)))
        job.done = last.version * (len(choices) + len(slips)) // (2 * len(choices))
    review = joined(surveys, slips)
    await job.run(partial(keep_review, host, last, review))
    return as_json(review)


ROUTES = [seat_bot, suggest_move, review_game]
