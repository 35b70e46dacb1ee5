"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar, Router

from ..hosting.host import Host
from ..node.node import Node
from ..settings import Settings
from ..web.page import get_page
from .call import Call
from .errors import answer_error
from .fields import LARGEST_BODY
from .openapi import openapi_config
from .routes import games, host, players


def create_app(settings: Settings | None = None) -> Litestar:
    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        with Host(settings or Settings.from_environment()) as opened:
            node = app.state["node"] = Node(opened)
            async with node.running():
                yield

    v1 = Router("/v1", route_handlers=[*players.ROUTES, *games.ROUTES, *host.ROUTES])
    return Litestar(
        [v1, host.get_health, get_page],
        lifespan=[lifespan],
        request_class=Call,
        request_max_body_size=LARGEST_BODY,
        exception_handlers={Exception: answer_error, 404: answer_error, 500: answer_error},
        openapi_config=openapi_config(),
        logging_config=None,
    )
