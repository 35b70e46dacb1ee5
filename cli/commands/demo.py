"""`decklog demo`."""

import os
import shlex
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from typing import Annotated

import typer

from ...services.problems import Problem
from .. import store
from ..terminal import output

_MARKER = "made-by-decklog-demo"
_OTHER_STORES = ("DECKLOG_DATABASE_URL", "DECKLOG_REDIS_URL")


def demo(
    context: typer.Context,
    home: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A new or empty folder for its store, else a temporary one."),
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Empty DIR first, if a demo made it.")] = False,
) -> None:
    """Take a short tour, in a store of its own.

    The store is kept. The tour ends with the address of a published site, and the command that serves the store.
    """
    from tempfile import mkdtemp

    from ...services.settings import Settings
    from ..tour import Tour

    root = context.find_root().command
    folder = (home or Path(mkdtemp(prefix="decklog-demo-"))).resolve()
    _prepare_folder(folder, fresh)
    with chdir(folder), store.using(Settings(folder)):
        Tour(lambda arguments: root.main(arguments, "decklog", standalone_mode=False) or 0).run()
    output.line()
    output.say("To replay the games in a browser, and to play, run this and open http://127.0.0.1:8000")
    output.line(f"  {_serve_command(folder)}")


def _prepare_folder(folder: Path, fresh: bool) -> None:
    """Empties the folder and writes a marker file. A folder with other files and no marker is never emptied."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    marker = folder / _MARKER
    contents = [path for path in folder.iterdir() if path != marker]
    if contents and not marker.is_file():
        raise Problem("bad-request", f"{folder} holds files, and no demo made it. Give a new or empty folder.")
    if contents and not fresh:
        raise Problem("bad-request", f"{folder} holds an earlier demo. Add --fresh to delete all that is in it.")
    for path in contents:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    marker.write_text("`decklog demo --fresh` may delete everything in this folder.\n")


def _serve_command(folder: Path) -> str:
    """Returns a shell command that serves this store from any folder, whatever store the environment names."""
    script = shutil.which("decklog", path=Path(sys.executable).parent)
    program = [script] if script else [sys.executable, "-m", "decklog.cli"]
    blanked = [f"{name}=" for name in _OTHER_STORES if os.environ.get(name)]
    return " ".join([f"DECKLOG_HOME={shlex.quote(str(folder))}", *blanked, shlex.join([*program, "serve"])])
