"""The one place where the parts of the service are wired together."""

import copyreg
from functools import cache, partial

from .application.host import Host
from .application.seasons.steps import follow_amendments
from .application.tournaments import process_manager
from .settings import Settings
from .storage.backends import backend_for
from .storage.database import Database
from .storage.keys import load_signer
from .storage.sql_store import SqlHost, SqlStore


def open_database(settings: Settings) -> Database:
    """Opens the database as it is, without migrating it."""
    return Database(backend_for(settings))


def open_host(settings: Settings) -> SqlHost:
    """Opens the store, and creates or migrates it if need be."""
    database = open_database(settings)
    database.upgrade()
    signer = partial(load_signer, database, settings.key_file)
    return Host(settings, SqlStore(database), signer, [process_manager.react_to_games, follow_amendments])


@cache
def _workers_host(settings: Settings) -> SqlHost:
    return open_host(settings)


# A host that is sent to a worker process opens the store again there, once.
copyreg.pickle(Host, lambda host: (_workers_host, (host.settings,)))
