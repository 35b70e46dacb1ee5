"""The routes that outline and audit a game, and import games that were played elsewhere."""

from functools import partial
from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, QueryParameter, RawBody
from msgspec import Struct, structs

from .....domain.log.chain import Verdict
from .....domain.log.record import is_record
from ....application.audit import stored_logs
from ....application.games import importing, outlines
from ....application.games.outlines import Outline
from ....files.disk import printable
from ....files.importing import Imported, Refused, Summary, judge_bytes
from ..request import ApiRequest

LARGEST_UPLOAD = 4 * 2**20

FileName = Annotated[str, QueryParameter(max_length=255, description="What to call the file in the answer.")]


class ImportedGame(Summary, frozen=True):
    file: str


class RefusedGame(Struct, frozen=True):
    """A game that was not imported. `line` counts from 1. For a record, `step` is the step on that line."""

    file: str
    error: str
    line: int | None
    step: int | None


@get("/games/{game_id:str}/outline")
async def get_outline(request: ApiRequest, game_id: FromPath[str]) -> Outline:
    """Where each round or hand begins, and who sat where."""
    return await request.read(lambda session, caller: outlines.outline(session, caller, game_id))


@get("/games/{game_id:str}/audit")
async def audit_game(request: ApiRequest, game_id: FromPath[str]) -> Verdict:
    """The host's own audit of a game that keeps no secrets."""
    return await request.read(lambda session, _: stored_logs.audit_public_game(session, game_id), consistent=True)


@post("/imports", status_code=200, request_max_body_size=LARGEST_UPLOAD)
async def import_file(
    request: ApiRequest, body: RawBody, file: FileName = "upload"
) -> list[ImportedGame | RefusedGame]:
    """Stores the valid games of a record, a scoresheet or a BSW log, for everybody to see.

    It does not say whether a game was here already, which would confirm a guess at a hidden board's scoresheet.
    """
    source = await request.read_as(lambda _, caller: f"upload by {caller.id}")
    judged = await request.node.pool.run(judge_bytes, source, body)
    outcomes: list[Imported | Refused] = []
    for batch in importing.commits([judged]):
        outcomes += await request.node.write(partial(importing.admit_uploaded, batch))
    return [_line(file, outcome, is_record(body)) for outcome in outcomes]


def _line(file: str, outcome: Imported | Refused, of_record: bool) -> ImportedGame | RefusedGame:
    if isinstance(outcome, Imported):
        return ImportedGame(**structs.asdict(outcome.summary), file=file)
    line = outcome.error.line
    return RefusedGame(file, printable(outcome.error.reason), line, line - 1 if line and of_record else None)


ROUTES = [get_outline, audit_game, import_file]
