"""Scoresheets of random play, for benchmarks: `python benchmarks/scoresheets.py FOLDER SIZE`."""

import sys
from functools import partial
from pathlib import Path
from random import Random

from decklog.domain.formats.scoresheet import write_scoresheet
from decklog.domain.games.registry import find_game
from decklog.domain.rules.refusal import Refusal
from decklog.domain.rules.transcript import Lineup, Transcript
from decklog.services.parallel import in_order

PARTS = 10
PLAYERS = [f"Player{number}" for number in range(200)]


def random_play(kind: str, rng: Random, hands: int = 1) -> Transcript:
    game = find_game(kind)
    assert not isinstance(game, Refusal)
    played = Transcript(game, {"hands": hands} if kind == "tichu" else {})
    while game.outcome(state := played.state) is None:
        if draw := game.due(state):
            picks = list(draw.at_random(rng))
            for start, count in draw.lines:
                played.chance(0, start.split() + [picks.pop() for _ in range(count)])
        else:
            seat = rng.choice(game.awaited(state))
            played.play(0, seat, game.random_move(game.legal(state, seat), rng))
    return played


def scoresheet(kind: str, seed: int, hands: int = 1, named: bool = True) -> str:
    played = random_play(kind, rng := Random(seed), hands)
    lineups = [Lineup(0, tuple(rng.sample(PLAYERS, played.game.seats)))] if named else []
    return write_scoresheet(played.game, played.options, played.entries, lineups)


def write_some(folder: Path, size: int, first: int) -> None:
    for number in range(first, min(size, first + 50)):
        for kind in ("tichu", ("shanghaien", "jolly-roger")[number % 2]):
            file = folder / str(number * PARTS // size) / f"{number:06}-{kind}.txt"
            if not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(scoresheet(kind, number).encode())


def write_all(folder: Path, size: int) -> None:
    """`size` two-player games and `size` Tichu hands, a tenth in each subfolder. Files already there are kept."""
    list(in_order(partial(write_some, folder, size), range(0, size, 50), few=1))


if __name__ == "__main__":
    write_all(Path(sys.argv[1]), int(sys.argv[2]))
