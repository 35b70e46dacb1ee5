"""This checkout beside the first release, in one run: `python benchmarks/beside_release.py [PART]...`.

Both are driven over HTTP alone. The release is taken from git, and runs on this checkout's dependencies.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from load import load
from serving import BENCH, scratch, serving_decklog
from trials.audience import SECONDS_A_MOVE, play_to_audience
from trials.delay import delayed
from trials.remote import RemoteStore
from trials.served import GAMES_AT_ONCE
from trials.sizes import print_table, ratio

from decklog.domain.rules.options import Options
from decklog.services.settings import Settings

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests"))
from support.backends import Postgres  # noqa: E402
from support.first_release import RELEASE, unpack  # noqa: E402

GAMES: dict[str, Options] = {"shanghaien": {}, "jolly-roger": {}, "tichu": {"hands": 1}}
ROUNDS, MOVES_A_LANE = 5, 160
HALL_GAMES, HALL_SECONDS, HALL_ROUNDS = 500, 20, 3
HANDS, RESTARTS, MOVES_BETWEEN_RESTARTS = (10, 100), 9, 15
DELAY_MS, GAMES_A_NODE, NODE_ROUNDS = 5, 8, 3

Code = Path | None
"""The folder of another version's package. None is this checkout."""


def new_store(stack: ExitStack, postgres: Postgres | None = None) -> Settings:
    return Settings(stack.enter_context(scratch()), postgres and stack.enter_context(postgres.database()))


def moves(versions: tuple[Code, Code]) -> None:
    def rows(postgres: Postgres | None) -> Iterator[list[str]]:
        with ExitStack() as stack:
            stores = []
            for code in versions:
                settings = new_store(stack, postgres)
                stores.append(RemoteStore(settings, stack.enter_context(serving_decklog(settings, code)).port))
            for kind, options in GAMES.items():
                rates: list[list[float]] = [[], []]
                for _ in range(1 + ROUNDS):
                    for store, found in zip(stores, rates, strict=True):
                        lanes = [(store.port, store.lane(kind, options, MOVES_A_LANE)) for _ in range(GAMES_AT_ONCE)]
                        found.append(load(lanes).rate)
                old, new = (each[1:] for each in rates)
                database = "PostgreSQL" if postgres else "SQLite"
                yield [f"{database}, {kind}", f"{median(old):,.0f}", f"{median(new):,.0f}", ratio(new, old)]

    with Postgres() as postgres:
        print_table(("Moves a second over HTTP", RELEASE, "Now", "Ratio"), [*rows(None), *rows(postgres)])


def listeners(versions: tuple[Code, Code]) -> None:
    count, per_core, p99 = HALL_SECONDS // SECONDS_A_MOVE, ([], []), ([], [])
    for _ in range(HALL_ROUNDS):
        for side, code in enumerate(versions):
            with scratch() as home, serving_decklog(Settings(home), code) as server:
                store = RemoteStore(Settings(home), server.port)
                scripts = [store.script(("shanghaien", "jolly-roger")[n % 2], {}) for n in range(HALL_GAMES)]
                heard = play_to_audience(server, scripts, count)
            per_core[side].append(heard.moves_a_second / heard.cores)
            p99[side].append(quantiles(heard.waits_ms, n=100)[-1])
    rows = [
        ["Moves a second for one core", *(f"{median(each):,.0f}" for each in per_core), ratio(*per_core[::-1])],
        ["From move to listener, p99 in ms", *(f"{median(each):.1f}" for each in p99), ""],
    ]
    print_table((f"{HALL_GAMES} games with four listeners each", RELEASE, "Now", "Ratio"), rows)


def restarts(versions: tuple[Code, Code]) -> None:
    def milliseconds(code: Code) -> Iterator[list[float]]:
        """Yields, for each restart: the first move in each long game, and a retry of an older move in each."""
        with scratch() as home:
            kept = RESTARTS * MOVES_BETWEEN_RESTARTS
            with serving_decklog(Settings(home), code) as server:
                store = RemoteStore(Settings(home), server.port)
                scripts = [store.script("tichu", {"hands": hands, "target": 10**6}) for hands in (2, *HANDS)]
                games = [[move.request() for move in script] for script in scripts]
                load([(server.port, game[:-kept]) for game in games])
            for left in range(kept, 0, -MOVES_BETWEEN_RESTARTS):
                with serving_decklog(Settings(home), code) as server:
                    # The short game goes first, and pays for whatever a new process loads.
                    firsts, retries = (
                        [1000 / load([(server.port, [game[at]])]).rate for game in games][1:]
                        for at in (-left, -left - 9)
                    )
                    load([(server.port, game[1 - left :][: MOVES_BETWEEN_RESTARTS - 1]) for game in games])
                yield firsts + retries

    figures = [[median(column) for column in zip(*milliseconds(code), strict=True)] for code in versions]
    names = [f"{what}, hand {hands}" for what in ("First move after a restart", "A retry") for hands in HANDS]
    rows = [[name, f"{old:.1f}", f"{new:.1f}"] for name, old, new in zip(names, *figures, strict=True)]
    print_table(("Milliseconds", RELEASE, "Now"), rows)


def nodes(versions: tuple[Code, Code]) -> None:
    def row(postgres: Postgres, name: str, code: Code) -> list[str]:
        with ExitStack() as stack:
            direct, port = new_store(stack, postgres), stack.enter_context(delayed(postgres.port, DELAY_MS))
            far = Settings(direct.home, (direct.database_url or "").replace(f":{postgres.port}/", f":{port}/"))
            with serving_decklog(direct, code) as near:
                store = RemoteStore(direct, near.port)
                needed = (1 + NODE_ROUNDS) * 5 * GAMES_A_NODE
                lanes = iter([store.lane("shanghaien", {}, MOVES_A_LANE // 2) for _ in range(needed)])
            ports = [stack.enter_context(serving_decklog(far, code)).port for _ in range(4)]
            rates = [
                [
                    load([(at, next(lanes)) for at in some for _ in range(GAMES_A_NODE)]).rate
                    for some in (ports[:1], ports)
                ]
                for _ in range(1 + NODE_ROUNDS)
            ]
        one, four = (list(each) for each in zip(*rates[1:], strict=True))
        return [name, f"{median(one):,.0f}", f"{median(four):,.0f}", ratio(four, one)]

    with Postgres() as postgres:
        rows = [row(postgres, name, code) for name, code in zip((RELEASE, "Now"), versions, strict=True)]
    print_table((f"Moves a second, PostgreSQL {DELAY_MS} ms away", "One node", "Four nodes", "Ratio"), rows)


PARTS: dict[str, Callable[[tuple[Code, Code]], None]] = {
    each.__name__: each for each in (moves, listeners, restarts, nodes)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"There is no part {min(unknown)}. The parts are {', '.join(PARTS)}.")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]((unpack(BENCH / RELEASE), None))
