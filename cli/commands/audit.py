"""`decklog audit`."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from ...domain.log.chain import Verdict
from ...domain.log.notes import Verifier
from ...domain.rules.refusal import Fault
from ...services.auditing import audit_file, read_key, unexamined
from ...services.files import sources
from ...services.problems import Problem
from .. import exits, games, output, store
from ..parameters import GAME_HELP, Json
from ..progress import Progress

if TYPE_CHECKING:
    from ...services.hosting.host import Host


def audit(
    game: Annotated[list[str] | None, typer.Argument(metavar="GAME...", help=GAME_HELP)] = None,
    key: Annotated[
        str | None, typer.Option("--key", metavar="KEY", help="Demand this signer: a verifier key, or a file with one.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Audit every game in the store.")] = False,
    as_json: Json = False,
) -> None:
    """Check a game's chain, seal, draws and moves.

    It names the first step at fault, and lists as caveats what it cannot vouch for.
    """
    if not game and not everything:
        raise Problem("bad-request", "Name a game to audit, or give --all.")
    code = exits.FINE
    with _Auditor(None if key is None else read_key(key)) as auditor:
        wanted = [*(game or ()), *(auditor.stored_ids() if everything else ())]
        with Progress("Auditing", lambda: len(wanted)) as progress:
            for finding in (finding for each in progress.track(wanted) for finding in auditor.examine(each)):
                with progress.aside():
                    _report(finding, as_json)
                code = max(code, finding.code)
    if not wanted and not as_json:
        output.say("The store holds no games.")
    raise typer.Exit(code)


class _Finding(NamedTuple):
    name: str
    verdict: Verdict
    code: int

    @classmethod
    def of(cls, name: str, result: Verdict | Fault | Problem) -> "_Finding":
        if isinstance(result, Verdict):
            return cls(name, result, exits.FINE if result.ok else exits.WRONG)
        return cls(name, unexamined(result), exits.code_for(result))


class _Auditor(ExitStack):
    """Opens the store only once a game in it is asked for."""

    def __init__(self, pinned: Verifier | None) -> None:
        super().__init__()
        self._pinned = pinned

    @cached_property
    def _host(self) -> "Host":
        return self.enter_context(store.open_host())

    def stored_ids(self) -> Sequence[str]:
        from ...services.hosting.auditing import all_ids

        return self._host.read(all_ids)

    def examine(self, game: str) -> list[_Finding]:
        if games.is_id(game):
            return [_Finding.of(game, self._stored(game))]
        return list(self._files(Path(game))) or [_Finding.of(game, Problem("not-found", "It holds no game."))]

    def _stored(self, prefix: str) -> Verdict | Problem:
        from ...services.hosting.auditing import audit_stored
        from ...services.hosting.records import complete_id

        host = self._host
        try:
            return host.read(lambda session: audit_stored(session, complete_id(session, prefix), self._pinned))
        except Problem as problem:
            return problem

    def _files(self, path: Path) -> Iterator[_Finding]:
        for source in sources([path]):
            try:
                yield from (_Finding.of(source.name, verdict) for verdict in audit_file(source.read(), self._pinned))
            except Fault as fault:
                yield _Finding.of(source.name, fault)


def _report(finding: _Finding, as_json: bool) -> None:
    name, verdict, code = finding
    if as_json:
        output.emit(verdict)
    if code == exits.FAILED:
        output.complain(f"{name}: {verdict.problem}")
    elif not as_json:
        _tell(name, verdict)


def _tell(name: str, verdict: Verdict) -> None:
    known_as = f" ({output.short(verdict.id)})" if verdict.id and not verdict.id.startswith(name.lower()) else ""
    place = "" if verdict.step is None else f" at step {verdict.step}"
    output.line(f"{name}{known_as}: {'ok' if verdict.ok else f'FAILED{place}'}")
    if verdict.problem:
        output.say(verdict.problem, "  ")
    for caveat in verdict.caveats:
        output.say(caveat, "  caveat: ")
