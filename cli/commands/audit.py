"""`decklog audit`."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer
from msgspec.structs import replace

from ...domain.log.chain import Verdict
from ...domain.log.notes import Verifier
from ...domain.rules.refusal import InputError
from ...domain.rules.words import counted
from ...domain.table.audit import SCRIPTED
from ...services.files.auditing import ReceiptFiles, audit_file, read_key, unexamined
from ...services.files.disk import sources
from ...services.problems import Problem
from .. import exits, games, store
from ..parameters import GAME_HELP, Json, Key
from ..terminal import output
from ..terminal.grids import Form, show_grid
from ..terminal.progress import Progress

if TYPE_CHECKING:
    from ...services.storage.maintenance.inspection import Inspector


def audit(
    game: Annotated[list[str] | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    key: Key = None,
    receipt: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Hold the games to these receipts. May be repeated.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Audit the store: its games, ledger and lobby.")] = False,
    as_json: Json = False,
) -> None:
    """Check a game's chain, seal, draws and moves.

    This answers whether a log was changed or its dice were rigged. It names the first step at fault, and lists as
    caveats what it cannot vouch for. A tournament's bundle is checked whole: its games, pairings, rulings and
    standings.
    """
    if not game and not everything:
        raise Problem("bad-request", "Name a game to audit, or give --all.")
    code, wanted = None, game or []
    with (
        _Auditor(None if key is None else read_key(key), ReceiptFiles(receipt or ())) as auditor,
        Progress("Auditing", lambda: len(wanted) + (auditor.store.count() if everything else 0)) as progress,
        closing(auditor.findings(wanted, everything)) as findings,
    ):
        for finding in progress.track(findings):
            with progress.aside():
                _report(finding, as_json)
            code = max(code or exits.FINE, finding.code)
    if code is None and not as_json:
        output.say("The store holds no games.")
    raise typer.Exit(code or exits.FINE)


class _Finding(NamedTuple):
    name: str
    verdict: Verdict
    code: int
    in_bundle: bool = False
    games: Sequence[Verdict] = ()
    lone_game: bool = False
    bundle: Path | None = None

    @classmethod
    def of(cls, name: str, result: Verdict | InputError | Problem) -> "_Finding":
        if isinstance(result, Verdict):
            return cls(name, result, exits.FINE if result.ok else exits.WRONG)
        return cls(name, unexamined(result), exits.code_for(result))


class _Auditor(ExitStack):
    """Opens the store only once a game in it is asked for."""

    def __init__(self, pinned: Verifier | None, receipts: ReceiptFiles) -> None:
        super().__init__()
        self._pinned = pinned
        self._receipts = receipts

    @cached_property
    def store(self) -> "Inspector":
        from ...services.storage.maintenance.inspection import Inspector

        return Inspector(self.enter_context(store.open_host()), self._pinned, self._receipts.by_log)

    def findings(self, wanted: Sequence[str], everything: bool) -> Generator[_Finding, None, None]:
        """A file of receipts that is for none of the games fails the only one, or else gets a line of its own."""
        for game in wanted:
            found = self._examine(game)
            for finding in found:
                self._receipts.audited(finding.verdict.id)
            if len(wanted) == len(found) == 1 and not everything:
                name, verdict, *_ = found[0]
                unused = " ".join(self._receipts.unused())
                yield (
                    _Finding.of(name, replace(verdict, ok=False, problem=unused)) if verdict.ok and unused else found[0]
                )
                return
            yield from found
        for verdict in self.store.everything() if everything else ():
            self._receipts.audited(verdict.id)
            yield _Finding.of("The store" if verdict.id is None else verdict.id, verdict)
        for problem in self._receipts.unused():
            yield _Finding.of("Receipts", Verdict(None, False, problem=problem))

    def _examine(self, game: str) -> list[_Finding]:
        if not games.is_id(game):
            found = list(self._files(games.as_path(game)))
            return found or [_Finding.of(game, Problem("not-found", "It holds no game."))]
        inspector = self.store
        try:
            return [_Finding.of(game, inspector.one(game))]
        except Problem as problem:
            return [_Finding.of(game, problem)]

    def _files(self, path: Path) -> Iterator[_Finding]:
        from ...services.files.bundles import audit_bundle, is_bundle

        if is_bundle(path):
            *tables, whole = audit_bundle(path, self._pinned, self._receipts.by_log)
            yield from (_Finding.of(*table)._replace(in_bundle=True) for table in tables)
            yield _Finding.of(*whole)._replace(games=[verdict for _, verdict in tables], bundle=path)
            return
        for source in sources([path]):
            try:
                for verdict in audit_file(source.read(), self._pinned, self._receipts.by_log):
                    yield _Finding.of(source.name, verdict)._replace(lone_game=True)
            except InputError as error:
                yield _Finding.of(source.name, error)


def _report(finding: _Finding, as_json: bool) -> None:
    """People are told of a bundle's sound games in sum."""
    name, verdict, code, in_bundle, games, lone_game, bundle = finding
    if as_json:
        output.emit(verdict)
    if code == exits.FAILED:
        output.complain(f"{name}: {verdict.problem}")
    elif not as_json and not (in_bundle and verdict.ok):
        _tell(name, verdict)
    if lone_game and verdict.ok and not as_json:
        chance = "" if SCRIPTED in verdict.caveats else ", and each card and die follows from the game's secret or seed"
        output.say(f"Checked: every move is legal{chance}.", "  ")
    if bundle and verdict.ok and not as_json:
        from ...services.files.bundles import standings_in

        for caveat, count in Counter(
            each for game in games for each in game.caveats if each not in verdict.caveats
        ).items():
            output.say(f"In {counted(count, 'game')}: {caveat}", "  caveat: ")
        output.say(f"Checked: {counted(len(games), 'game')}, every pairing and ruling, and the standings.", "  ")
        show_grid(standings_in(bundle), Form.TABLE)


def _tell(name: str, verdict: Verdict) -> None:
    known_as = f" ({output.short(verdict.id)})" if verdict.id and not verdict.id.startswith(name.lower()) else ""
    place = "" if verdict.step is None else f" at step {verdict.step}"
    output.line(f"{name}{known_as}: {'ok' if verdict.ok else f'FAILED{place}'}")
    if verdict.problem:
        output.say(verdict.problem, "  ")
    for caveat in verdict.caveats:
        output.say(caveat, "  caveat: ")
    if verdict.evidence:
        output.say("The host signed both of these:", "  ")
        output.evidence(verdict.evidence)
