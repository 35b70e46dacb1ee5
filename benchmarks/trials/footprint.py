"""Memory for work on a whole store, and disk for a game."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from time import perf_counter

import psutil
from scripts import script

from decklog.domain.games.registry import all_games
from decklog.services.application.games import records
from decklog.services.application.host import Host
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings

from .moving import make_all
from .sizes import Growth

GAMES_OF_A_KIND = 20

_SAMPLE_SECONDS = 0.1
# Random play of Tichu loses points, and would never reach the target.
_OPTIONS = {"hands": 10}


def resident_mb(pid: int) -> float:
    """Of the process and its workers together."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            total += process.memory_info().rss
    return total / 10**6


def whole_store(small: Settings, large: Settings) -> Iterator[Growth]:
    """The export comes before the rebuild, so that it too has every game to read."""
    for command in ("audit --all", "export --parquet tables", "db rebuild"):
        peaks, seconds = zip(*(_run(command, settings.home) for settings in (small, large)), strict=True)
        yield Growth(f"`{command}`: peak MB", *peaks)
        yield Growth("… seconds", *seconds)


def _run(command: str, home: Path) -> tuple[float, float]:
    environment = {**os.environ, "DECKLOG_HOME": str(home), "DECKLOG_DATABASE_URL": ""}
    words, peak, began = [sys.executable, "-m", "decklog.cli", *command.split()], 0.0, perf_counter()
    with subprocess.Popen(words, cwd=home, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_mb(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SAMPLE_SECONDS)
    if process.returncode:
        raise RuntimeError(f"`decklog {command}` exited with {process.returncode}.")
    return peak, perf_counter() - began


def bytes_stored(folder: Path) -> Iterator[tuple[str, list[float]]]:
    """For each kind, a game's mean steps, bytes of its record, and bytes by which it makes the store's file grow."""
    for game in all_games():
        options = {option.name: _OPTIONS[option.name] for option in game.options if option.name in _OPTIONS}
        with open_host(Settings(folder / game.id)) as host:
            empty, rng, steps, exported = _file_size(host), Random(0), 0, 0
            for _ in range(GAMES_OF_A_KIND):
                moves = script(host, game.id, options, rng)
                make_all(host, moves)
                record = host.read(lambda session, moves=moves: records.export(session, moves[0].game))
                steps, exported = steps + len(record.lines), exported + len(bytes(record))
            totals = steps, exported, _file_size(host) - empty
        title = ", ".join([game.title, *(f"{value} {name}" for name, value in options.items())])
        yield title, [total / GAMES_OF_A_KIND for total in totals]


def _file_size(host: Host) -> int:
    host.store.database.close()  # That empties the write-ahead log into the file.
    return host.settings.sqlite_file.stat().st_size
