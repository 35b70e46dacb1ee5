"""Bots and strategies, in positions from all over every game."""

from functools import cache, reduce
from math import isfinite
from random import Random

import pytest

from decklog.domain.bots.arena import arena_options
from decklog.domain.bots.bot import BOTS, Search, next_move
from decklog.domain.games.registry import all_games, strategy_of
from decklog.domain.log.chance import mix, sample
from decklog.domain.rules.options import Choice
from decklog.domain.rules.refusal import Refusal
from decklog.domain.rules.strategy import lead
from support.conformance.twins import redeal

each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)


@cache
def positions(game):
    """Of a game in which the heuristic meets random play, and each option of words has its last value."""
    chosen = {
        option.name: option.values[-1]
        for option in game.options
        if isinstance(option, Choice) and option.since_format == 1
    }
    states, rng = [game.start(arena_options(game, chosen))], Random(1)
    bots = {seat: BOTS["heuristic" if seat in game.sides[0] else "random"] for seat in range(game.seats)}
    while not game.outcome(state := states[-1]):
        if draw := game.due(state):
            events = game.draw(state, sample(mix("fair", []), draw))
        else:
            events = game.decide(state, *next_move(game, state, bots, rng))
        states.append(reduce(game.evolve, events, state))
    return states


@each_game
@pytest.mark.parametrize("bot", [BOTS["random"], BOTS["heuristic"], Search(4)], ids=["random", "heuristic", "search"])
def test_a_bot_acts_alike_in_states_that_its_seat_cannot_tell_apart(game, bot):
    moves = 0
    for number, state in enumerate(Random(2).sample(positions(game), 30)):
        for seat in range(game.seats):
            twin = redeal(game, state, seat, Random(number))
            # Out of turn, this is the bot's interjection or None.
            act, twins = (next_move(game, each, {seat: bot}, Random(number)) for each in (state, twin))
            assert act == twins
            if act:
                assert not isinstance(game.decide(state, *act), Refusal)
                moves += 1
    assert moves >= 10


@pytest.mark.parametrize("game", [game for game in all_games() if game.seats == 2], ids=lambda game: game.id)
def test_a_play_out_starts_anywhere_and_is_exact_at_the_end(game):
    strategy, states = strategy_of(game), positions(game)
    assert all(isfinite(strategy.play_out(state, Random(3))) for state in states)
    assert strategy.play_out(states[-1], Random(3)) == lead(game, game.scores(states[-1]))


@each_game
def test_an_imagined_world_makes_sense_to_every_seat(game):
    """A full play-out asks the other seats too, and they may imagine worlds of their own."""
    strategy, rng = strategy_of(game), Random(4)
    for state in positions(game)[::3]:
        for seat in game.awaited(state):
            world = strategy.determinize(game.view(state, seat), rng)
            for view in (game.view(world, other) for other in range(game.seats)):
                assert view in [game.view(game.determinize(view, rng), other) for other in range(game.seats)]
