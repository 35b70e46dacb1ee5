"""`decklog ledger`."""

import sys
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...domain.rules.words import counted
from ...services.files.auditing import read_key
from ...services.problems import Problem
from .. import exits, games, store
from ..parameters import GameArg, Json, Key
from ..terminal import output

if TYPE_CHECKING:
    from ...services.client.watching import Watcher, WatchResult

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.1, 30 * 86_400

app = typer.Typer(help="Print ledger proofs, or watch a host's ledger.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def checkpoint(as_json: Json = False) -> None:
    """Print the ledger's signed checkpoint."""
    from ...services.application import proofs

    with store.open_host() as host:
        head = host.read(proofs.head)
    if as_json:
        output.emit(head)
    else:
        output.note(head.checkpoint)


@app.command()
def prove(game: GameArg, as_json: Json = False) -> None:
    """Print the proof that a game is in the ledger."""
    from ...services.application import proofs
    from ...services.application.games.records import complete_id

    wanted = game if games.is_id(game) else games.load_valid(game).table.id
    with store.open_host() as host:
        inclusion = host.read(lambda session: proofs.inclusion(session, complete_id(session, wanted)))
    if as_json:
        output.emit(inclusion)
    else:
        output.note(inclusion.proof)


@app.command()
def consistency(
    old: Annotated[int, typer.Argument(metavar="OLD", help="An earlier size of the ledger.")],
    new: Annotated[int | None, typer.Argument(metavar="[NEW]", help="A later one. By default, its size now.")] = None,
    as_json: Json = False,
) -> None:
    """Print the hashes that prove that the ledger only grew between two sizes."""
    from ...services.application import proofs

    with store.open_host() as host:
        found = host.read(lambda session: proofs.consistency(session, old, new))
    if as_json:
        output.emit(found)
    else:
        output.lines(found.proof)


@app.command()
def watch(
    url: Annotated[str, typer.Argument(metavar="URL", help="The server, as http://HOST:PORT.")],
    key: Key = None,
    state: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the state here, not in DECKLOG_HOME.")
    ] = None,
    every: Annotated[float | None, typer.Option(metavar="SECONDS", help="Repeat the check until it fails.")] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Start again, after a restore that you trust.")] = False,
    as_json: Json = False,
) -> None:
    """Check that a host has not rewritten, dropped or twice sealed a game, or changed its key, since the last check."""
    from ...services.client import ClientError
    from ...services.client.watching import Watcher

    if every is not None and not _SHORTEST_PAUSE <= every <= _LONGEST_PAUSE:
        raise Problem("bad-request", f"--every is from {_SHORTEST_PAUSE} to {_LONGEST_PAUSE} seconds.")
    pinned = None if key is None else read_key(key)
    try:
        with closing(Watcher(url, pinned, store.settings().watched_folder, state)) as watcher:
            result = watcher.check(afresh=accept)
            _report(result, as_json)
            while every and result.ok:
                time.sleep(every)
                result = _check_again(watcher, result, as_json)
    except ClientError as error:
        raise Problem("unavailable", error.detail) from None
    raise typer.Exit(exits.OK if result.ok else exits.CHECK_FAILED)


def _check_again(watcher: "Watcher", last: "WatchResult", as_json: bool) -> "WatchResult":
    """Repeats the check, and prints only changes. An unreachable host is only a warning: it may be being restored."""
    from ...services.client import ClientError

    try:
        result = watcher.check()
    except ClientError as error:
        output.print_error(f"warning: {error.detail}")
        return last
    if (result.ok, result.size, result.notices) != (last.ok, last.size, last.notices):
        _report(result, as_json)
    return result


def _report(result: "WatchResult", as_json: bool) -> None:
    if as_json:
        output.emit(result)
        return
    if result.ok:
        size = result.size or 0
        growth = "remembered from now on" if result.before is None else f"{size - result.before} new"
        output.line(f"{result.url}: ok, {counted(size, 'entry', 'entries')}, {growth}")
        if result.before is None:
            output.line(f"  key: {result.key}")
    else:
        output.line(f"{result.url}: FAILED")
        output.say(result.problem or "", "  ")
    output.lines(f"  dropped: {log}" for log in result.dropped)
    output.lines(f"  rewritten: {log}" for log in result.rewritten)
    for notice in result.notices:
        output.say(notice, "  notice: ")
    if result.evidence:
        output.say("The remembered checkpoint, which is kept, and the host's:", "  ")
        output.evidence(result.evidence)
    sys.stdout.flush()
