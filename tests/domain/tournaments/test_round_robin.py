from itertools import permutations

import pytest

from support.tournaments import Paper


def played(paper, rounds):
    schedule = []
    for _ in range(rounds):
        paper.pair()
        schedule.append(paper.tables)
        paper.finish()
    return schedule


def test_whoever_meets_the_missing_seed_sits_out_for_nothing():
    paper = Paper("round-robin", 3)
    assert played(paper, 1) == [[(2, 3)]]
    assert (paper.points[1], paper.tiebreak("wins")[1], paper.tiebreak("sonneborn-berger")[1]) == (0, 0, 0)


def test_a_second_cycle_swaps_sides_and_the_first_then_reverses_its_last_two_rounds():
    one = played(Paper("round-robin", 6), 5)
    two = played(Paper("round-robin", 6, cycles=2), 10)
    assert two[:5] == [*one[:3], one[4], one[3]]
    assert two[5:] == [[(b, a) for a, b in tables] for tables in one]


@pytest.mark.parametrize("entrants", range(2, 10))
def test_in_two_cycles_each_meets_each_once_on_either_side(entrants):
    paper = Paper("round-robin", entrants, cycles=2)
    paper.seed()
    games = [sides for tables in played(paper, paper.t.length) for sides in tables]
    assert sorted(games) == list(permutations(range(1, entrants + 1), 2))


def test_whoever_withdraws_having_played_under_half_is_struck_with_all_results_against_it():
    paper = Paper("round-robin", 4)
    played(paper, 1)
    paper.withdraw(4)
    played(paper, 2)
    assert paper.points == {1: 1, 2: 1, 3: 1, 4: 0}
    assert paper.places == {1: 1, 2: 1, 3: 1, 4: None}


def test_whoever_withdraws_having_played_half_stays_and_forfeits_the_rest():
    paper = Paper("round-robin", 3)
    played(paper, 1)
    paper.withdraw(2)
    played(paper, 2)
    assert paper.t.rounds[1].matches[0].leg(1).result.forfeit
    assert paper.points == {1: 1, 2: 1, 3: 1}
    assert None not in paper.places.values()
