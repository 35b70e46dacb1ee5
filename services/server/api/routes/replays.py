"""The routes that outline and audit a game, judge a move in it, and import games that were played elsewhere."""

from functools import partial
from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import FromPath, QueryParameter, RawBody
from msgspec import Struct, structs

from .....domain.log.chain import Verdict
from .....domain.log.record import is_record
from .....domain.rules.refusal import InputError
from .....domain.study.why import Judgement
from ....application.audit import stored_logs
from ....application.games import importing, outlines, questions, records
from ....application.games.outlines import Outline
from ....application.host import Host
from ....application.model import JobAnswer, Player
from ....files.disk import printable, starts_as_zip
from ....files.importing import Imported, Refused, Summary
from ....files.uploads import LARGEST_UPLOAD, uploaded_files
from ...live.jobs import Job, JobOrder
from ..jobs import JOB, as_json, in_one_part, queried, response_of, through_job
from ..request import ApiRequest

_SHORT_GAME = 2000
"""The outline of a game with fewer steps takes less time than handing it to a worker would."""

FileName = Annotated[str, QueryParameter(max_length=255, description="What to call the file in the answer.")]
AfterStep = Annotated[int, QueryParameter(ge=0, description="The move is tried after this step.")]
TryingSeat = Annotated[int, QueryParameter(ge=0, description="The seat that tries the move.")]
Notation = Annotated[str, QueryParameter(max_length=256, description="The move, in the game's notation.")]


class ImportedGame(Summary, frozen=True):
    file: str


class RefusedGame(Struct, frozen=True):
    """A game that was not imported. `line` counts from 1. For a record, `step` is the step on that line."""

    file: str
    error: str
    line: int | None
    step: int | None


@get("/games/{game_id:str}/outline", tags=[JOB])
async def get_outline(request: ApiRequest, game_id: FromPath[str]) -> Response[Outline]:
    """Where each round or hand begins, and who sat where.

    `lineups` has the seats' names from each step at which they change. `warnings` are an import's, and `forked_at` is
    the last step that a fork has from its parent.
    """
    caller, steps = await request.read(lambda session, caller: (caller, session.game(game_id).table.version))
    part = queried(request.node.host, partial(outlines.outline, caller=caller, game_id=game_id))
    if steps < _SHORT_GAME:
        return response_of(await request.node.run(request.lane(), part))
    return await through_job(request, in_one_part(part), caller)


@get("/games/{game_id:str}/why")
async def judge_move(
    request: ApiRequest, game_id: FromPath[str], at: AfterStep, seat: TryingSeat, move: Notation
) -> Judgement:
    """Whether a seat could have made a move after step `at`, and by which rule. The game must keep no secrets."""
    return await request.read(lambda session, _: questions.judge_move(session, game_id, at, seat, move))


@get("/games/{game_id:str}/audit", tags=[JOB])
async def audit_game(request: ApiRequest, game_id: FromPath[str]) -> Response[Verdict]:
    """The host's own audit of a game that keeps no secrets."""
    game, key = await request.read(lambda session, _: (records.public_game(session, game_id), session.signer.verifier))
    part = queried(request.node.host, partial(stored_logs.audit_public_game, game_id=game_id), consistent=True)
    return await through_job(request, in_one_part(part, f"audit {game.table.head} {key}", final=not game.live))


@post("/imports", status_code=200, request_max_body_size=LARGEST_UPLOAD, tags=[JOB])
async def import_file(
    request: ApiRequest, body: RawBody, file: FileName = "upload"
) -> Response[list[ImportedGame | RefusedGame]]:
    """Stores the valid games of a record, a scoresheet, a BSW log or a zip file of them, for everybody to see.

    It does not say whether a game was here already, which would confirm a guess at a hidden board's scoresheet.

    A record from elsewhere may not name this host's players or tournaments, nor replace one of its games.
    """
    caller = await request.caller()

    async def work(job: Job) -> JobAnswer:
        files = await job.run(partial(uploaded_files, file, body)) if starts_as_zip(body) else [(file, body)]
        lines: list[ImportedGame | RefusedGame] = []
        job.total = len(files)
        for name, data in files:
            lines += await job.run(partial(_import, request.node.host, caller, name, data))
            job.done += 1
        return as_json(lines)

    return await through_job(request, JobOrder(work), caller)


def _import(host: Host[Any], caller: Player, file: str, data: bytes | InputError) -> list[ImportedGame | RefusedGame]:
    if isinstance(data, InputError):
        return [_line(file, Refused(file, data), of_record=False)]
    return [_line(file, outcome, is_record(data)) for outcome in importing.import_upload(host, caller, data)]


def _line(file: str, outcome: Imported | Refused, of_record: bool) -> ImportedGame | RefusedGame:
    if isinstance(outcome, Imported):
        return ImportedGame(**structs.asdict(outcome.summary), file=file)
    line = outcome.error.line
    return RefusedGame(file, printable(outcome.error.reason), line, line - 1 if line and of_record else None)


ROUTES = [get_outline, judge_move, audit_game, import_file]
