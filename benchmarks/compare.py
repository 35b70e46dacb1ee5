"""Each figure beside its peer's, several times in turn: `make bench`, or `python benchmarks/compare.py [ROUNDS]`."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from load import Load
from serving import scratch, serving_decklog
from trials import peers, rules, store
from trials.served import served_moves

from decklog.domain.games.registry import all_games
from decklog.domain.rules.options import Options
from decklog.services.settings import Settings

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from decklog.services.bootstrap import open_host
from support.backends import Postgres

GAMES: dict[str, Options] = {"shanghaien": {}, "jolly-roger": {}, "tichu": {"hands": 1}}
ROUNDS, MOVES, SLOW_MOVES, COMMANDS, EVENTS, SECONDS = 5, 5_120, 2_560, 1_500, 30_000, 0.5
STATED_HANDS = 430

Figures = Iterator[tuple[str, float]]


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    theirs: str
    """With `{}` for the game, if the peer is decklog itself."""


ROWS = [
    Row("Moves over HTTP", "sqlite", "boardgame.io, in memory", "memory"),
    Row("The same", "sqlite", "boardgame.io, FlatFile", "flatfile"),
    Row("The same", "sqlite", "an empty Litestar POST", "empty"),
    Row("The same on PostgreSQL", "postgres", "decklog on SQLite", "sqlite {}"),
    Row("Commands, one at a time", "commands", "`eventsourcing`", "their commands"),
    Row("Events, store to state", "replay", "`eventsourcing` replay", "their replay"),
    Row("Events, full audit", "audit", "the same replay", "their replay"),
    Row("Steps of random play", "steps", "OpenSpiel's dominoes", "dominoes"),
    Row("Hands of random play", "hands", "frohlfing/tichu, as stated", "stated"),
]


class Bench:
    def __init__(self, stack: ExitStack) -> None:
        enter = stack.enter_context
        urls = {"sqlite": None, "postgres": enter(enter(Postgres()).database())}
        hosts = {name: enter(open_host(Settings(enter(scratch()), url))) for name, url in urls.items()}
        self._served = {name: (host, enter(serving_decklog(host.settings)).port) for name, host in hosts.items()}
        self._memory = enter(peers.serving_boardgame(None)).port
        self._flatfile = enter(peers.serving_boardgame(enter(scratch()))).port
        self._empty = enter(peers.serving_litestar()).port
        self._host = enter(open_host(Settings(enter(scratch()))))
        self._shelves = {kind: store.Shelf(self._host, kind, options, EVENTS) for kind, options in GAMES.items()}
        self._rng = Random(0)

    def round(self) -> Figures:
        yield from _of_load("memory", peers.boardgame_moves(self._memory, MOVES))
        yield from _of_load("empty", peers.empty_posts(self._empty, 3 * MOVES))
        for kind, options in GAMES.items():
            for name, (host, port) in self._served.items():
                yield from _of_load(f"{name} {kind}", served_moves(host, port, kind, options, MOVES, self._rng))
        yield from _of_load("flatfile", peers.boardgame_moves(self._flatfile, SLOW_MOVES))
        yield "their commands", peers.event_sourcing("commands", COMMANDS)
        for kind, options in GAMES.items():
            yield f"commands {kind}", store.commands(self._host, kind, options, COMMANDS, self._rng)
        yield "their replay", peers.event_sourcing("replay", EVENTS)
        for kind, shelf in self._shelves.items():
            yield f"replay {kind}", shelf.replays()
            yield f"audit {kind}", shelf.audits()
        yield "dominoes", peers.dominoes(SECONDS)
        for kind, options in GAMES.items():
            steps, games = rules.random_play(kind, options, SECONDS)
            yield f"steps {kind}", steps
            if "hands" in options:
                yield f"hands {kind}", games
        yield "stated", STATED_HANDS


def _of_load(name: str, load: Load) -> Figures:
    yield name, load.rate
    yield f"p99 {name}", load.p99_ms


def table(figures: dict[str, list[float]]) -> Iterator[str]:
    """A ratio is taken within each round, and shown as the median (lowest–highest)."""

    def rate(name: str) -> str:
        p99 = figures.get(f"p99 {name}")
        return f"{float(f'{median(figures[name]):.3g}'):,.0f}" + (f", p99 {median(p99):.0f} ms" if p99 else "")

    def cell(row: Row, kind: str) -> str:
        if (ours := f"{row.ours} {kind}") not in figures:
            return ""
        ratios = [mine / theirs for mine, theirs in zip(figures[ours], figures[row.theirs.format(kind)], strict=True)]
        return f"**{median(ratios):.2f}×** ({min(ratios):.2f}–{max(ratios):.2f}) {rate(ours)}"

    titles = {game.id: game.title for game in all_games()}
    yield f"| A second | Peer | {' | '.join(titles[kind] for kind in GAMES)} |"
    yield "|---" * (2 + len(GAMES)) + "|"
    for row in ROWS:
        peer = f"{row.peer}: {rate(row.theirs)}" if row.theirs in figures else row.peer
        yield f"| {row.work} | {peer} | {' | '.join(cell(row, kind) for kind in GAMES)} |"


def main(rounds: int) -> None:
    peers.install()
    figures: dict[str, list[float]] = defaultdict(list)
    with ExitStack() as stack:
        bench = Bench(stack)
        for number in range(rounds + 1):
            print(f"Round {number} of {rounds}" if number else "Warming up", file=sys.stderr)
            for name, figure in bench.round():
                if number:
                    figures[name].append(figure)
    print(*table(figures), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else ROUNDS)
