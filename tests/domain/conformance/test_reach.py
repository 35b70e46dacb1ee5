"""The seeded play reaches what the other tests need, so that none of them passes for lack of a case."""

from typing import get_args, get_type_hints

import pytest

from decklog.domain.games import tichu, tichu_booster
from decklog.domain.games.tichu_booster.boosters import BOOSTERS
from support.conformance.brute_force import NEW_KINDS
from support.conformance.playthroughs import playthrough, variants_of, verb


def steps_of(game):
    return [step for variant in variants_of(game) for step in playthrough(variant)]


def events_of(game, name):
    return [event for step in steps_of(game) for event in step.events if type(event).__name__ == name]


def test_every_option_is_played_with_a_value_besides_its_default(game):
    for option in game.options:
        assert {variant.options.get(option.name, option.default) for variant in variants_of(game)} > {option.default}


def test_every_event_type_occurs(game):
    assert {type(event) for step in steps_of(game) for event in step.events} == set(game.event_types)


def test_every_phase_occurs(game):
    states = [getattr(state, "tichu", state) for step in steps_of(game) for state in (step.before, step.state)]
    assert {state.phase for state in states} == set(get_args(get_type_hints(type(states[0]))["phase"]))


@pytest.mark.parametrize("game", [tichu.GAME, tichu_booster.GAME], ids=lambda game: game.id)
def test_seats_bomb_and_call_out_of_turn(game):
    unawaited = [step for step in steps_of(game) if step.by not in (None, *game.awaited(step.before))]
    assert {verb(step.move) for step in unawaited} == {"play", "tichu"}


def test_every_booster_and_new_kind_is_played_and_the_deck_runs_out():
    game = tichu_booster.GAME
    assert {event.booster for event in events_of(game, "BoosterPlayed")} == set(BOOSTERS)
    assert {event.kind for event in events_of(game, "Played")} >= set(NEW_KINDS)
    assert {event.call for event in events_of(game, "DraftOpened")} == {"grand", "tichu"}
    assert any(event.reshuffled for event in events_of(game, "DisplayLaid"))
    assert any(not event.boosters for event in events_of(game, "DisplayLaid"))
