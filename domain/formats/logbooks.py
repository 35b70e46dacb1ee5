"""Any file that holds games: a record, a scoresheet or another site's log, told apart by content."""

from bisect import bisect_left
from collections.abc import Iterator

from msgspec.structs import replace

from ..games.registry import all_games
from ..log.record import Record, is_record
from ..rules.limits import MOST_GAMES
from ..rules.refusal import Fault
from ..rules.transcript import Breach, Lineup, Transcript
from ..table.audit import audit
from ..table.evolve import fold
from ..table.history import History
from ..table.logbook import Logbook
from ..table.scribe import transcribe
from .scoresheet import is_scoresheet, read_scoresheet, write_scoresheet
from .text import decode_text


def read_logbooks(data: bytes) -> Iterator[Logbook | Fault]:
    """Each game in the file, or why it cannot be read. A faulty record comes with its `flaw`."""
    try:
        if is_record(data):
            yield _from_record(Record.split(data))
            return
        for count, found in enumerate(_transcripts(decode_text(data))):
            if count == MOST_GAMES:
                raise Fault(f"The file holds too many games: the limit is {MOST_GAMES:,}. The rest are not read.")
            yield found if isinstance(found, Fault) else _from_transcript(found)
    except Fault as fault:
        yield fault


def before_breach(breach: Breach) -> Logbook:
    """A written game as far as it is sound."""
    return replace(_from_transcript(breach.transcript), breach=breach)


def fault_of(book: Logbook) -> Fault | None:
    return _fault(book.flaw.problem, book.flaw.step) if book.flaw else book.breach


def as_scoresheet(book: Logbook) -> str:
    played = History(book.lines).played()
    steps = [n for n, _ in played]
    lineups = [Lineup(lineup.step and 1 + bisect_left(steps, lineup.step), lineup.seats) for lineup in book.lineups]
    return write_scoresheet(book.table.game, book.table.setup.options, [entry for _, entry in played], lineups)


def _transcripts(text: str) -> Iterator[Transcript | Fault]:
    if is_scoresheet(text):
        return iter([read_scoresheet(text)])
    for game in all_games():
        if found := game.read_foreign(text):
            return found
    if text.startswith("{"):
        raise Fault(
            "A record is UTF-8, and this file is not. A shell may convert what it redirects: export with -o.", 1
        )
    raise Fault("This is not a record, a scoresheet (which has a line 'game: …') or a known site's log.", 1)


def _from_transcript(transcript: Transcript) -> Logbook:
    scribe = transcribe(transcript)
    lines = [link.line for link in scribe.links]
    return Logbook(lines, scribe.table, transcript.lineups, warnings=transcript.warnings)


def _from_record(record: Record) -> Logbook:
    found = audit(record)
    verdict, closing = found.verdict, found.chain and found.chain.closing
    sound = record.lines[: verdict.step]
    if found.table is None or not sound:
        raise _fault(verdict.problem, verdict.step)
    table = found.table if found.table.version == len(sound) - 1 else fold(sound)
    flaw = None if verdict.ok else verdict
    return Logbook(sound, table, found.lineups, closing and closing.secret, record.closing, flaw=flaw)


def _fault(problem: str | None, step: int | None) -> Fault:
    return Fault(f"The record fails its audit. {problem}", None if step is None else step + 1)
