"""The routes that outline and audit a game, and import games that were played elsewhere."""

from functools import partial
from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import FromPath, QueryParameter, RawBody
from msgspec import Struct, json, structs

from .....domain.log.chain import Verdict
from .....domain.log.record import is_record
from ....application.audit import stored_logs
from ....application.games import importing, outlines, records
from ....application.games.outlines import Outline
from ....application.host import Host
from ....application.model import JobAnswer, Player
from ....files.disk import printable
from ....files.importing import Imported, Refused, Summary
from ..jobs import JOB, in_one_part, queried, response_of, through_job
from ..request import ApiRequest

LARGEST_UPLOAD = 4 * 2**20
_SHORT_GAME = 2000
"""The outline of a game with fewer steps takes less time than handing it to a worker would."""

FileName = Annotated[str, QueryParameter(max_length=255, description="What to call the file in the answer.")]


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
    """Where each round or hand begins, and who sat where."""
    caller, steps = await request.read(lambda session, caller: (caller, session.game(game_id).table.version))
    part = queried(request.node.host, partial(outlines.outline, caller=caller, game_id=game_id))
    if steps < _SHORT_GAME:
        return response_of(await request.node.run(request.lane(), part))
    return await through_job(request, in_one_part(part), caller)


@get("/games/{game_id:str}/audit", tags=[JOB])
async def audit_game(request: ApiRequest, game_id: FromPath[str]) -> Response[Verdict]:
    """The host's own audit of a game that keeps no secrets."""
    game = await request.read(lambda session, _: records.public_game(session, game_id))
    part = queried(request.node.host, partial(stored_logs.audit_public_game, game_id=game_id), consistent=True)
    return await through_job(request, in_one_part(part, f"audit {game.table.head}", final=not game.live))


@post("/imports", status_code=200, request_max_body_size=LARGEST_UPLOAD, tags=[JOB])
async def import_file(
    request: ApiRequest, body: RawBody, file: FileName = "upload"
) -> Response[list[ImportedGame | RefusedGame]]:
    """Stores the valid games of a record, a scoresheet or a BSW log, for everybody to see.

    It does not say whether a game was here already, which would confirm a guess at a hidden board's scoresheet.
    """
    caller = await request.caller()
    return await through_job(request, in_one_part(partial(_import, request.node.host, caller, file, body)), caller)


def _import(host: Host[Any], caller: Player, file: str, data: bytes) -> JobAnswer:
    outcomes = importing.import_upload(host, caller, data)
    return JobAnswer(json.encode([_line(file, outcome, is_record(data)) for outcome in outcomes]))


def _line(file: str, outcome: Imported | Refused, of_record: bool) -> ImportedGame | RefusedGame:
    if isinstance(outcome, Imported):
        return ImportedGame(**structs.asdict(outcome.summary), file=file)
    line = outcome.error.line
    return RefusedGame(file, printable(outcome.error.reason), line, line - 1 if line and of_record else None)


ROUTES = [get_outline, audit_game, import_file]
