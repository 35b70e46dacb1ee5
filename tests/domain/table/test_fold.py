"""`fold` takes a run of moves at once where it can. It must arrive where single steps do."""

from random import Random

import pytest

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.domain.games.registry import game_ids
from decklog.domain.table import referee
from decklog.domain.table.events import Paused, Resumed
from decklog.domain.table.evolve import fold
from decklog.domain.table.history import History
from decklog.domain.table.terms import Clock, Terms
from decklog.services.application.games.play import new_game
from support.server import short

TERMS = {
    "untimed": Terms(),
    "grace": Terms(grace=60_000),
    "clock": Terms(clock=Clock(5_000, 100, on_timeout="default")),
    "round time": Terms(round_time=20_000),
}


def interrupted_game(kind, terms):
    writer, rng = new_game(kind, short(kind), 1, terms, seed="fold"), Random(0)
    bots = dict.fromkeys(range(writer.table.game.seats), random_bot)
    for seat in bots:
        writer.enter(referee.join(writer.table, seat, f"player {seat}", None))
    while entry := take_turn(bots, writer.table, rng):
        writer.enter(entry)
        if writer.table.running and rng.random() < 0.05:
            for event in (Paused("director"), Resumed("director")):
                writer.enter(referee.direct(writer.table, event))
        writer.now += rng.randrange(1000)
        writer.run_clocks()
    return [link.line for link in writer.links]


@pytest.mark.parametrize("terms", TERMS.values(), ids=TERMS)
@pytest.mark.parametrize("kind", game_ids())
def test_a_fold_to_or_from_any_step_gives_the_table_of_single_steps(kind, terms):
    lines = interrupted_game(kind, terms)
    history = History(lines)
    assert history.table.closed
    for n, table in enumerate(history.tables):
        assert fold(lines[: n + 1]) == table
        assert fold(lines[n + 1 :], table) == history.table
