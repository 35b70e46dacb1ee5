"""The routes that give a tournament or a season as a static web site."""

from collections.abc import Callable
from functools import partial
from typing import Any

from litestar import Response, get
from litestar.params import FromPath

from ....application.host import Host
from ....application.model import JobAnswer
from ....application.publishing import publish_season, publish_tournament
from ....application.session import ReadSession
from ....files.sites import Site, zip_site
from ..fields import ZIP_TYPE
from ..jobs import JOB, in_one_part, through_job
from ..request import ApiRequest
from .tournaments.fields import TOURNAMENT

Publisher = Callable[[ReadSession, str], Site]


@get(f"{TOURNAMENT}/site", media_type=ZIP_TYPE, tags=[JOB])
async def get_site(request: ApiRequest, tournament_id: FromPath[str]) -> Response[bytes]:
    """The results as a static web site, in a zip file. It holds the bundle, unless games are being played."""
    await request.read(lambda session, _: session.tournament(tournament_id))
    return await _answer(request, publish_tournament, tournament_id)


@get("/seasons/{season_id:str}/site", media_type=ZIP_TYPE, tags=[JOB])
async def get_season_site(request: ApiRequest, season_id: FromPath[str]) -> Response[bytes]:
    """The season and its tournaments as a static web site, in a zip file. It holds the bundle."""
    await request.read(lambda session, _: session.season(season_id))
    return await _answer(request, publish_season, season_id)


async def _answer(request: ApiRequest, publish: Publisher, log: str) -> Response[bytes]:
    return await through_job(request, in_one_part(partial(_zipped, request.node.host, publish, log), f"site {log}"))


def _zipped(host: Host[Any], publish: Publisher, log: str) -> JobAnswer:
    return JobAnswer(zip_site(host.read(lambda session: publish(session, log))), ZIP_TYPE, f"site-{log}.zip")


ROUTES = [get_site, get_season_site]
