"""Opens the store for an analytics command, and first brings the fact tables up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..services.rendering.progress import Progress
from . import store

if TYPE_CHECKING:
    from ..services.storage.sql_store import SqlHost


@contextmanager
def caught_up() -> Iterator["SqlHost"]:
    from ..services.analytics.projection import catch_up

    with store.open_host() as host:
        with progress_bar() as bar:
            catch_up(host, bar.update)
        yield host


def progress_bar() -> Progress:
    return Progress("Reading games", lambda: 0)
