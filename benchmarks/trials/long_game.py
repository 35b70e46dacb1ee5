"""The same work in hand 10 and in hand 100 of a game of Tichu."""

from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO
from random import Random
from statistics import median
from time import perf_counter
from unittest.mock import patch

from scripts import script

from decklog.cli.terminal.narration import Narration
from decklog.cli.terminal.stepper import step_through
from decklog.domain.table.game_log import GameLog
from decklog.services.application.games import records
from decklog.services.application.host import Host

from .moving import answer, make_all
from .sizes import Growth, in_turn, milliseconds

HANDS = (10, 100)

_CACHED, _RESTARTS, _REPLAYS = 40, 7, 3
_KEYS = {
    "the last step": ">",
    "a step back": "p",
    "a hand back": "[",
    "a new search": "/dragon\n",
    "the next match": "f",
    "another seat": "s",
}


class _Game:
    """Played up to its last moves."""

    def __init__(self, host: Host, hands: int) -> None:
        moves, kept = script(host, "tichu", {"hands": hands, "target": 1_000_000}, Random(hands)), _CACHED + _RESTARTS
        make_all(host, moves[:-kept])
        self._host, self._id, self._moves = host, moves[0].game, iter(moves[-kept:])
        self.answer = b""

    def move(self) -> float:
        began = perf_counter()
        self.answer = answer(self._host, next(self._moves))
        return (perf_counter() - began) * 1000

    def first_move(self) -> float:
        self._host.clear_caches()
        return self.move()

    def full_log(self) -> GameLog:
        return self._host.read(lambda session: records.public_log(session, self._id))


class _Typist(StringIO):
    """Standard input, which notes how long it takes until each next key is asked for."""

    def __init__(self) -> None:
        super().__init__()
        self.waits: dict[str, float] = {}
        self._typed = self._type()

    def readline(self, size: int = -1, /) -> str:
        return next(self._typed, "")

    def _type(self) -> Iterator[str]:
        for name, keys in _KEYS.items():
            began = perf_counter()
            yield keys
            self.waits[name] = (perf_counter() - began) * 1000


def compare(host: Host) -> Iterator[Growth]:
    early, late = (_Game(host, hands) for hands in HANDS)
    yield in_turn("A durable move", _Game.move, early, late, _CACHED)
    yield Growth("Its answer, in kB", len(early.answer) / 1000, len(late.answer) / 1000)
    yield in_turn("The first move after a restart", _Game.first_move, early, late, _RESTARTS)
    game_logs = early.full_log(), late.full_log()
    yield in_turn(
        "`replay --step`: loading",
        lambda game_log: milliseconds(lambda: Narration(game_log, "all")),
        *game_logs,
        _REPLAYS,
    )
    runs = [[_waits(game_log) for game_log in game_logs] for _ in range(_REPLAYS)]
    for name in _KEYS:
        yield Growth(f"… {name}", *(median(waits[name] for waits in size) for size in zip(*runs, strict=True)))


def _waits(game_log: GameLog) -> dict[str, float]:
    with patch("sys.stdin", _Typist()) as typist, redirect_stdout(StringIO()):
        step_through(Narration(game_log, "all"), 0, face_up=True, word=None)
    return typist.waits
