"""What a bystander at a timed table notices of other callers: `python benchmarks/bystander.py [sqlite|postgresql]`."""

import multiprocessing
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
import httpx
import psutil
from serving import LOOPBACK, Served, scratch, serving_decklog
from sqlalchemy import func, select
from trials.sizes import print_table
from trials.troubles import Trouble, Troublemaker, abandon_games

from decklog.services.application.players.accounts import enrol
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from decklog.services.storage.schema import steps
from support.backends import Postgres
from support.server import RemoteGame, ok

SECONDS, PAUSE_SECONDS, CLOCK_SECONDS, IDLE_SECONDS = 10, 0.01, 4, 30

TROUBLES = {
    "A retry on 40 connections": Troublemaker.retries,
    "24 audits, hung up": Troublemaker.audits,
    "Forks of a long game": Troublemaker.forks,
    "Uploads of 97,000 steps": Troublemaker.uploads,
    "Case pages of 100 hands": Troublemaker.case_pages,
    "A review, hung up": Troublemaker.reviews,
    "A game that only the clock plays": Troublemaker.deserted_game,
    "150 tables with a search bot": Troublemaker.search_bots,
}
ABANDONED = {"A restart with 50,000 open tables": (50_000, False), "… and 50,000 timed games": (50_000, True)}


class Noticed(NamedTuple):
    """`clock` is the seconds after which a player who did not move lost on time, as seen from outside."""

    move_p99: float
    read_p99: float
    outages: int
    clock: float


def bystander(server: Served) -> Noticed:
    with httpx.Client(base_url=f"http://{LOOPBACK}:{server.port}", trust_env=False, timeout=60) as http:
        clock = {"per_move": CLOCK_SECONDS}
        game = RemoteGame(http, "tichu", options={"hands": 1000}, clock=clock)
        silent, began = RemoteGame(http, "shanghaien", clock=clock), time.monotonic()
        moves, reads, lost, seat = [], [], None, 0
        while (asked := time.monotonic()) < began + SECONDS:
            sight = game.sight(seat)
            reads.append(time.monotonic() - asked)
            if seat in sight["awaited"]:
                asked = time.monotonic()
                sight = ok(game.move(seat, game.rng.choice(sight["legal"]), expected_version=sight["version"]))
                moves.append(time.monotonic() - asked)
            seat = sight["awaited"][0]
            if not lost and silent.sight()["finished"]:
                lost = time.monotonic() - began
            time.sleep(PAUSE_SECONDS)
        logged = [step for each in (game, silent) for step in ok(each.players[0].get(f"{each.path}/steps"))]
        ok(game.move(0, "resign"))
    outages = sum(event["type"] == "Outage" for step in logged for event in step["events"])
    return Noticed(quantiles(moves, n=100)[-1] * 1000, quantiles(reads, n=100)[-1] * 1000, outages, lost or SECONDS)


@contextmanager
def going_on(trouble: Trouble) -> Iterator[None]:
    def repeat() -> None:
        os.nice(10)  # A real caller has a machine of its own.
        give_up = time.monotonic() + 2 * SECONDS
        while time.monotonic() < give_up:
            trouble()

    process = multiprocessing.get_context("fork").Process(target=repeat)
    process.start()
    try:
        yield
        if process.exitcode:
            raise RuntimeError("The trouble failed.")
    finally:
        process.kill()
        process.join()


def idle_cores(server: Served) -> float:
    process = psutil.Process(server.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    return (sum(process.cpu_times()[:2]) - before) / IDLE_SECONDS


def stored_steps(settings: Settings) -> int:
    with open_host(settings) as host, host.store.database.reading() as db:
        return db.value(select(func.count()).select_from(steps))


def row(name: str, quiet: Noticed, found: Noticed) -> list[str]:
    waits = (f"{mine:.1f} ({mine / usual:.1f}×)" for mine, usual in zip(found[:2], quiet[:2], strict=True))
    return [name, *waits, str(found.outages), f"{found.clock:.2f}"]


def rows(settings: Settings) -> Iterator[list[str]]:
    with open_host(settings) as host:
        token = host.write(lambda uow: enrol(uow, "Director", "director")).token
    with serving_decklog(settings) as server:
        yield row("Quiet", quiet := bystander(server), quiet)
    for name, (games, timed) in ABANDONED.items():
        with open_host(settings) as host:
            abandon_games(host, games, timed)
        before = stored_steps(settings)
        with serving_decklog(settings) as server:
            time.sleep(2)
            cores, written = idle_cores(server), stored_steps(settings) - before
        with serving_decklog(settings) as server:
            yield row(f"{name}: idle {cores:.3f} cores, {written} steps written", quiet, bystander(server))
    for name, prepare in TROUBLES.items():
        with serving_decklog(settings) as server, going_on(prepare(Troublemaker(server.port, token))):
            yield row(name, quiet, bystander(server))


if __name__ == "__main__":
    for database in sys.argv[1:] or ("sqlite", "postgresql"):
        with ExitStack() as stack:
            url = None if database == "sqlite" else stack.enter_context(stack.enter_context(Postgres()).database())
            heads = (database, "Move, p99 ms", "Read, p99 ms", "Outages", f"A {CLOCK_SECONDS} s clock ran out after")
            print_table(heads, rows(Settings(stack.enter_context(scratch()), url)))
