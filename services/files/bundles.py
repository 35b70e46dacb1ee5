"""Packs and audits a tournament's bundle: a zip file with its record and the record of each game."""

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
from ...domain.tournaments.audit import audit_tournament
from ...domain.tournaments.evolve import fold
from ...domain.tournaments.grids import ranking
from ...domain.tournaments.names import Names
from .auditing import sealed_id
from .disk import Source, archive, is_zip

TOURNAMENT = "tournament.jsonl"

_GAME = re.compile(r".*/tables/([0-9a-f]{32})\.jsonl")


def pack(tournament: Record, games: Iterable[tuple[str, Record]]) -> bytes:
    """Builds a bundle. Its members have no date, so one tournament always gives the same bytes."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as bundle:
        bundle.writestr(_member(TOURNAMENT), bytes(tournament))
        for game, record in games:
            bundle.writestr(_member(f"tables/{game}.jsonl"), bytes(record))
    return packed.getvalue()


def is_bundle(path: Path) -> bool:
    """Says whether the file is a bundle.

    One without its tournament counts, or it would pass as a zip of valid games.
    """
    if not is_zip(path):
        return False
    with archive(path) as members:
        return any(_is_tournament(member) or _GAME.fullmatch(member.name) for member in members)


def audit_bundle(
    path: Path, pinned: Verifier | None, receipts: Mapping[str, Receipts]
) -> Iterator[tuple[str, Verdict]]:
    """Yields each game's file name and verdict, and last the tournament's, which fails if any game does."""
    with archive(path) as members:
        games = _BundleGames(members, receipts)
        verdict = _audit_tournament([member for member in members if _is_tournament(member)], games, pinned, receipts)
        strays = [member for member in members if not _is_tournament(member) and member.name not in games.verdicts]
        if verdict.ok and strays:
            verdict = Verdict(verdict.id, False, problem=f"{strays[0].name} is no part of this tournament.")
        elif verdict.ok and len(games.verdicts) + 1 < len(members):
            verdict = Verdict(verdict.id, False, problem="The bundle holds two files of one name.")
    yield from games.verdicts.items()
    yield str(path), verdict


def standings_in(path: Path) -> Grid:
    """Returns the standings of a bundle that has passed its audit."""
    with archive(path) as members:
        record = Record.split(next(filter(_is_tournament, members)).read())
    assert record.closing is not None
    return ranking(fold(record.lines), convert(read_closing(record.closing).names, Names))


class _BundleGames:
    def __init__(self, members: list[Source], receipts: Mapping[str, Receipts]) -> None:
        self._members = {found[1]: member for member in members if (found := _GAME.fullmatch(member.name))}
        self._receipts = receipts
        self.verdicts: dict[str, Verdict] = {}

    def __call__(self, game: str, key: Verifier | None) -> GameLog | str:
        """Audits one game for the tournament's audit. Returns its log, or the reason why it fails."""
        if (member := self._members.get(game)) is None:
            return "is missing from the bundle."
        try:
            record = Record.split(member.read())
        except InputError as error:
            return f"cannot be read. {error}"
        found = audit(record, key, receipts=self._receipts.get(game, ()))
        self.verdicts[member.name] = found.verdict
        if not found.verdict.ok or found.table is None:
            return f"fails its audit. {found.verdict.problem}"
        return GameLog(record.lines, found.table, found.lineups) if found.table.id == game else "holds another game."


def _audit_tournament(
    found: list[Source], games: _BundleGames, pinned: Verifier | None, receipts: Mapping[str, Receipts]
) -> Verdict:
    if len(found) != 1:
        return Verdict(None, False, problem=f"A bundle holds one {TOURNAMENT}, and this has {len(found)}.")
    try:
        record = Record.split(found[0].read())
    except InputError as error:
        return Verdict(None, False, problem=f"{TOURNAMENT} cannot be read. {error}")
    return audit_tournament(record, games, pinned, receipts.get(sealed_id(record), ()))


def _is_tournament(member: Source) -> bool:
    return member.name.endswith(f"/{TOURNAMENT}")


def _member(name: str) -> zipfile.ZipInfo:
    info = zipfile.ZipInfo(name)
    info.compress_type, info.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
    return info
