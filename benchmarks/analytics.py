"""From a folder of logs to the statistics, timed: `python benchmarks/analytics.py [--size N] [--keep FOLDER]`."""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from shutil import rmtree
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from decklog.services.bootstrap import open_host

DECKLOG = (sys.executable, "-m", "decklog.cli")
PAUSE = 0.01
"""Seconds between the moves of the live game."""


def start(home: Path, *command: object) -> subprocess.Popen[bytes]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DECKLOG_")}
    environment = inherited | {"DECKLOG_HOME": str(home)}
    return subprocess.Popen([str(word) for word in command], env=environment, stdout=subprocess.DEVNULL)


def measure(label: str, home: Path, *command: object) -> tuple[float, float, float]:
    """Seconds on the wall and of the processor, and the megabytes of memory of the largest process."""
    began, process = time.perf_counter(), start(home, *command)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{label}: failed.")
    wall, processor = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
    memory = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    disk = sum(file.stat().st_size for file in home.rglob("*") if file.is_file()) / 2**20
    print(f"{label}: {wall:.1f} s ({processor:.1f} s of CPU), {memory:.0f} MB of memory, {disk:.0f} MB on disk")
    return wall, processor, memory


def imports(folder: Path) -> None:
    for home in ("tenth", "all"):
        rmtree(folder / home, ignore_errors=True)
    tenth = measure("import a tenth", folder / "tenth", *DECKLOG, "import", "--json", folder / "logs" / "0")
    whole = measure("import all", folder / "all", *DECKLOG, "import", "--json", folder / "logs")
    print(f"ten times the logs: {whole[0] / tenth[0]:.1f} times as long ({whole[1] / tenth[1]:.1f} times the CPU)")
    measure("import all again", folder / "all", *DECKLOG, "import", "--json", folder / "logs")


def live(folder: Path) -> None:
    home = folder / "live"
    rmtree(home, ignore_errors=True)
    with server(home) as http:
        waits = moves(http)
        tell_waits("moves with no import", [next(waits) for _ in range(200)])
        with start(home, *DECKLOG, "import", "--json", folder / "logs" / "0") as importing:
            during = []
            while importing.poll() is None:
                during.append(next(waits))
        if importing.returncode:
            sys.exit("The import failed.")
        tell_waits("moves during an import", during)


def tell_waits(label: str, waits: list[float]) -> None:
    p99 = quantiles(waits, n=100, method="inclusive")[-1]
    print(f"{label}: median {median(waits):.0f} ms, p99 {p99:.0f} ms, most {max(waits):.0f} ms, of {len(waits)}")


@contextmanager
def server(home: Path) -> Iterator[Any]:
    import httpx
    from serving import LOOPBACK, serving_decklog

    from decklog.services.settings import Settings

    with (
        serving_decklog(Settings(home)) as served,
        httpx.Client(base_url=f"http://{LOOPBACK}:{served.port}", timeout=30, trust_env=False) as http,
    ):
        yield http


def moves(http: Any) -> Iterator[float]:
    """The milliseconds that each move takes, in one game of Shanghaien after another."""

    def call(method: str, path: str, token: str | None, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return http.request(method, path, json=body, headers=headers).raise_for_status().json()

    rng = Random(0)
    tokens = [call("POST", "/v1/players", None, {"name": name})["token"] for name in ("Ann", "Bob")]
    while True:
        game = f"/v1/games/{call('POST', '/v1/games', tokens[0], {'game': 'shanghaien'})['id']}"
        for token in tokens:
            call("POST", f"{game}/seats", token, {"entropy": "luck"})
        while awaited := call("GET", game, None)["awaited"]:
            token = tokens[awaited[0]]
            move = rng.choice(call("GET", game, token)["legal"])
            began = time.perf_counter()
            call("POST", f"{game}/moves", token, {"move": move})
            yield 1000 * (time.perf_counter() - began)
            time.sleep(PAUSE)


def facts(folder: Path) -> None:
    rmtree(folder / "all" / "facts", ignore_errors=True)
    measure("catch up", folder / "all", *DECKLOG, "stats", "length")


def statistics(folder: Path) -> None:
    from decklog.services.analytics.catalogue import catalogue
    from decklog.services.analytics.findings import Selection
    from decklog.services.analytics.statistics import find
    from decklog.services.settings import Settings

    with open_host(Settings(folder / "all", None)) as host:
        # Imported games are not rated, so there is no rating history to time.
        for name in (name for name, entry in catalogue().items() if entry.statistic):
            wall, processor = time.perf_counter(), time.process_time()
            [finding] = find(host, [name], Selection())
            wall, processor = time.perf_counter() - wall, time.process_time() - processor
            print(f"{name}: {wall:.2f} s ({processor:.2f} s of CPU), {len(finding.rows)} rows")


# This process imports decklog last: on Linux its own peak memory is the least that a child can report.
PARTS = {"imports": imports, "live": live, "facts": facts, "statistics": statistics}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=20_000, help="so many two-player games, and as many Tichu hands")
    parser.add_argument("--keep", type=Path, help="a folder in which the logs and stores stay for a run of that size")
    parser.add_argument("--only", choices=PARTS, action="append", help="facts and statistics need a kept import")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        writer = Path(__file__).with_name("scoresheets.py")
        subprocess.run([sys.executable, writer, folder / "logs", str(given.size)], check=True)
        for part in given.only or PARTS:
            PARTS[part](folder)


if __name__ == "__main__":
    main()
