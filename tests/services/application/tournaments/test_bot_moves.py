"""Moves that bots thought out while time went by."""

from random import Random

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.domain.table.step_writer import StepWriter
from decklog.services.application.games.bot_seats import make_moves
from support.tournaments import FIRST, Event


def thought_out(host, event, most):
    """A command that makes the next moves at the first table."""
    event.pair()
    event.ready(FIRST)
    game = event.game(FIRST)
    hosted = host.read(lambda session: session.game(game))
    ahead, moves, rng = StepWriter(hosted.table, hosted.metadata.secret, hosted.table.time, lambda: None), [], Random(0)
    while len(moves) < most and (entry := take_turn(dict.fromkeys(range(4), random_bot), ahead.table, rng)):
        ahead.enter(entry)
        moves.append((entry.by, entry.move))
    return lambda uow: make_moves(uow, game, hosted.table.version, moves)


def test_a_bot_that_thinks_for_as_long_as_an_outage_still_moves(host):
    event = Event(host, "swiss", 2, clock={"time": 60_000})
    command = thought_out(host, event, 1)
    event.time += 5000
    host.write(command)
    assert sum(step.move is not None for step in event.history(FIRST).steps) == 1


def test_moves_that_come_after_the_round_time_has_ended_the_game_are_dropped(host):
    event = Event(host, "swiss", 2, "tichu", options={"hands": 2}, round_time=500)
    command = thought_out(host, event, 10_000)
    event.time += 900
    assert host.write(command).outcome.cause == "round-time"
