"""Every game's actions and observations, on states from whole games under each of its options."""

from copy import copy
from functools import cache
from random import Random

import pytest

from decklog.domain.bots.episode import Episode
from decklog.domain.games.registry import encoding_of
from decklog.domain.rules.encoding import WAIT
from support.conformance.playthroughs import GAMES, playthrough, variants_of, verb
from support.conformance.twins import redeal

SEED = "00" * 32

each_game = pytest.mark.parametrize("game", [game for game in GAMES if encoding_of(game)], ids=lambda game: game.id)


@cache
def every_state(game):
    steps = (step for variant in variants_of(game) for step in playthrough(variant))
    return [step for step in steps if step.move is not None]


@cache
def sampled_states(game):
    """A few states before each sort of move, so that rare ones are there too, such as a bomb out of turn."""
    sorts, rng = {}, Random(0)
    for step in every_state(game):
        move = step.move
        details = getattr(move, "kind", None), *(bool(getattr(move, name, None)) for name in ("phoenix", "wish"))
        sorts.setdefault((verb(move), step.by in game.awaited(step.before), details), []).append(step.before)
    return [state for sort, states in sorts.items() for state in rng.choices(states, k=1 if sort[0] == "give" else 4)]


def episode_at(game, state):
    return Episode(game, encoding_of(game), state, SEED)


def branch(episode):
    other = copy(episode)
    other.moves = []
    return other


def reachable(episode):
    """Takes every allowed action, and yields each move that comes of it, with its seat."""
    assert episode.allowed, "a dead end"
    assert set(episode.allowed) <= set(episode.encoding.actions)
    for action in episode.allowed:
        other = branch(episode)
        yield from other.moves if other.act(action) else reachable(other)


def asked(episode):
    """Yields the episode as each seat finds it, if those before it wait."""
    yield episode
    if WAIT in episode.allowed:
        other = branch(episode)
        other.act(WAIT)
        yield from asked(other)


@each_game
def test_actions_reach_each_legal_move_of_each_seat_in_one_way_and_nothing_else(game):
    for state in sampled_states(game):
        legal = [(seat, str(move)) for seat in range(game.seats) for move in game.all_legal(state, seat)]
        assert sorted((seat, str(move)) for seat, move in reachable(episode_at(game, state))) == sorted(legal)


@each_game
def test_every_seat_that_moved_out_of_turn_is_asked(game):
    for step in every_state(game):
        assert step.by in game.awaited(step.before) or step.by in encoding_of(game).interjecting(game, step.before)


@each_game
def test_states_that_a_seat_cannot_tell_apart_look_the_same_and_ask_the_same_seats(game):
    def experience(state, seat):
        return [
            (each.seat, list(each.observe(seat)), each.seat == seat and set(each.allowed))
            for each in asked(episode_at(game, state))
        ]

    rng = Random(0)
    for state in sampled_states(game):
        for seat in range(game.seats):
            assert experience(redeal(game, state, seat, rng), seat) == experience(state, seat)


@each_game
def test_only_its_own_seat_sees_the_start_of_a_move(game):
    for state in sampled_states(game):
        *_, episode = asked(episode_at(game, state))
        before = [list(episode.observe(seat)) for seat in range(game.seats)]
        if not episode.act(min(episode.allowed)):
            changed = [seat for seat in range(game.seats) if list(episode.observe(seat)) != before[seat]]
            assert changed == [episode.seat]


@each_game
def test_every_value_has_a_place_and_every_feature_is_used(game):
    encoding, found = encoding_of(game), set()
    last_states = [playthrough(variant)[-1].state for variant in variants_of(game)]
    for number, state in enumerate([*(step.before for step in every_state(game)[::3]), *last_states]):
        seat = number % game.seats
        found.update(key for key, value in encoding.observe(game.view(state, seat), seat, ()) if value)
    keys = [key for feature in encoding.features for key in feature.keys]
    assert len(set(keys)) == len(keys)
    assert found <= set(keys)
    assert {key[0] for key in keys} - {key[0] for key in found} <= {"begun"}
