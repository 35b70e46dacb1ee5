"""Who sits with whom in an individual event. The tests count partners and opponents by themselves."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from decklog.domain.tournaments import whist
from decklog.domain.tournaments.seating import Field, Seating, seat


def partnerships(tables):
    return Counter(frozenset(table[side::2]) for table in tables for side in (0, 1))


def meetings(tables):
    return Counter(frozenset(pair) for table in tables for pair in product(table[::2], table[1::2]))


def evening(size, rounds, seed, ranked=False):
    rng, played = Random(seed), []
    for number in range(rounds):
        players = tuple(rng.sample(range(1, size + 1), size))
        played.append(seat(Field(players, tuple(played), rounds - number, ranked and number > 0), f"{seed} {number}"))
        assert sorted(sum(played[-1].tables, played[-1].sitting_out)) == sorted(players)
        sat_out = [sum(player in each.sitting_out for each in played) for player in players]
        assert max(sat_out) - min(sat_out) <= 1
    return [table for each in played for table in each.tables]


@pytest.mark.parametrize("ranked", [False, True])
def test_no_partner_is_repeated_while_any_partnership_is_left_and_all_sit_out_in_turn(ranked):
    for size, seed in [*product(range(4, 65), [0]), *product(range(5, 10), range(1, 5))]:
        tables = evening(size, 6, f"{size}/{seed}", ranked)
        assert len(partnerships(tables)) == min(2 * len(tables), size * (size - 1) // 2), (size, seed)


def test_in_a_large_field_nobody_meets_an_opponent_twice():
    assert set(meetings(evening(40, 6, "large")).values()) == {1}


def test_the_draw_depends_on_the_seed_and_favours_no_partner():
    drawn = Counter()
    for seed in range(700):
        drawn += partnerships(seat(Field(tuple(range(1, 9)), (), 1, False), str(seed)).tables)
    assert len(drawn) == 28
    assert 65 < min(drawn.values()) <= max(drawn.values()) < 135


def test_the_draw_never_changes_since_audits_repeat_it():
    drawn = evening(10, 3, "fixed"), evening(10, 3, "fixed", ranked=True)
    assert drawn == (
        [(2, 10, 3, 8), (9, 4, 7, 5), (5, 1, 8, 4), (6, 3, 2, 9), (3, 5, 10, 9), (1, 6, 8, 7)],
        [(2, 10, 3, 8), (9, 4, 7, 5), (5, 6, 9, 3), (2, 8, 10, 1), (3, 2, 1, 5), (6, 9, 7, 4)],
    )


def test_ranked_seats_the_first_and_fourth_against_the_second_and_third_and_the_last_sit_out():
    seated = seat(Field((5, 3, 8, 1, 2, 9, 4, 7, 6, 10), (), 1, True), "any")
    assert seated == Seating(((5, 3, 1, 8), (2, 9, 7, 4)), (6, 10))


def test_ranked_changes_only_the_table_that_would_repeat_a_partner():
    earlier = Seating(((1, 2, 4, 5), (3, 6, 7, 8)), ())
    assert seat(Field(tuple(range(1, 9)), (earlier,), 1, True), "any").tables == ((1, 2, 3, 4), (5, 6, 8, 7))


@pytest.mark.parametrize("size", [size for size in range(4, 26) if size % 4 < 2])
def test_in_a_whist_schedule_everybody_partners_everybody_once_and_meets_them_twice(size):
    rounds = [whist.tables(size, number) for number in range(1, whist.length(size) + 1)]
    everybody, tables = list(map(frozenset, combinations(range(size), 2))), [t for each in rounds for t in each]
    assert {len(set().union(*each)) for each in rounds} == {size // 4 * 4}
    assert partnerships(tables) == dict.fromkeys(everybody, 1)
    assert meetings(tables) == dict.fromkeys(everybody, 2)
