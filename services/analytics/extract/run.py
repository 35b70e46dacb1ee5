"""Extracts the fact tables from users' files. This process reads and writes all files, and workers do the rest."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from ....domain.analytics.schema import all_tables
from ....domain.log.canonical import digest
from ....domain.rules.refusal import InputError
from ...files.disk import Source, Unreadable, is_zip, printable, sources
from ...files.importing import batches
from ...parallel import cores, in_order, on_executor
from ...problems import Problem
from ...rendering.progress import Progress
from .dataset import Dataset, open_dataset
from .worker import InputFile, make_part

StrPath = str | os.PathLike[str]

# A batch is about a second of work. Each becomes one Parquet file in every table, so smaller ones would slow queries.
_BYTES_PER_BATCH = 2 * 2**20
_FILES_PER_BATCH = 2048


class RefusedFile(Struct, frozen=True):
    """A file, or one game in it, that is left out."""

    file: str
    line: int | None
    reason: str


class Extraction(Struct, frozen=True):
    """What a run did: the number of `games` that it wrote, and all that is `refused` in the files that it was given."""

    games: int
    refused: tuple[RefusedFile, ...]


def extract(
    paths: StrPath | Iterable[StrPath], folder: StrPath, executor: Executor | None = None, *, workers: int | None = None
) -> Extraction:
    """Writes the games in files, folders and zip files to `folder/TABLE/*.parquet`, each game once.

    A later run into the same folder does only what is new or has changed. Without an `executor`, the work runs in
    processes of this machine. `workers` says how many run at once, here or on the executor. It defaults to the cores.
    """
    given = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    target = Path(folder).absolute()
    if workers is not None and workers < 1:
        raise Problem("bad-request", "The number of workers must be at least 1.")
    for path in given:
        if not path.exists() and not any(map(is_zip, path.parents)):
            raise Unreadable(f"There is no file or folder {printable(str(path))}.")
    if next(_inputs(given, target), None) is None:
        raise Problem("not-found", f"There is no file in {', '.join(map(str, given)) or 'an empty list of paths'}.")
    with (
        open_dataset(target) as dataset,
        Progress("Extracting", lambda: sum(1 for _ in _inputs(given, target))) as progress,
    ):
        run = _Run(dataset, executor, workers or cores(), progress)
        run.add((source, _absolute(source)) for source in _inputs(given, target))
        run.add_second_copies()
        dataset.finish()
        refused = [*run.unreadable, *(RefusedFile(*error) for error in dataset.index.errors())]
        return Extraction(run.games, tuple(sorted(refused, key=lambda each: each.file)))


class _Run:
    def __init__(self, dataset: Dataset, executor: Executor | None, workers: int, progress: Progress) -> None:
        self._dataset, self._executor, self._workers, self._progress = dataset, executor, workers, progress
        self.games = 0
        self.unreadable: list[RefusedFile] = []

    def add(self, files: Iterable[tuple[Source, str]]) -> None:
        """Adds files, each given with its absolute path."""
        work = batches(self._new_or_changed(files), _weight, _BYTES_PER_BATCH)
        if self._executor:
            parts = on_executor(self._executor, make_part, work, self._workers)
        else:
            parts = in_order(make_part, work, few=1, workers=self._workers, background=True, needs_main=False)
        with closing(parts):
            for part in parts:
                self.games += self._dataset.add(part)
                self._progress.advance(len(part.files))

    def add_second_copies(self) -> None:
        """Brings back each game that a changed file has lost and that another file holds too."""
        index, tried = self._dataset.index, set[tuple[str, str]]()
        while copies := [copy for copy in index.second_copies() if copy not in tried]:
            tried.update(copies)
            for _, path in copies:
                index.mark_changed(path)
            self.add((Source(name, each.read), path) for name, path in copies for each in sources([Path(path)]))

    def _new_or_changed(self, files: Iterable[tuple[Source, str]]) -> Iterator[InputFile]:
        for source, path in files:
            try:
                data = source.read()
            except InputError as error:
                self.unreadable.append(RefusedFile(source.name, error.line, error.reason))
            else:
                file = InputFile(source.name, path, digest(data), data)
                if not self._dataset.index.recognizes(path, file.digest):
                    yield file
                    continue
            self._progress.advance(1)


def _inputs(paths: Iterable[Path], target: Path) -> Iterator[Source]:
    """Yields the files to read. The target may lie in one of their folders, and its tables are no input."""
    tables = tuple(printable(os.path.normpath(target / table.name)) + os.sep for table in all_tables())
    return (source for source in sources(paths) if not _absolute(source).startswith(tables))


def _absolute(source: Source) -> str:
    return printable(os.path.abspath(source.name))  # noqa: PTH100  A member of a zip file cannot be resolved.


def _weight(file: InputFile) -> int:
    return max(len(file.data), _BYTES_PER_BATCH // _FILES_PER_BATCH)
