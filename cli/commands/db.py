"""`decklog db`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from msgspec import structs

from ...domain.rules.words import counted
from ...services.files.disk import printable
from ...services.problems import Problem
from .. import exits, facts, store
from ..parameters import Json
from ..terminal import output

app = typer.Typer(
    help="Upgrade, back up, restore, copy or rebuild the store.", no_args_is_help=True, rich_markup_mode=None
)


@app.command()
def upgrade(as_json: Json = False) -> None:
    """Create the store, or bring its schema up to date."""
    with store.open_host() as host:
        _report(host.store.database.revision(), as_json)


@app.command()
def status(as_json: Json = False) -> None:
    """Show the store's schema, without migrating it."""
    _report(_revision(), as_json)


@app.command()
def rebuild(as_json: Json = False) -> None:
    """Rebuild the lobby, the ratings and the fact tables from the steps. Servers can keep running."""
    from ...services.analytics import projection
    from ...services.application.players import ratings
    from ...services.storage.maintenance import rebuilding

    checked = mended = damaged = 0
    with store.open_host() as host:
        for batch in rebuilding.batches(host.store.database):
            checked += len(batch)
            for repair in rebuilding.rebuild(host.store.database, batch):
                mended += repair.mended
                damaged += not repair.mended
                if as_json:
                    output.emit(repair)
                else:
                    outcome = "Mended." if repair.mended else "The log is damaged, so its rows were left alone."
                    output.say(f"{repair.detail} {outcome}", f"{output.short(repair.id)}  ")
        if not damaged:
            ratings.rebuild(host)
            with facts.progress_bar() as bar:
                projection.rebuild(host, bar.update)
    if as_json:
        output.emit({"checked": checked, "mended": mended, "damaged": damaged})
    else:
        output.say(f"Checked {checked}, mended {mended}, damaged {damaged}.")
    raise typer.Exit(exits.CHECK_FAILED if damaged else exits.OK)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite an earlier backup.")] = False,
    as_json: Json = False,
) -> None:
    """Write a SQLite store and its key to one file. Servers can keep running."""
    from ...services.storage.maintenance.backups import back_up

    contents = back_up(store.settings(), file, replace=replace)
    if as_json:
        output.emit({"file": printable(str(file)), **structs.asdict(contents)})
        return
    output.line(f"Backed up {counted(contents.steps, 'step')} to {file}")
    output.say("It holds the signing key and the secrets of running games: keep it private.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `db backup` made.")],
    replace: Annotated[bool, typer.Option("--replace", help="Move the current store aside first.")] = False,
    as_json: Json = False,
) -> None:
    """Restore a SQLite store and its key from a backup. Stop the server first."""
    from ...services.storage.maintenance import restoring

    restored = restoring.restore(store.settings(), file, replace=replace)
    replaced = restored.replaced and printable(str(restored.replaced))
    if as_json:
        outcome = {"key": restored.key, "replaced": replaced, "lost_seals": restored.lost_seals}
        output.emit({"file": printable(str(file)), **structs.asdict(restored.contents), **outcome})
        return
    output.line(f"Restored {counted(restored.contents.steps, 'step')} from {file}")
    output.say("A signed notice of this restore is now public, beside the ledger.")
    if replaced:
        output.line(f"What was here before is kept in {replaced}")
    if restored.key != restored.contents.key:
        output.say("The backup's key has been replaced since it was made, so the store keeps the newer key.")
    output.line(f"It signs as {restored.key}")
    if (lost := restored.lost_seals) != 0:
        loss = f"The ledger has lost {counted(lost, 'seal')}, so" if lost else "If a game ended after the backup,"
        output.say(f"{loss} new checkpoints under this key will contradict earlier ones.")
        output.say("Before you serve again, give the ledger a new key and with it a new name:")
        output.line("  decklog key --rotate")


@app.command()
def copy(
    url: Annotated[str, typer.Argument(metavar="URL", help="postgresql://USER@HOST/DATABASE")],
    as_json: Json = False,
) -> None:
    """Copy this store to an empty PostgreSQL database."""
    from ...services.storage.maintenance.copying import copy_store

    # Opening the store would make an empty one with a new key, and its copy would use up the database.
    if _revision() is None:
        advice = "Run this with the settings of the store that has your games."
        raise Problem("not-found", f"There is no store to copy at {_place()}. {advice}")
    with store.open_host() as host:
        copied = copy_store(host, url)
    key_file = printable(str(host.settings.key_file))
    if copied.behind:
        output.print_error(
            f"warning: the store is in use, and is now {counted(copied.behind, 'step')} ahead of the copy."
        )
    if as_json:
        output.emit({**structs.asdict(copied), "key_file": key_file})
        return
    output.line(f"Copied {counted(copied.rows['steps'], 'step')} to {copied.database}")
    output.say("Every hash was checked. On each node, set DECKLOG_DATABASE_URL, and put this key file in DECKLOG_HOME:")
    output.line(key_file)


def _revision() -> str | None:
    from ...services.bootstrap import open_database

    with closing(open_database(store.settings())) as database:
        return database.revision()


def _place() -> str:
    """Says where the store is. A URL is not shown, because it may hold a password."""
    settings = store.settings()
    return "DECKLOG_DATABASE_URL" if settings.database_url else printable(str(settings.sqlite_file))


def _report(revision: str | None, as_json: bool) -> None:
    from ...services.storage.schema import REVISION

    place = _place()
    if as_json:
        output.emit({"store": place, "revision": revision, "latest": REVISION, "current": revision == REVISION})
        return
    state = "up to date" if revision == REVISION else f"but this decklog uses {REVISION}"
    output.lines([f"Store:  {place}", f"Schema: {revision or 'none yet'}, {state}"])
