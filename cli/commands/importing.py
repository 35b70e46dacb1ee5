"""`decklog import`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from ...services import importing
from ...services.files import printable, sources
from ...services.importing import Imported, Refused
from ...services.problems import Problem
from ...services.reading import Found, games_in
from .. import exits, output, store
from ..parameters import Json
from ..progress import Progress

_FATES = {True: "imported", False: "already stored", None: "fine"}


def import_files(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files, folders or zip files.")],
    check: Annotated[bool, typer.Option("--check", help="Only check them: store nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Store games from records, scoresheets and BSW logs.

    Every move goes through the rules. A bad file does not stop the others, and a game is stored only once.
    """
    paths = [Path(file) for file in files]
    codes: set[int] = set()
    with Progress("Checking" if check else "Importing", lambda: sum(1 for _ in sources(paths))) as progress:
        found = games_in(progress.track(sources(paths)))
        for outcome in map(importing.check, found) if check else _stored(found):
            with progress.aside():
                (_emit if as_json else _tell)(outcome)
            codes.add(exits.code_for(outcome.fault) if isinstance(outcome, Refused) else exits.FINE)
    if not codes:
        raise Problem("not-found", f"There is no file in {', '.join(files)}.")
    raise typer.Exit(max(codes))


def _stored(found: Iterable[Found]) -> Iterator[Imported | Refused]:
    from ...services.hosting.importing import import_games

    with store.open_host() as host:
        yield from import_games(host, found)


def _emit(outcome: Imported | Refused) -> None:
    if isinstance(outcome, Refused):
        output.emit({"file": outcome.file, "error": printable(outcome.fault.reason), "line": outcome.fault.line})
    else:
        output.emit({key: getattr(outcome, key) for key in ("file", "id", "game", "finished", "scores", "warnings")})


def _tell(outcome: Imported | Refused) -> None:
    if isinstance(outcome, Refused):
        output.complain(f"{outcome.file}: {outcome.fault}")
        return
    state = "finished" if outcome.finished else "unfinished"
    output.line(f"{outcome.file}: {_FATES[outcome.new]}")
    output.say(f"{output.short(outcome.id)}  {outcome.game}, {state}: {output.numbers(outcome.scores)}", "  ")
    for warning in outcome.warnings:
        output.say(warning, "  warning: ")
