"""Finds the ledger that `audit --ledger` names: a server's, or one that `ledger watch` remembers."""

from contextlib import closing
from pathlib import Path

from ..domain.log.notes import Verifier
from ..domain.rules.words import counted
from ..services.files.disk import printable
from ..services.files.ledger_checks import SeenLedger
from ..services.files.watch_states import read_states
from ..services.problems import Problem
from . import store
from .terminal import output


def seen_ledger(given: str, pinned: Verifier | None) -> SeenLedger:
    if "://" in given:
        return _served(given, pinned)
    if not (states := read_states(Path(given))):
        raise Problem("not-found", f"{given} is neither a server's URL nor a file that `ledger watch` wrote.")
    return SeenLedger(f"the ledger that {printable(given)} remembers", list(states.values()))


def _served(url: str, pinned: Verifier | None) -> SeenLedger:
    """The server is held to what `ledger watch` remembers of it, and that memory stands in if it cannot be reached."""
    from ..services.client import ClientError
    from ..services.client.watching import Watcher

    known = None
    try:
        with closing(Watcher(url, pinned, store.settings().watched_folder)) as watcher:
            known = watcher.remembered()
            result, state = watcher.compare(known)
    except ClientError as error:
        if known is None:
            raise Problem("unavailable", error.detail) from None
        output.print_error(f"warning: {error.detail} So a later amendment cannot be seen.")
        return SeenLedger("the ledger that `ledger watch` remembers of this server", [known])
    name = f"the ledger at {result.url}"
    if state is None:
        return SeenLedger(name, [], f"The ledger at {result.url} fails its check. {result.problem}")
    return SeenLedger(f"{name}, of {counted(len(state.entries), 'entry', 'entries')}", [state])
