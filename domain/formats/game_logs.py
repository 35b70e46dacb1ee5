"""Reads any file that holds games. Its content shows whether it is a record, a scoresheet or another site's log."""

from bisect import bisect_left
from collections.abc import Iterator

from msgspec.structs import replace

from ..games.registry import find_game, game_ids, importer_of
from ..log.record import Record, is_record
from ..rules.limits import MOST_GAMES
from ..rules.refusal import InputError, Refusal
from ..rules.transcript import Lineup, PartialGameError, Transcript
from ..table.audit import audit
from ..table.evolve import fold
from ..table.game_log import GameLog
from ..table.history import History
from ..table.step_writer import transcribe
from .scoresheet import is_scoresheet, read_scoresheet, write_scoresheet
from .text import decode_text


def read_game_logs(data: bytes) -> Iterator[GameLog | InputError]:
    """Yields each game in the file, or why it cannot be read. A record that fails its audit has `failure` set."""
    return (_from_transcript(game) if isinstance(game, Transcript) else game for game in read_games(data))


def read_games(data: bytes) -> Iterator[GameLog | Transcript | InputError]:
    """Works like `read_game_logs`, but makes no log of a written game. That takes as long as to check it."""
    try:
        if is_record(data):
            yield _from_record(Record.split(data))
            return
        for count, found in enumerate(_transcripts(decode_text(data))):
            if count == MOST_GAMES:
                raise InputError(f"The file holds too many games: the limit is {MOST_GAMES:,}. The rest are not read.")
            yield found
    except InputError as error:
        yield error


def partial_game(partial: PartialGameError) -> GameLog:
    """Returns the valid part of a written game that has an error."""
    return replace(_from_transcript(partial.transcript), partial=partial)


def error_of(game_log: GameLog) -> InputError | None:
    return _audit_error(game_log.failure.problem, game_log.failure.step) if game_log.failure else game_log.partial


def as_scoresheet(game_log: GameLog) -> str:
    played = History(game_log.lines).played()
    steps = [n for n, _ in played]
    lineups = [Lineup(lineup.step and 1 + bisect_left(steps, lineup.step), lineup.seats) for lineup in game_log.lineups]
    return write_scoresheet(game_log.table.game, game_log.table.setup.options, [entry for _, entry in played], lineups)


def _transcripts(text: str) -> Iterator[Transcript | InputError]:
    if is_scoresheet(text):
        return iter([read_scoresheet(text)])
    # Another site's log names no version of our rules. Always use version 1, so that the game's id never changes.
    for game in (find_game(game_id, 1) for game_id in game_ids()):
        if not isinstance(game, Refusal) and (read := importer_of(game)) and (found := read(game, text)):
            return found
    if text.startswith("{"):
        raise InputError(
            "A record is UTF-8, and this file is not. A shell may convert what it redirects: export with -o.", 1
        )
    raise InputError("This is not a record, a scoresheet (which has a line 'game: …') or a known site's log.", 1)


def _from_transcript(transcript: Transcript) -> GameLog:
    writer = transcribe(transcript)
    lines = [link.line for link in writer.links]
    return GameLog(lines, writer.table, transcript.lineups, warnings=transcript.warnings)


def _from_record(record: Record) -> GameLog:
    found = audit(record)
    verdict, closing = found.verdict, found.chain and found.chain.closing
    sound = record.lines[: verdict.step]
    if found.table is None or not sound:
        raise _audit_error(verdict.problem, verdict.step)
    table = found.table if found.table.version == len(sound) - 1 else fold(sound)
    failure = None if verdict.ok else verdict
    return GameLog(sound, table, found.lineups, closing and closing.secret, record.closing, failure=failure)


def _audit_error(problem: str | None, step: int | None) -> InputError:
    return InputError(f"The record fails its audit. {problem}", None if step is None else step + 1)
