"""`decklog audit`."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer
from msgspec.structs import replace

from ...domain.log.chain import Verdict, own_caveats
from ...domain.log.notes import Verifier
from ...domain.log.record import is_record
from ...domain.rules.refusal import InputError
from ...domain.table.audit import OWN_TABLE
from ...services.files.auditing import ReceiptFiles, audit_file, read_key, unexamined
from ...services.files.disk import sources
from ...services.files.ledger_checks import SeenLedger
from ...services.files.sites import bundle_of_site
from ...services.problems import Problem
from ...services.rendering.progress import Progress
from .. import exits, games, store
from ..ledgers import seen_ledger
from ..parameters import GAME_HELP, Json, Key
from ..terminal import output
from ..terminal.grids import Form, show_grid
from ..terminal.verdicts import StoreReport, show_caveats, show_verdict

if TYPE_CHECKING:
    from ...services.storage.maintenance.inspection import StoreAuditor

_NO_LEDGER = (
    "Not checked: that the host shows the same history to everybody. A file's own proof is the host's word, "
    "so compare it with the ledger by --ledger."
)


def audit(
    game: Annotated[list[str] | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    key: Key = None,
    receipt: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Check the games against receipts. May be repeated.")
    ] = None,
    ledger: Annotated[
        str | None,
        typer.Option(
            metavar="URL|STATE", help="Require each file's seal in this server's ledger, or in a watched one."
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Audit the store: its games, ledger and lobby.")] = False,
    as_json: Json = False,
) -> None:
    """Check a game's hash chain, seal, draws and moves.

    This shows whether a log was changed or its dice were rigged. It names the first step that fails. It lists what
    directors and the host did, and as caveats what it cannot prove. For a bundle it also checks the games,
    pairings, rulings and standings.
    """
    if not game and not everything:
        raise Problem("bad-request", "Name a game to audit, or give --all.")
    code, wanted, pinned = None, game or [], None if key is None else read_key(key)
    if ledger is not None and (everything or any(map(games.is_id, wanted))):
        raise Problem("bad-request", "--ledger checks files. Export a stored game first.")
    seen = None if ledger is None else seen_ledger(ledger, pinned)
    ledger_advised, report = seen is not None, StoreReport()
    with (
        _Auditor(pinned, ReceiptFiles(receipt or ()), seen) as auditor,
        Progress("Auditing", lambda: len(wanted) + (auditor.store.count() if everything else 0)) as progress,
        closing(auditor.results(wanted, everything)) as results,
    ):
        for result in progress.track(results):
            advise = not ledger_advised and result.verdict.ok and bool(result.is_record or result.bundle)
            with progress.suspended():
                if result.in_store and not as_json:
                    report.add(result.name, result.verdict)
                else:
                    _report(result, as_json, advise_ledger=advise)
            code = max(code or exits.OK, result.code)
            ledger_advised |= advise
    if code is None and not as_json:
        output.say("The store holds no games.")
    report.show_total()
    raise typer.Exit(code or exits.OK)


class _AuditResult(NamedTuple):
    name: str
    verdict: Verdict
    code: int
    in_bundle: bool = False
    in_store: bool = False
    games: Sequence[Verdict] = ()
    bundle: Path | None = None
    is_record: bool = False

    @classmethod
    def of(cls, name: str, result: Verdict | InputError | Problem) -> "_AuditResult":
        if isinstance(result, Verdict):
            return cls(name, result, exits.OK if result.ok else exits.CHECK_FAILED)
        return cls(name, unexamined(result), exits.code_for(result))


class _Auditor(ExitStack):
    """Audits files and stored games. It opens the store only when a stored game is asked for."""

    def __init__(self, pinned: Verifier | None, receipts: ReceiptFiles, ledger: SeenLedger | None) -> None:
        super().__init__()
        self._pinned = pinned
        self._receipts = receipts
        self._ledger = ledger

    @cached_property
    def store(self) -> "StoreAuditor":
        from ...services.storage.maintenance.inspection import StoreAuditor

        return StoreAuditor(self.enter_context(store.open_host()), self._pinned, self._receipts.by_log)

    def results(self, wanted: Sequence[str], everything: bool) -> Generator[_AuditResult, None, None]:
        """Yields a result for each log.

        A receipts file that matches no audited game is a failure: of the game if there is only one, or else on its own.
        """
        for game in wanted:
            found = self._examine(game)
            for result in found:
                self._receipts.audited(result.verdict.id)
            if len(wanted) == len(found) == 1 and not everything:
                name, verdict, *_ = found[0]
                unused = " ".join(self._receipts.unused())
                yield (
                    _AuditResult.of(name, replace(verdict, ok=False, problem=unused))
                    if verdict.ok and unused
                    else found[0]
                )
                return
            yield from found
        for verdict in self.store.everything() if everything else ():
            self._receipts.audited(verdict.id)
            yield _AuditResult.of("The store" if verdict.id is None else verdict.id, verdict)._replace(in_store=True)
        for problem in self._receipts.unused():
            yield _AuditResult.of("Receipts", Verdict(None, False, problem=problem))._replace(in_store=everything)

    def _examine(self, game: str) -> list[_AuditResult]:
        if not games.is_id(game):
            found = list(self._files(games.as_path(game)))
            return found or [_AuditResult.of(game, Problem("not-found", "It holds no game."))]
        auditor = self.store
        try:
            return [_AuditResult.of(game, auditor.one(game))]
        except Problem as problem:
            return [_AuditResult.of(game, problem)]

    def _files(self, path: Path) -> Iterator[_AuditResult]:
        from ...services.files.bundles import audit_bundle, is_bundle

        path = bundle_of_site(path) or path
        if is_bundle(path):
            *tables, whole = audit_bundle(path, self._pinned, self._receipts.by_log, self._ledger)
            yield from (_AuditResult.of(*table)._replace(in_bundle=True) for table in tables)
            yield _AuditResult.of(*whole)._replace(games=[verdict for _, verdict in tables], bundle=path)
            return
        for source in sources([path]):
            try:
                data = source.read()
                for verdict in audit_file(data, self._pinned, self._receipts.by_log, self._ledger):
                    yield _AuditResult.of(source.name, verdict)._replace(is_record=is_record(data))
            except InputError as error:
                yield _AuditResult.of(source.name, error)


def _report(result: _AuditResult, as_json: bool, *, advise_ledger: bool) -> None:
    """Prints one result. Without --json, a bundle's games that pass are summarized instead of listed."""
    name, verdict, code, in_bundle, _, games, bundle, _ = result
    if as_json:
        output.emit(verdict)
    if code == exits.ERROR:
        output.print_error(f"{name}: {verdict.problem}")
    elif not as_json and not (in_bundle and verdict.ok):
        show_verdict(name, verdict)
        if advise_ledger:
            output.say(_NO_LEDGER, "  ")
    if bundle and verdict.ok and not as_json:
        from ...services.files.bundles import contents_of

        contents = contents_of(bundle)
        said = {OWN_TABLE, *verdict.caveats}
        show_caveats(Counter(each for game in games for each in own_caveats(game) if each not in said), contents.part)
        output.say(f"Checked: {contents.checked}.", "  ")
        show_grid(contents.standings, Form.TABLE)
        for note in contents.notes:
            output.say(note)
