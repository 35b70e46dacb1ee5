"""Games in their logs, with chance from a seed. Run as a module, it reports on logs that it makes and reads."""

import json
import sys
from random import Random

from decklog.domain.log.canonical import canonical, digest
from decklog.domain.table import referee
from decklog.domain.table.history import History
from decklog.domain.table.step_writer import StepWriter, created
from decklog.domain.table.terms import Seeded, Terms
from support.conformance.playthroughs import GAMES, choose, variants_of, viewers
from support.conformance.twins import redeal

NOW = 1_000


def no_salt():
    return None


def hosted(variant):
    game, rng = variant.game, Random(str(variant))
    writer = StepWriter.opening(created("0" * 32, game, variant.options, Seeded("seed"), Terms()), None, NOW, no_salt)
    for seat in range(game.seats):
        writer.enter(referee.join(writer.table, seat, f"{seat:032}", None))
    while writer.table.awaited:
        writer.enter(referee.play(writer.table, *choose(game, writer.table.state, rng, bold=True)))
    return writer


def logs():
    """The lines of one game of each kind."""
    return [[link.line.decode() for link in hosted(variants_of(game)[0]).links] for game in GAMES]


def fingerprints(lines):
    """A hash for each step, of the state and of what follows from it."""
    history = History([line.encode() for line in lines])
    game, found = history.game, []
    for n, table in enumerate(history.tables):
        state, viewer = table.state, viewers(game)[n % (game.seats + 1)]
        legal = [str(move) for seat in range(game.seats) for move in game.legal(state, seat)]
        states = [repr(state), repr(redeal(game, state, viewer, Random(n)))]
        found.append(digest(canonical([states, legal, game.due(state), game.view(state, viewer)])))
    return found


if __name__ == "__main__":
    json.dump({"played": logs(), "replayed": list(map(fingerprints, json.load(sys.stdin)))}, sys.stdout)
