import re
from random import Random

import msgspec
import pytest

from decklog.domain.games.tichu import GAME
from decklog.domain.games.tichu.cards import DECK
from decklog.domain.games.tichu.state import cards_in
from decklog.domain.rules.event import redact
from support.conformance.twins import redeal
from support.tichu import ALL_DECLINE, ALL_GIVE, EAST, NORTH, SOUTH, WEST, dealt, passes, playing, random_play

VIEWERS = (None, NORTH, EAST, SOUTH, WEST)


def cards_named(value):
    return set(re.findall(r"\w+", msgspec.json.encode(value).decode().replace('"phoenix":', ""))) & set(DECK)


def on_the_table(state):
    return [card for trick in (state.trick, *(taken.plays for taken in state.taken)) for card in cards_in(trick)]


def all_cards(state):
    in_the_post = state.gifts if state.phase == "exchanging" else ()
    return [card for cards in (*state.hands, *state.unseen, *in_the_post, on_the_table(state)) for card in cards]


@pytest.mark.parametrize("seed", range(4))
def test_views_and_events_name_only_cards_that_the_seat_knows(seed):
    for table in random_play(seed):
        state = table.state
        for seat in VIEWERS:
            own = () if seat is None else state.hands[seat] + state.gifts[seat]
            events = [redact(event, seat) for event in table.events]
            shown = [GAME.view(state, seat), events, [event.tell() for event in events]]
            assert cards_named(shown) <= {*own, *on_the_table(state)}


@pytest.mark.parametrize("seed", range(4))
def test_an_imagined_state_is_whole_and_looks_the_same(seed):
    rng = Random(seed)
    for table in random_play(seed):
        for seat in VIEWERS:
            twin = redeal(GAME, table.state, seat, rng)
            assert GAME.view(twin, seat) == GAME.view(table.state, seat)
            assert GAME.awaited(twin) == GAME.awaited(table.state)
            assert seat is None or GAME.legal(twin, seat) == GAME.legal(table.state, seat)
            assert sorted(all_cards(twin)) == (sorted(DECK) if twin.number else [])


def test_the_open_view_holds_the_whole_state():
    for table in random_play(0):
        assert GAME.determinize(GAME.open_view(table.state), Random(0)) == table.state


def test_imagined_hands_differ_but_keep_gifts_and_the_mah_jong_where_they_are_known_to_be():
    state = dealt().then(*ALL_DECLINE, *ALL_GIVE, "North: play Ag").state
    twins = [redeal(GAME, state, EAST, Random(seed)) for seed in range(20)]
    assert len({twin.hands for twin in twins}) == 20
    for twin in twins:
        assert {"mahjong", "4k"} <= set(twin.hands[NORTH])
        assert "2k" in twin.hands[SOUTH]
        assert "3k" in twin.hands[WEST]


def test_all_see_who_has_passed_since_the_last_play():
    table = playing("5g 6g", west="7r 8r").then("North: play 5g", *passes("East", "South"))
    assert [seat.has_passed for seat in table.view().seats] == [False, True, True, False]
    assert not any(seat.has_passed for seat in table.then("West: play 7r").view().seats)


def test_events_and_views_survive_json():
    for table in random_play(1):
        for value in (*table.events, GAME.open_view(table.state)):
            assert msgspec.json.decode(msgspec.json.encode(value), type=type(value)) == value
