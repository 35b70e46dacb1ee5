"""One node with a hall full of games and listeners: `python benchmarks/hall.py [--games N] [--seconds S]`."""

from argparse import ArgumentParser
from random import Random
from statistics import quantiles

from scripts import Move, script
from serving import scratch, serving_decklog
from trials.audience import LISTENERS_A_GAME, SECONDS_A_MOVE, Heard, play_to_audience
from trials.filler import KINDS
from trials.sizes import print_table

from decklog.services.application.host import Host
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings

HEADS = ("Games", "Listeners", "Moves a second", "Arrivals", "p50 ms", "p99 ms", "Most ms", "Peak MB", "Server's CPU")


def scripts(host: Host, games: int, moves: int) -> list[list[Move]]:
    """Each has more moves than are played, so that no stream ends."""
    rng, found = Random(0), []
    while len(found) < games:
        if len(whole := script(host, KINDS[len(found) % len(KINDS)], {}, rng)) > moves:
            found.append(whole)
    return found


def hall(games: int, seconds: int) -> Heard:
    moves = seconds // SECONDS_A_MOVE
    with scratch() as folder:
        with open_host(settings := Settings(folder / "home")) as host:
            games_ahead = scripts(host, games, moves)
        with serving_decklog(settings) as server:
            return play_to_audience(server, games_ahead, moves)


def row(games: int, heard: Heard) -> list[str]:
    centiles = quantiles(heard.waits_ms, n=100)
    counts = games, games * LISTENERS_A_GAME, heard.moves_a_second, len(heard.waits_ms)
    waits = centiles[49], centiles[98], max(heard.waits_ms)
    figures = *(f"{count:,.0f}" for count in counts), *(f"{wait:.1f}" for wait in waits)
    return [*figures, f"{heard.peak_mb:.0f}", f"{heard.cores:.2f} cores"]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[50, 500])
    parser.add_argument("--seconds", type=int, default=30, choices=range(10, 101), metavar="10..100")
    given = parser.parse_args()
    print(
        f"Games of {' and '.join(KINDS)} on SQLite, each with a move every {SECONDS_A_MOVE} s, and heard by both its"
        " players and by spectators. A wait runs from when a move is due to be sent until a listener has its step.\n"
    )
    print_table(HEADS, (row(games, hall(games, given.seconds)) for games in given.games))


if __name__ == "__main__":
    main()
