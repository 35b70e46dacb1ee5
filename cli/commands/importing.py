"""`decklog import`."""

from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Annotated

import typer
from msgspec import structs

from ...services.files import importing
from ...services.files.disk import Source, printable, sources
from ...services.files.importing import Imported, Refused, Tally
from ...services.problems import Problem
from ...services.rendering.progress import Progress
from .. import exits, games, store
from ..parameters import Json
from ..terminal import output

_STATUS_TEXT = {True: "imported", False: "already stored", None: "fine"}
_MOST_REASONS = 20


def import_files(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Files, folders or zip files.")],
    check: Annotated[bool, typer.Option("--check", help="Only check them: store nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Store games from records, scoresheets and BSW logs.

    Every move goes through the rules. A bad file does not stop the others, and a game is stored only once.
    If an import is interrupted, run it again.
    """
    paths = [games.as_path(file) for file in files]
    codes: set[int] = set()
    tally = Tally()
    with (
        Progress("Checking" if check else "Importing", lambda: sum(1 for _ in sources(paths))) as progress,
        closing((importing.check if check else _stored)(progress.track(sources(paths)))) as outcomes,
    ):
        for outcome in outcomes:
            with progress.suspended():
                (_emit if as_json else _print)(outcome)
            tally.add(outcome)
            codes.add(exits.code_for(outcome.error) if isinstance(outcome, Refused) else exits.OK)
    if not codes:
        raise Problem("not-found", f"There is no file in {', '.join(files)}.")
    if not as_json and tally.accepted.total() + tally.refused.total() > 1:
        _print_totals(tally, [None] if check else [True, False])
    raise typer.Exit(max(codes))


def _stored(files: Iterable[Source]) -> Generator[Imported | Refused, None, None]:
    from ...services.application.games.importing import import_files

    with store.open_host() as host:
        yield from import_files(host, files)


def _emit(outcome: Imported | Refused) -> None:
    if isinstance(outcome, Refused):
        output.emit({"file": outcome.file, "error": printable(outcome.error.reason), "line": outcome.error.line})
    else:
        output.emit({"file": outcome.file, **structs.asdict(outcome.summary)})


def _print(outcome: Imported | Refused) -> None:
    if isinstance(outcome, Refused):
        output.print_error(f"{outcome.file}: {outcome.error}")
        return
    game = outcome.summary
    state = "finished" if game.finished else "unfinished"
    output.line(f"{outcome.file}: {_STATUS_TEXT[outcome.new]}")
    output.say(f"{output.short(game.id)}  {game.game}, {state}: {output.numbers(game.scores)}", "  ")
    for warning in game.warnings:
        output.say(warning, "  warning: ")


def _print_totals(tally: Tally, statuses: Iterable[bool | None]) -> None:
    counts = [f"{tally.accepted[status]} {_STATUS_TEXT[status]}" for status in statuses]
    output.line()
    output.say(f"{', '.join(counts)}, {tally.refused.total()} refused.")
    commonest = tally.refused.most_common(_MOST_REASONS)
    for reason, count in commonest:
        output.say(f"{reason} First: {tally.examples[reason]}", f"{count:>7}  ")
    if rest := tally.refused.total() - sum(count for _, count in commonest):
        output.say("For other reasons.", f"{rest:>7}  ")
    if commonest:
        output.say("Where a game goes wrong partway, `decklog dispute show FILE` shows the table at that line.")
