"""A player who checks its receipts must know an honest log's spelling of its move from another move."""

from itertools import permutations
from random import Random

import pytest

from decklog.domain.games.registry import all_games
from decklog.domain.log.chance import sample
from decklog.domain.rules.options import configure
from decklog.domain.rules.refusal import Refusal
from support.server import short


def positions(game, seed):
    state, rng = game.start(configure(game.options, short(game.id))), Random(seed)
    while not game.outcome(state):
        if draw := game.due(state):
            events = game.draw(state, sample(f"{seed:064x}", draw))
        else:
            seat = game.awaited(state)[0]
            legal = game.legal(state, seat)
            yield state, seat, rng.sample(legal, min(len(legal), 12))
            events = game.decide(state, seat, game.random_move(legal, rng))
        for event in events:
            state = game.evolve(state, event)


def spellings(notation):
    """With each word, or pair of words, left out, and with a rank or a kind taken away or added."""
    words = notation.split()
    yield from (" ".join(words[:at] + words[at + cut :]) for at in range(len(words)) for cut in (0, 1, 2))
    yield " ".join(word.partition("=")[0] for word in words)
    yield " ".join(f"{word}=6" if word == "phoenix" else word for word in words)
    yield from (f"{notation} as {kind}" for kind in ("single", "pair", "straight"))


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_a_move_may_settle_as_what_is_logged_for_it_and_as_no_move_of_other_cards(game):
    for seed in range(4):
        for state, seat, legal in positions(game, seed):
            for text in {text for move in legal for text in spellings(str(move))}:
                move = game.parse(text)
                if not isinstance(move, Refusal) and not isinstance(events := game.decide(state, seat, move), Refusal):
                    assert game.could_be_logged_as(move, game.parse(str(game.canonical_move(move, events)))), text
            for move, other in permutations(legal, 2):
                if game.could_be_logged_as(move, other):
                    assert move.cards == other.cards
