from math import log

import pytest

from decklog.domain.tournaments import pairing
from decklog.domain.tournaments.events import Seeded
from decklog.domain.tournaments.formats import duplicate
from decklog.domain.tournaments.results import Fixture, won_by
from support.tournaments import FIRST, Paper


def test_three_scores_and_an_award():
    first, second = zip(*duplicate.score_board([300, 100, 100, ("avg+", "avg-")]), strict=True)
    assert [each.match for each in first] == pytest.approx([2.5, 1, 1, 1.8])
    assert [each.match for each in second] == pytest.approx([0.5, 2, 2, 1.2])
    assert [each.ranking for each in first] == pytest.approx([4.91, -4.20, -4.20, 0.98], abs=0.005)


def test_the_mean_is_rounded_down_below_zero_too():
    assert [first.ranking for first, _ in duplicate.score_board([0, -5])] == pytest.approx([log(4), -log(3)])


def test_a_board_of_awards_alone_gives_no_ranking_points():
    assert duplicate.score_board([("avg++", "avg--"), ("avg", "avg")]) == [((0.8, 0), (0.2, 0)), ((0.5, 0), (0.5, 0))]


@pytest.mark.parametrize("cause", ["forfeit", "resigned", "time"])
def test_who_does_not_play_a_board_out_gets_the_lowest_award_and_its_opponent_a_good_one(cause):
    assert duplicate.board_result(won_by(1, cause, (100, 0))) == ("avg--", "avg+")
    assert duplicate.board_result(won_by(None, cause)) == ("avg--", "avg--")


def test_it_takes_four_entrants():
    assert "needs 4 entrants" in pairing.validate_seeds(Paper("duplicate", 3).t, Seeded("director", (1, 2, 3)))


def test_a_board_counts_once_its_last_table_has_ended_it():
    paper = Paper("duplicate", 4, boards=2)
    paper.pair()
    paper.report(FIRST, (30, 10))
    paper.report(Fixture(1, 1, 2), (30, 10))
    assert set(paper.points.values()) == {0}
    paper.report(Fixture(1, 2), (15, 10))
    assert paper.points == {1: 1, 4: 0, 2: 0, 3: 1}
    assert (paper.t.is_hidden(FIRST), paper.t.is_hidden(Fixture(1, 1, 2))) == (False, True)


def test_totals_are_scaled_to_the_most_boards_and_ranking_points_part_the_level():
    paper = Paper("duplicate", 5, rounds=2)
    for scores in ((10, 0), (0, 0)), ((20, 0), (0, 0)):
        paper.pair()
        paper.finish(*scores)
    assert [[match.sides for match in each.matches] for each in paper.t.rounds] == [[(2, 5), (3, 4)], [(5, 3), (1, 2)]]
    assert paper.points == {1: 0, 2: 2, 3: 0, 4: 2, 5: 1}
    assert paper.tiebreak("ranking-points")[4] == pytest.approx(2 * log(6), abs=1e-6)
    assert paper.places == {2: 1, 4: 2, 5: 3, 3: 4, 1: 5}


def test_nobody_is_struck():
    paper = Paper("duplicate", 4, "tichu", rounds=1)
    paper.pair()
    paper.withdraw(4)
    paper.finish()
    assert paper.points == {1: 1.8, 2: 1.5, 3: 1.5, 4: 0.6}
    assert paper.places[4] == 4
