"""Opens the store for a command. The imports are inside the functions, so that other commands start fast."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..services.settings import Settings
    from ..services.storage.sql_store import SqlHost

_chosen: ContextVar["Settings | None"] = ContextVar("settings", default=None)


def settings() -> "Settings":
    from ..services.settings import Settings

    return _chosen.get() or Settings.from_environment()


@contextmanager
def using(chosen: "Settings") -> Iterator[None]:
    """Makes the commands inside the block use these settings, instead of the environment's."""
    token = _chosen.set(chosen)
    try:
        yield
    finally:
        _chosen.reset(token)


def open_host() -> "SqlHost":
    from ..services import bootstrap

    return bootstrap.open_host(settings())
