"""Turns a batch of files into Parquet. It takes and returns plain values, so it can run on any machine."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct, json

from ....domain.analytics.replay import Replay
from ....domain.analytics.rows import Provenance, SeatedPlayers, facts_of
from ....domain.analytics.schema import fact_tables
from ....domain.formats.game_logs import error_of, read_games
from ....domain.rules.facts import Fact
from ....domain.rules.refusal import InputError
from ....domain.rules.transcript import Transcript
from ....domain.table.game_log import GameLog
from ....domain.table.history import History
from ..engine import copy, engine, json_lines


class InputFile(Struct, frozen=True):
    """A file's content. `name` is the path that was given, and `path` the absolute one."""

    name: str
    path: str
    digest: str
    data: bytes


class FoundGame(Struct, frozen=True):
    """A sound game. `parent` is the game that it replays. `head` is its last hash, unless its id says all."""

    id: str
    parent: str | None = None
    head: str | None = None


class CheckedFile(Struct, frozen=True):
    """A file's sound games, and the line and the reason for each game that is refused."""

    name: str
    path: str
    digest: str
    games: list[FoundGame] = []
    errors: list[tuple[int | None, str]] = []


class Part(Struct, frozen=True):
    """A batch's files, and a Parquet file for each table that has rows. A game's rows are those of its first file."""

    files: list[CheckedFile]
    tables: dict[str, bytes]


def make_part(batch: Sequence[InputFile]) -> Part:
    files: list[CheckedFile] = []
    written: set[str] = set()
    with TemporaryDirectory(prefix="decklog-") as scratch:
        folder = Path(scratch)
        for file in batch:
            files.append(checked := CheckedFile(file.name, file.path, file.digest))
            for game in read_games(file.data):
                if isinstance(game, InputError):
                    checked.errors.append((game.line, game.reason))
                elif isinstance(game, GameLog) and (error := error_of(game)):
                    checked.errors.append((error.line, error.reason))
                elif isinstance(game, Transcript) or not game.table.setup.study:
                    found, facts = _facts(file.name, game)
                    checked.games.append(found)
                    if found.id not in written:
                        written.add(found.id)
                        _append(folder, facts)
        return Part(files, dict(_as_parquet(folder)) if written else {})


def _facts(name: str, game: GameLog | Transcript) -> tuple[FoundGame, Iterator[Fact]]:
    if isinstance(game, Transcript):
        replay = Replay.of_transcript(game)
        found = FoundGame(replay.id)
    else:
        replay, table = Replay.of_history(History(game.lines)), game.table
        found = FoundGame(replay.id, table.setup.parent, None if table.setup.scripted else table.head)
    players = [SeatedPlayers.named(lineup.step, lineup.seats) for lineup in game.lineups]
    return found, facts_of(replay, Provenance("import", name, players))


def _append(folder: Path, facts: Iterator[Fact]) -> None:
    tables: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        tables[fact.table].append(fact)
    for table, rows in tables.items():
        with (folder / table).open("ab") as file:
            file.write(json.Encoder().encode_lines(rows))


def _as_parquet(folder: Path) -> Iterator[tuple[str, bytes]]:
    with engine(folder, threads="1") as duck:
        for table in fact_tables():
            if (lines := folder / table.name).exists():
                copy(duck, json_lines(table, lines), file := lines.with_suffix(".parquet"))
                yield table.name, file.read_bytes()
