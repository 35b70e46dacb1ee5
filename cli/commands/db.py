"""`decklog db`."""

from contextlib import closing

import typer

from .. import output, store
from ..parameters import Json

app = typer.Typer(help="Look after the store.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def upgrade(as_json: Json = False) -> None:
    """Make the store, or bring its schema up to date."""
    with store.open_host() as host:
        _report(host.database.revision(), as_json)


@app.command()
def status(as_json: Json = False) -> None:
    """Show the store's schema, without migrating it."""
    from ...services.store.database import Database
    from ...services.store.engines import backend_for

    with closing(Database(backend_for(store.settings()))) as database:
        _report(database.revision(), as_json)


def _report(revision: str | None, as_json: bool) -> None:
    from ...services.files import printable
    from ...services.store.schema import REVISION

    settings = store.settings()
    # A URL may hold a password.
    place = "DECKLOG_DATABASE_URL" if settings.database_url else printable(str(settings.sqlite_file))
    if as_json:
        output.emit({"store": place, "revision": revision, "latest": REVISION, "current": revision == REVISION})
        return
    state = "up to date" if revision == REVISION else f"but this decklog uses {REVISION}"
    output.lines([f"Store:  {place}", f"Schema: {revision or 'none yet'}, {state}"])
