"""`decklog extract`."""

from pathlib import Path
from typing import Annotated

import typer

from ...domain.rules.refusal import InputError
from ...domain.rules.words import counted
from .. import exits, games
from ..parameters import Json
from ..terminal import output


def extract(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Files, folders or zip files.")],
    folder: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The folder for the tables.")],
    workers: Annotated[int | None, typer.Option(min=1, metavar="N", help="Use N processes, not all cores.")] = None,
    as_json: Json = False,
) -> None:
    """Turn logs into Parquet tables, with no store.

    The tables are those of `decklog sql`, in DIR/TABLE/*.parquet. A bad file does not stop the others, and a game is
    written only once. After an interruption, or when files are added or changed, run it again.
    """
    from ...services.analytics.extract import run

    done = run.extract([games.as_path(file) for file in files], folder, workers=workers)
    if as_json:
        output.emit(done)
    else:
        for each in done.refused:
            output.print_error(f"{each.file}: {InputError(each.reason, each.line)}")
        output.say(f"{counted(done.games, 'game')} written to {folder}, {len(done.refused)} refused.")
    raise typer.Exit(exits.CHECK_FAILED if done.refused else exits.OK)
