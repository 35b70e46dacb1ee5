"""What grows with the store, or with a game: `python benchmarks/growth.py [--games N] [--audited N] [--only PART]`."""

from argparse import ArgumentParser
from pathlib import Path

from serving import scratch
from trials import crowded, filler, footprint, long_game
from trials.sizes import print_growth, print_table

from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings

TIMES = 10


def many_games(folder: Path, games: int, audited: int) -> None:
    print(f"{filler.DESCRIPTION} Before it come {crowded.LIVE_GAMES} running games and a whole one.\n", flush=True)
    with open_host(Settings(folder / "filling")) as host:
        everyday, fill = crowded.Crowded(host), filler.Filler(host)
        sizes = sorted({games, TIMES * games, audited, TIMES * audited})
        stores = {size: fill.fill(size, folder / str(size)) for size in sizes}
    with open_host(stores[games]) as small, open_host(stores[TIMES * games]) as large:
        print_growth(_heads("Median, in ms", games), everyday.compare(small, large, fill.regular), 2)
    print_growth(_heads("A whole store", audited), footprint.whole_store(stores[audited], stores[TIMES * audited]), 1)


def one_long_game(folder: Path) -> None:
    early, late = (f"Hand {hand}" for hand in long_game.HANDS)
    with open_host(Settings(folder / "long")) as host:
        print_growth(("Tichu, median in ms", early, late), long_game.compare(host), 2)


def whole_games(folder: Path) -> None:
    print(f"Means of {footprint.GAMES_OF_A_KIND} games of random play, with new players and a retry key a move.\n")
    rows = ((title, *(f"{mean:,.0f}" for mean in means)) for title, means in footprint.bytes_stored(folder))
    print_table(("A whole game", "Steps", "Bytes as a record", "Bytes in SQLite"), rows)


def _heads(title: str, games: int) -> tuple[str, str, str]:
    return title, f"{games:,} games", f"{TIMES * games:,} games"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="in the smaller store, for moves and the lobby")
    parser.add_argument("--audited", type=int, default=2_000, help="in the smaller store, for work on all of it")
    parser.add_argument("--only", choices=("store", "tichu", "bytes"))
    given = parser.parse_args()
    with scratch() as folder:
        if given.only in (None, "store"):
            many_games(folder, given.games, given.audited)
        if given.only in (None, "tichu"):
            one_long_game(folder)
        if given.only in (None, "bytes"):
            whole_games(folder)


if __name__ == "__main__":
    main()
