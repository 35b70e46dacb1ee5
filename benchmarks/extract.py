"""From BrettspielWelt logs to Parquet, with a store and without: `python benchmarks/extract.py [--hands N]`."""

import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from analytics import DECKLOG, measure

ARCHIVE_HANDS = 22_000_000


def hands_in(files: Path) -> int:
    import duckdb  # Only after the runs: on Linux this process's peak memory is the least that a child can report.

    return duckdb.execute("SELECT count(DISTINCT (game, chapter)) FROM read_parquet(?)", [str(files)]).fetchall()[0][0]


def compare(folder: Path) -> None:
    logs, store, tenth, whole = (folder / name for name in ("logs", "store", "tenth", "whole"))
    imported = measure("import a tenth", store, *DECKLOG, "import", "--json", logs / "0.zip")
    exported = measure("export --parquet", store, *DECKLOG, "export", "--parquet", folder / "exported")
    small = measure("extract a tenth", tenth, *DECKLOG, "extract", logs / "0.zip", "-o", tenth)
    wall, processor, memory = measure("extract all", whole, *DECKLOG, "extract", logs, "-o", whole)
    measure("extract all again", whole, *DECKLOG, "extract", logs, "-o", whole)

    few, many = (hands_in(each / "hands" / "*.parquet") for each in (tenth, whole))
    if few != hands_in(folder / "exported" / "hands.parquet"):
        sys.exit("The two ways give different numbers of hands.")
    stored_wall, stored_processor = imported[0] + exported[0], imported[1] + exported[1]
    ratios = f"{stored_wall / small[0]:.1f} times as fast ({stored_processor / small[1]:.1f} by CPU)"
    print(f"\n{few:,} hands: {few / stored_wall:,.0f} a second by import and export, {few / small[0]:,.0f} by extract")
    print(f"extract is {ratios}")
    print(f"{many:,} hands: {many / wall:,.0f} a second, in {memory / small[2]:.2f} times the memory")
    disk, times = sum(file.stat().st_size for file in whole.rglob("*") if file.is_file()), ARCHIVE_HANDS / many
    print(f"the whole archive, extrapolated: {times * processor / 3600:.0f} hours of CPU, {times * disk / 1e9:.0f} GB")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=30_000, help="so many hands; both ways take a tenth of them")
    hands = parser.parse_args().hands
    with TemporaryDirectory() as scratch:
        writer = Path(__file__).with_name("bsw_logs.py")
        subprocess.run([sys.executable, writer, Path(scratch) / "logs", str(hands)], check=True)
        compare(Path(scratch))


if __name__ == "__main__":
    main()
