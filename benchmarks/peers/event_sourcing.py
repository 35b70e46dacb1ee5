"""`python event_sourcing.py commands|replay FOLDER COUNT` prints commands a second, or events replayed a second."""

import sys
from pathlib import Path
from time import perf_counter

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

MOVES_A_GAME, HAND = 100, 6


class Game(Aggregate):
    def __init__(self) -> None:
        self.hands = [list(range(HAND)), list(range(HAND, 2 * HAND))]
        self.scores = [0, 0]

    @event("Played")
    def play(self, seat: int, place: int, drawn: int) -> None:
        self.scores[seat] += self.hands[seat][place]
        self.hands[seat][place] = drawn


def application(folder: Path, **settings: str) -> Application:
    store = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "events.sqlite3")}
    return Application(env=store | settings)


def commands(folder: Path, count: int) -> float:
    app = application(
        folder, AGGREGATE_CACHE_MAXSIZE="100", AGGREGATE_CACHE_FASTFORWARD="n", DEEPCOPY_FROM_AGGREGATE_CACHE="n"
    )
    games = [Game() for _ in range(count // MOVES_A_GAME)]
    app.save(*games)
    began = perf_counter()
    for opened in games:
        for move in range(MOVES_A_GAME):
            game = app.repository.get(opened.id)
            game.play(move % 2, move % HAND, move)
            app.save(game)
    return len(games) * MOVES_A_GAME / (perf_counter() - began)


def replay(folder: Path, count: int) -> float:
    app, games = application(folder), [Game() for _ in range(count // MOVES_A_GAME)]
    for game in games:
        for move in range(MOVES_A_GAME):
            game.play(move % 2, move % HAND, move)
    app.save(*games)
    began = perf_counter()
    events = sum(app.repository.get(game.id).version for game in games)
    return events / (perf_counter() - began)


if __name__ == "__main__":
    print({"commands": commands, "replay": replay}[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3])))
