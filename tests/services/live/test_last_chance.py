"""How long a bot waits for a person's bomb."""

from random import Random

import pytest
from msgspec.structs import replace

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.domain.table import referee
from decklog.domain.table.terms import Clock, Terms
from decklog.services.application.games import play
from decklog.services.server.live.bots import last_chance_seconds


def tables(kind, clock=None):
    """The table before each move of one hand."""
    writer, rng = play.new_game(kind, {"hands": 1}, 1, Terms(clock), seed="bombs"), Random(0)
    for seat in range(4):
        writer.enter(referee.join(writer.table, seat, f"p{seat}", None))
    while entry := take_turn(dict.fromkeys(range(4), random_bot), writer.table, rng):
        yield writer.table
        writer.enter(entry)


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
def test_a_bot_waits_before_it_takes_a_trick_if_a_person_has_four_cards_of_any_kind(kind):
    seen = set()
    for table in tables(kind):
        spectator = table.game.view(table.state, None)
        view = getattr(spectator, "tichu", spectator)
        taking = bool(view.trick) and view.trick[-1].seat == view.turn != 0 and len(view.out) < 3
        seen.add(case := (taking, view.seats[0].count >= 4))
        assert last_chance_seconds(table, {1, 2, 3}) == (3 if all(case) else 0)
        assert last_chance_seconds(table, {0, 1, 2, 3}) == 0
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("clock", "left", "seconds"),
    [
        (Clock(600_000, increment=10_000), 600_000, 3),
        (Clock(180_000, increment=5_000), 180_000, 2.5),
        (Clock(180_000, increment=5_000), 1_000, 0.5),
        (Clock(180_000), 180_000, 0),
        (Clock(4_000, per_move=True), 4_000, 2),
    ],
)
def test_waiting_takes_at_most_half_of_what_the_move_gives_back(clock, left, seconds):
    table = next(each for each in tables("tichu", clock) if each.game.last_chance(each.state))
    assert last_chance_seconds(replace(table, clocks=(left,) * 4), table.awaited) == seconds
