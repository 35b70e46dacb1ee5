"""Packs and audits a bundle: a zip file with the record of a tournament or a season, and those of all that it needs."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from msgspec import Struct, convert
from msgspec.structs import replace

from ...domain.formats.grid import Grid
from ...domain.log.chain import Verdict, own_caveats
from ...domain.log.interventions import summed_up
from ...domain.log.notes import Verifier
from ...domain.log.receipts import Receipts
from ...domain.log.record import Record, read_closing
from ...domain.rules.refusal import InputError
from ...domain.rules.words import counted
from ...domain.seasons import evolve as seasons
from ...domain.seasons.audit import audit_season
from ...domain.seasons.names import SeasonNames
from ...domain.seasons.views import league_grid, legend, season_sight
from ...domain.table.audit import audit
from ...domain.table.game_log import GameLog
from ...domain.tournaments.amendments import id_of_amendment
from ...domain.tournaments.audit import AuditedTournament, audit_tournament
from ...domain.tournaments.evolve import fold
from ...domain.tournaments.grids import ranking
from ...domain.tournaments.names import Names
from ...domain.tournaments.state import Tournament
from .auditing import sealed_id
from .disk import Source, is_zip, members_of, zipped
from .ledger_checks import SeenLedger

TOURNAMENT, SEASON = "tournament.jsonl", "season.jsonl"

_PART = re.compile(r".*/(tables|cited)/([0-9a-f]{32})\.jsonl")


def pack(main: str, record: Record, cited: Iterable[tuple[str, Record]], games: Iterable[tuple[str, Record]]) -> bytes:
    """Builds a bundle whose `main` file holds the record. The same records always give the same bytes."""
    folders = ("cited", cited), ("tables", games)
    parts = ((f"{folder}/{log}.jsonl", bytes(each)) for folder, logs in folders for log, each in logs)
    return zipped(chain([(main, bytes(record))], parts))


def is_bundle(path: Path) -> bool:
    """Says whether this is a bundle, or the folder into which one was unpacked, as some browsers do to a download.

    A zip file without its main record counts, or it would pass as a zip of valid games.
    """
    if any(os.path.isfile(path / main) for main in (TOURNAMENT, SEASON)):  # noqa: PTH113  Path.is_file can raise.
        return True
    if not is_zip(path):
        return False
    with members_of(path) as members:
        return any(_is_main(member) or _PART.fullmatch(member.name) for member in members)


def audit_bundle(
    path: Path, pinned: Verifier | None, receipts: Mapping[str, Receipts], ledger: SeenLedger | None = None
) -> Iterator[tuple[str, Verdict]]:
    """Yields each part's file name and verdict, and last the whole bundle's, which fails if any part does."""
    with members_of(path) as members:
        sources = _BundleSources(members, receipts)
        verdict = _audit_main([member for member in members if _is_main(member)], sources, pinned, receipts)
        strays = [member for member in members if not _is_main(member) and member.name not in sources.verdicts]
        if verdict.ok and strays:
            verdict = Verdict(verdict.id, False, problem=f"{strays[0].name} is no part of this bundle.")
        elif verdict.ok and len(sources.verdicts) + 1 < len(members):
            verdict = Verdict(verdict.id, False, problem="The bundle holds two files of one name.")
        if verdict.ok and ledger:
            main = next(filter(_is_main, members))
            closing = Record.split(main.read()).closing
            verdict = ledger.check_bundle(verdict, closing, sources.closings.values(), is_season=_is_season(main))
    yield from sources.verdicts.items()
    yield str(path), sources.added_to(verdict) if verdict.ok else verdict


class Contents(Struct, frozen=True):
    """What a bundle has shown: a sentence on what was `checked`, and the standings, with `notes` on how to read them.

    `part` is the word for one of its other records.
    """

    checked: str
    part: str
    standings: Grid
    notes: Sequence[str] = ()


def contents_of(path: Path) -> Contents:
    """Sums up a bundle that has passed its audit."""
    with members_of(path) as members:
        main, parts = next(filter(_is_main, members)), [_PART.fullmatch(each.name) for each in members]
        record = Record.split(main.read())
    assert record.closing is not None
    names, games = read_closing(record.closing).names, sum(each[1] == "tables" for each in parts if each)
    part = "game" if games == len(parts) - 1 else "record"
    checked = f"{counted(games, 'game')}, every pairing and ruling"
    if not _is_season(main):
        return Contents(f"{checked}, and the standings", part, ranking(fold(record.lines), convert(names, Names)))
    season, known = seasons.fold(record.lines), convert(names, SeasonNames)
    checked = f"{counted(len(season.tournaments), 'tournament')}, {checked}, and the league table"
    return Contents(checked, part, league_grid(season, known), legend(season_sight(season, known)))


class _BundleSources:
    """Audits each log that the main one needs. `verdicts` and the `closings` lines are by file name."""

    def __init__(self, members: list[Source], receipts: Mapping[str, Receipts]) -> None:
        self._members = {(found[1], found[2]): each for each in members if (found := _PART.fullmatch(each.name))}
        self._receipts = receipts
        self._tournaments: dict[str, AuditedTournament] = {}
        self._online: dict[str, bool] = {}
        """For each game that was played online, whether every seat had a key."""
        self.verdicts: dict[str, Verdict] = {}
        self.closings: dict[str, bytes | None] = {}

    def game(self, log: str, key: Verifier | None) -> GameLog | str:
        if isinstance(record := self._record("tables", log), str):
            return record
        found = audit(record, key, receipts=self._receipts.get(log, ()))
        self.verdicts[self._members["tables", log].name] = found.verdict
        if not found.verdict.ok or found.table is None:
            return f"fails its audit. {found.verdict.problem}"
        if found.table.started and not found.table.setup.scripted:
            self._online[log] = bool(found.table.keys) and all(found.table.keys)
        return GameLog(record.lines, found.table, found.lineups) if found.table.id == log else "holds another game."

    def tournament(self, log: str, key: Verifier | None) -> tuple[Tournament, Names] | str:
        if isinstance(record := self._record("cited", log), str):
            return record
        if log not in self._tournaments:
            self._tournaments[log] = AuditedTournament(Verdict(log, False, problem="It cites itself."))
            self._tournaments[log] = audit_tournament(record, self, key, self._receipts.get(log, ()))
        audited = self._tournaments[log]
        self.verdicts[self._members["cited", log].name] = audited.verdict
        return audited.found or f"fails its audit. {audited.verdict.problem}"

    def added_to(self, verdict: Verdict) -> Verdict:
        """Adds what the other logs have shown to the main one's verdict. An amendment tells of the log before it."""
        interventions, logs = list(verdict.interventions), {verdict.id, *self._tournaments}
        for log, audited in self._tournaments.items():
            seal = audited.found and audited.found[0].seal
            if seal and id_of_amendment(seal) not in logs:
                interventions += [replace(each, log=each.log or log) for each in audited.verdict.interventions]
        caveats = verdict.caveats
        if len(interventions) > len(verdict.interventions):
            caveats = own_caveats(verdict) + summed_up(interventions)
        return replace(verdict, caveats=caveats, proved=[*verdict.proved, *self._proved()], interventions=interventions)

    def _proved(self) -> Iterator[str]:
        if self._online:
            games, signed = counted(len(self._online), "online game"), sum(self._online.values())
            yield f"In {games}, every move is legal, and each card and die follows from a secret or a seed."
            if signed:
                yield f"In {signed} of them every seat signed its moves. Each game's own audit prints the keys."
            if unsigned := len(self._online) - signed:
                yield f"In {unsigned} of them a seat had no key, so who made its moves rests on the host's word."

    def _record(self, folder: str, log: str) -> Record | str:
        if (member := self._members.get((folder, log))) is None:
            return "is missing from the bundle."
        try:
            record = Record.split(member.read())
        except InputError as error:
            return f"cannot be read. {error}"
        self.closings[member.name] = record.closing
        return record


def _audit_main(
    found: list[Source], sources: _BundleSources, pinned: Verifier | None, receipts: Mapping[str, Receipts]
) -> Verdict:
    if len(found) != 1:
        return Verdict(None, False, problem=f"A bundle holds one {TOURNAMENT} or {SEASON}, and this has {len(found)}.")
    try:
        record = Record.split(found[0].read())
    except InputError as error:
        return Verdict(None, False, problem=f"{found[0].name.rpartition('/')[2]} cannot be read. {error}")
    given = record, sources, pinned, receipts.get(sealed_id(record), ())
    return audit_season(*given) if _is_season(found[0]) else audit_tournament(*given).verdict


def _is_season(member: Source) -> bool:
    return member.name.endswith(f"/{SEASON}")


def _is_main(member: Source) -> bool:
    return member.name.endswith((f"/{TOURNAMENT}", f"/{SEASON}"))
