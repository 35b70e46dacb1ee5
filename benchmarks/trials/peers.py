"""Installing the peers, apart from decklog's own environment, and running their sides."""

import shutil
import subprocess
import sys
from contextlib import AbstractContextManager
from os import environ
from pathlib import Path

from load import Load, load
from serving import BENCH, Served, scratch, serving
from trials.served import GAMES_AT_ONCE

_SOURCES = Path(__file__).resolve().parent.parent / "peers"
_NODE, _VENV = BENCH / "node", BENCH / "peers"
_PYTHON = _VENV / "bin" / "python"
_NODE_ENVIRONMENT = {"NODE_PATH": str(_NODE / "node_modules"), "NODE_ENV": "production"}
_EMPTY = b"POST /empty HTTP/1.1\r\nhost: bench\r\ncontent-length: 0\r\n\r\n"


def install() -> None:
    if not shutil.which("npm"):
        sys.exit("boardgame.io needs Node.js 18 or later, with npm (Debian: apt-get install npm).")
    _NODE.mkdir(parents=True, exist_ok=True)
    shutil.copy(_SOURCES / "package.json", _NODE)
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--ignore-scripts"], cwd=_NODE, check=True)
    subprocess.run([sys.executable, "-m", "venv", _VENV], check=True)
    pip = [_PYTHON, "-m", "pip", "install", "-qq", "--disable-pip-version-check"]
    subprocess.run([*pip, "--requirement", _SOURCES / "requirements.txt"], check=True)


def serving_boardgame(folder: Path | None) -> AbstractContextManager[Served]:
    return serving(["node", _SOURCES / "boardgame_server.js", folder or "memory"], _NODE_ENVIRONMENT)


def boardgame_moves(port: int, moves: int) -> Load:
    return Load(*_figures("node", _SOURCES / "boardgame_load.js", port, GAMES_AT_ONCE, moves))


def serving_litestar() -> AbstractContextManager[Served]:
    return serving([sys.executable, _SOURCES / "empty_litestar.py"])


def empty_posts(port: int, posts: int) -> Load:
    return load([(port, [_EMPTY] * (posts // GAMES_AT_ONCE))] * GAMES_AT_ONCE)


def event_sourcing(trial: str, count: int) -> float:
    with scratch() as folder:
        return _figures(_PYTHON, _SOURCES / "event_sourcing.py", trial, folder, count)[0]


def dominoes(seconds: float) -> float:
    return _figures(_PYTHON, _SOURCES / "dominoes.py", seconds)[0]


def _figures(*command: object) -> list[float]:
    printed = subprocess.check_output(list(map(str, command)), env={**environ, **_NODE_ENVIRONMENT}, timeout=60)
    return list(map(float, printed.split()))
