"""Assembles the web application from its routes and middleware."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from litestar import Litestar, Router

from ...bootstrap import open_host
from ...settings import Settings
from ..live.node import Node
from ..web.page import get_file, get_page, get_verifier
from .errors import answer_error
from .fields import LARGEST_BODY
from .middleware import LimitsMiddleware
from .openapi import openapi_config
from .request import ApiRequest
from .routes import (
    bots,
    combined_stream,
    directing,
    games,
    host,
    jobs,
    ledger,
    players,
    qr_codes,
    ratings,
    replays,
    seasons,
    sites,
    statistics,
    tournaments,
)
from .short_path import ShortPathMiddleware


def create_app(settings: Settings | None = None) -> LimitsMiddleware:
    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        with open_host(settings or Settings.from_environment()) as opened:
            node = app.state["node"] = Node(opened)
            _on_stop_signal(node.feed.close)
            async with node.running():
                yield

    families = [players, games, replays, bots, directing, tournaments, seasons, sites, combined_stream]
    families += [qr_codes, ratings, statistics, jobs, ledger, host]
    v1 = Router("/v1", route_handlers=[route for family in families for route in family.ROUTES])
    app = Litestar(
        [v1, host.get_health, host.get_metrics, get_page, get_verifier, get_file],
        lifespan=[lifespan],
        request_class=ApiRequest,
        request_max_body_size=LARGEST_BODY,
        exception_handlers={Exception: answer_error, 404: answer_error, 500: answer_error},
        openapi_config=openapi_config(),
        logging_config=None,
    )
    return LimitsMiddleware(ShortPathMiddleware(app), app.state)


def _on_stop_signal(callback: Callable[[], None]) -> None:
    """Runs the callback on SIGINT or SIGTERM.

    uvicorn waits for open responses before it stops the application, so streams must be closed sooner.
    """
    loop = asyncio.get_running_loop()
    for stop in (signal.SIGINT, signal.SIGTERM):
        if callable(handler := signal.getsignal(stop)):
            signal.signal(stop, lambda *args, then=handler: (loop.call_soon_threadsafe(callback), then(*args)))
