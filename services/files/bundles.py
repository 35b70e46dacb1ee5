"""Packs and audits a tournament's bundle: a zip file with its record, and those of its games and of what it cites."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from pathlib import Path

from msgspec import convert

from ...domain.formats.grid import Grid
from ...domain.log.chain import Verdict
from ...domain.log.notes import Verifier
from ...domain.log.receipts import Receipts
from ...domain.log.record import Record, read_closing
from ...domain.rules.refusal import InputError
from ...domain.table.audit import audit
from ...domain.table.game_log import GameLog
from ...domain.tournaments.audit import AuditedTournament, audit_tournament
from ...domain.tournaments.evolve import fold
from ...domain.tournaments.grids import ranking
from ...domain.tournaments.names import Names
from ...domain.tournaments.state import Tournament
from .auditing import sealed_id
from .disk import Source, archive, is_zip

TOURNAMENT = "tournament.jsonl"

_PART = re.compile(r".*/(tables|cited)/([0-9a-f]{32})\.jsonl")


def pack(main: str, record: Record, cited: Iterable[tuple[str, Record]], games: Iterable[tuple[str, Record]]) -> bytes:
    """Builds a bundle whose `main` file holds the record. No member has a date, so the bytes are always the same."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as bundle:
        bundle.writestr(_member(main), bytes(record))
        for folder, logs in (("cited", cited), ("tables", games)):
            for log, each in logs:
                bundle.writestr(_member(f"{folder}/{log}.jsonl"), bytes(each))
    return packed.getvalue()


def is_bundle(path: Path) -> bool:
    """Says whether the file is a bundle.

    One without its tournament counts, or it would pass as a zip of valid games.
    """
    if not is_zip(path):
        return False
    with archive(path) as members:
        return any(_is_tournament(member) or _PART.fullmatch(member.name) for member in members)


def audit_bundle(
    path: Path, pinned: Verifier | None, receipts: Mapping[str, Receipts]
) -> Iterator[tuple[str, Verdict]]:
    """Yields each game's file name and verdict, and last the tournament's, which fails if any game does."""
    with archive(path) as members:
        sources = _BundleSources(members, receipts)
        verdict = _audit_tournament([member for member in members if _is_tournament(member)], sources, pinned, receipts)
        strays = [member for member in members if not _is_tournament(member) and member.name not in sources.verdicts]
        if verdict.ok and strays:
            verdict = Verdict(verdict.id, False, problem=f"{strays[0].name} is no part of this tournament.")
        elif verdict.ok and len(sources.verdicts) + 1 < len(members):
            verdict = Verdict(verdict.id, False, problem="The bundle holds two files of one name.")
    yield from sources.verdicts.items()
    yield str(path), verdict


def standings_in(path: Path) -> Grid:
    """Returns the standings of a bundle that has passed its audit."""
    with archive(path) as members:
        record = Record.split(next(filter(_is_tournament, members)).read())
    assert record.closing is not None
    return ranking(fold(record.lines), convert(read_closing(record.closing).names, Names))


class _BundleSources:
    """Audits each log that the main one needs. `verdicts` are by file name."""

    def __init__(self, members: list[Source], receipts: Mapping[str, Receipts]) -> None:
        self._members = {(found[1], found[2]): each for each in members if (found := _PART.fullmatch(each.name))}
        self._receipts = receipts
        self._tournaments: dict[str, AuditedTournament] = {}
        self.verdicts: dict[str, Verdict] = {}

    def game(self, log: str, key: Verifier | None) -> GameLog | str:
        if isinstance(record := self._record("tables", log), str):
            return record
        found = audit(record, key, receipts=self._receipts.get(log, ()))
        self.verdicts[self._members["tables", log].name] = found.verdict
        if not found.verdict.ok or found.table is None:
            return f"fails its audit. {found.verdict.problem}"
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

    def _record(self, folder: str, log: str) -> Record | str:
        if (member := self._members.get((folder, log))) is None:
            return "is missing from the bundle."
        try:
            return Record.split(member.read())
        except InputError as error:
            return f"cannot be read. {error}"


def _audit_tournament(
    found: list[Source], sources: _BundleSources, pinned: Verifier | None, receipts: Mapping[str, Receipts]
) -> Verdict:
    if len(found) != 1:
        return Verdict(None, False, problem=f"A bundle holds one {TOURNAMENT}, and this has {len(found)}.")
    try:
        record = Record.split(found[0].read())
    except InputError as error:
        return Verdict(None, False, problem=f"{TOURNAMENT} cannot be read. {error}")
    return audit_tournament(record, sources, pinned, receipts.get(sealed_id(record), ())).verdict


def _is_tournament(member: Source) -> bool:
    return member.name.endswith(f"/{TOURNAMENT}")


def _member(name: str) -> zipfile.ZipInfo:
    info = zipfile.ZipInfo(name)
    info.compress_type, info.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
    return info
