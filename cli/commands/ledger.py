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
from ..parameters import Game, Json, Key
from ..terminal import output

if TYPE_CHECKING:
    from ...services.client.watching import Sighting, Watcher

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.1, 30 * 86_400

app = typer.Typer(help="Prove what is in the ledger, or watch a host's.", no_args_is_help=True, rich_markup_mode=None)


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
def prove(game: Game, as_json: Json = False) -> None:
    """Print the proof that a game is in the ledger."""
    from ...services.application import proofs
    from ...services.application.games.records import complete_id

    wanted = game if games.is_id(game) else games.load_sound(game).table.id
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
    state: Annotated[Path | None, typer.Option(metavar="FILE", help="Remember here, not in DECKLOG_HOME.")] = None,
    every: Annotated[float | None, typer.Option(metavar="SECONDS", help="Go on checking until it fails.")] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Start afresh, after a restore that you believe.")] = False,
    as_json: Json = False,
) -> None:
    """Check that a host has not rewritten or dropped a game, or changed its key, since the last check."""
    from ...services.client import ClientError
    from ...services.client.watching import Watcher

    if every is not None and not _SHORTEST_PAUSE <= every <= _LONGEST_PAUSE:
        raise Problem("bad-request", f"--every is from {_SHORTEST_PAUSE} to {_LONGEST_PAUSE} seconds.")
    pinned = None if key is None else read_key(key)
    try:
        with closing(Watcher(url, pinned, store.settings().home / "watched", state)) as watcher:
            sighting = watcher.check(afresh=accept)
            _report(sighting, as_json)
            while every and sighting.ok:
                time.sleep(every)
                sighting = _check_again(watcher, sighting, as_json)
    except ClientError as error:
        raise Problem("unavailable", error.detail) from None
    raise typer.Exit(exits.FINE if sighting.ok else exits.WRONG)


def _check_again(watcher: "Watcher", last: "Sighting", as_json: bool) -> "Sighting":
    """Tells only of news. A host that is away is waited for, since that is when it would be restored."""
    from ...services.client import ClientError

    try:
        sighting = watcher.check()
    except ClientError as error:
        if error.code == "bad-request" and error.status is None:
            raise
        output.complain(f"warning: {error.detail}")
        return last
    if (sighting.ok, sighting.size, sighting.notices) != (last.ok, last.size, last.notices):
        _report(sighting, as_json)
    return sighting


def _report(sighting: "Sighting", as_json: bool) -> None:
    if as_json:
        output.emit(sighting)
        return
    if sighting.ok:
        size = sighting.size or 0
        growth = "remembered from now on" if sighting.before is None else f"{size - sighting.before} new"
        output.line(f"{sighting.url}: ok, {counted(size, 'entry', 'entries')}, {growth}")
        if sighting.before is None:
            output.line(f"  key: {sighting.key}")
    else:
        output.line(f"{sighting.url}: FAILED")
        output.say(sighting.problem or "", "  ")
    output.lines(f"  dropped: {log}" for log in sighting.dropped)
    output.lines(f"  rewritten: {log}" for log in sighting.rewritten)
    for notice in sighting.notices:
        output.say(notice, "  notice: ")
    if sighting.evidence:
        output.say("The remembered checkpoint, which is kept, and the host's:", "  ")
        output.evidence(sighting.evidence)
    sys.stdout.flush()
