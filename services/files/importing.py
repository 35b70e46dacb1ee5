"""Checks the games in many files against the rules, on all cores, and describes the outcome for each."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from hashlib import sha256
from typing import TypeVar

from msgspec import Struct

from ...domain.formats.game_logs import error_of, read_game_logs
from ...domain.rules.refusal import InputError
from ...domain.table.game_log import GameLog
from ..parallel import in_order
from .disk import Source

T = TypeVar("T")

# A worker is given some tens of milliseconds of work at a time.
_BYTES_PER_BATCH = 32 * 1024
_FILES_PER_BATCH = 32
_FEW_BATCHES = 8
_VARIABLE_PARTS = re.compile(r"(?<!\w)'.*?'(?!\w)|\b[0-9a-f]{32}\b|\b\d+\b")


class Summary(Struct, frozen=True):
    id: str
    game: str
    finished: bool
    scores: tuple[int, ...]
    warnings: tuple[str, ...]


class Imported(Struct, frozen=True):
    """A game that passed its checks. `new` is False if it was already stored, and None if the store was not asked."""

    file: str
    summary: Summary
    new: bool | None = None


class Refused(Struct, frozen=True):
    """A file, or a game in it, that cannot be imported."""

    file: str
    error: InputError


class Judged(Struct, frozen=True):
    """A file's games after checking, in order. A `Summary` replaces a game that does not need to be stored."""

    file: str
    digest: str
    games: Sequence[GameLog | Summary | InputError]


class _Unjudged(Struct, frozen=True):
    file: str
    digest: str
    data: bytes


class Tally:
    """Counts an import's outcomes. Refusals are grouped if their reasons differ only in numbers and quoted words."""

    def __init__(self) -> None:
        self.accepted: Counter[bool | None] = Counter()
        self.refused: Counter[str] = Counter()
        self.examples: dict[str, str] = {}

    def add(self, outcome: Imported | Refused) -> None:
        if isinstance(outcome, Imported):
            self.accepted[outcome.new] += 1
        else:
            reason = _VARIABLE_PARTS.sub("…", outcome.error.reason)
            self.refused[reason] += 1
            self.examples.setdefault(reason, outcome.file)


def check(files: Iterable[Source]) -> Generator[Imported | Refused, None, None]:
    with closing(judge(files)) as results:
        for judged in results:
            yield from (report(judged.file, game) for game in judged.games)


def judge(
    files: Iterable[Source], recall: Callable[[str], Sequence[Summary] | None] = lambda digest: None
) -> Generator[Judged, None, None]:
    """Checks the files, and yields them in order. A file is skipped if `recall` knows its games by its digest."""
    work = batches((_read(source, recall) for source in files), _weight, _BYTES_PER_BATCH)
    with closing(in_order(_judge_all, work, few=_FEW_BATCHES, background=True, size=_load)) as results:
        for batch in results:
            yield from batch


def judge_bytes(file: str, data: bytes) -> Judged:
    return _judge(_Unjudged(file, sha256(data).hexdigest(), data))


def report(file: str, game: GameLog | Summary | InputError, new: bool | None = None) -> Imported | Refused:
    if isinstance(game, InputError):
        return Refused(file, game)
    return Imported(file, summary(game) if isinstance(game, GameLog) else game, new)


def summary(game_log: GameLog) -> Summary:
    table = game_log.table
    return Summary(table.id, table.game.id, table.outcome is not None, table.scores, tuple(game_log.warnings))


def batches(items: Iterable[T], weight: Callable[[T], int], full: int) -> Iterator[list[T]]:
    batch: list[T] = []
    load = 0
    for item in items:
        batch.append(item)
        load += weight(item)
        if load >= full:
            yield batch
            batch, load = [], 0
    if batch:
        yield batch


def _read(source: Source, recall: Callable[[str], Sequence[Summary] | None]) -> _Unjudged | Judged:
    try:
        data = source.read()
    except InputError as error:
        return Judged(source.name, "", [error])
    digest = sha256(data).hexdigest()
    known = recall(digest)
    return Judged(source.name, digest, known) if known else _Unjudged(source.name, digest, data)


def _weight(file: _Unjudged | Judged) -> int:
    return max(_BYTES_PER_BATCH // _FILES_PER_BATCH, len(file.data) if isinstance(file, _Unjudged) else 0)


def _load(batch: Sequence[_Unjudged | Judged]) -> int:
    return sum(map(_weight, batch))


def _judge_all(batch: Sequence[_Unjudged | Judged]) -> list[Judged]:
    return [_judge(file) if isinstance(file, _Unjudged) else file for file in batch]


def _judge(file: _Unjudged) -> Judged:
    games = [
        game_log if isinstance(game_log, InputError) else error_of(game_log) or game_log
        for game_log in read_game_logs(file.data)
    ]
    return Judged(file.file, file.digest, games)
