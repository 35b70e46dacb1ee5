import pytest

from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.formats.knockout import bracket, match_score
from decklog.domain.tournaments.matches import options_of, sides_of
from decklog.domain.tournaments.results import Fixture
from support.tournaments import FIRST, Paper, result


def test_the_bracket_doubles_until_all_fit():
    assert bracket(2) == [1, 2]
    assert bracket(5) == bracket(8) == [1, 8, 4, 5, 2, 7, 3, 6]


def test_a_missing_seed_is_a_bye_neighbouring_winners_meet_and_losers_of_a_round_share_a_place():
    paper = Paper("knockout", 6)
    paper.pair()
    assert paper.tables == [(1, None), (4, 5), (2, None), (3, 6)]
    paper.finish("0-1", "1-0")
    paper.pair()
    assert paper.tables == [(1, 5), (2, 3)]
    paper.finish("0-1", "1-0")
    paper.pair()
    assert paper.tables == [(2, 5)]
    paper.finish("0-1")
    assert paper.places == {5: 1, 2: 2, 1: 3, 3: 3, 4: 5, 6: 5}


@pytest.mark.parametrize(
    ("best_of", "games", "winner"),
    [
        pytest.param(3, "1-0 0-1", 1, id="it stops once decided"),
        pytest.param(3, "0-1 = =", 2, id="it is won on points"),
        pytest.param(4, "1-0 0-1 =", 1, id="a lead out of reach decides"),
        pytest.param(2, "1-0 1-0 0-1", 2, id="a level match has a decider"),
        pytest.param(1, "= = 0-1", 2, id="and a second"),
        pytest.param(1, "= = =", 1, id="then the better seed goes on"),
        pytest.param(5, "1-0 0-1 0-1F", 2, id="a forfeit loses the match"),
    ],
)
def test_a_match(best_of, games, winner):
    paper = Paper("knockout", 2, best_of=best_of)
    paper.pair()
    paper.finish(*games.split())
    standing = match_score(paper.t, paper.t.match(FIRST))
    assert (standing.winner, standing.legs) == (winner, len(games.split()))


def test_the_better_seed_is_side_0_first_and_then_sides_alternate():
    paper = Paper("knockout", 2, best_of=3)
    paper.pair()
    assert [sides_of(paper.t, Fixture(1, 1, leg)) for leg in (1, 2, 3)] == [((1,), (2,)), ((2,), (1,)), ((1,), (2,))]


def test_a_tichu_decider_is_one_hand():
    t = Paper("knockout", 2, "tichu", best_of=2).t
    assert [options_of(t, Fixture(1, 1, leg))["hands"] for leg in (1, 2, 3, 4)] == [None, None, 1, 1]


def test_if_both_forfeit_their_next_opponent_has_a_bye():
    paper = Paper("knockout", 4)
    paper.pair()
    paper.finish("0-0F", "0-1")
    paper.pair()
    assert paper.tables == [(3, None)]
    assert paper.places == {3: 1, 1: 2, 2: 2, 4: 2}


def test_a_winner_who_withdraws_forfeits_its_next_match():
    paper = Paper("knockout", 4)
    paper.pair()
    paper.finish()
    paper.withdraw(1)
    paper.pair()
    assert paper.places == {2: 1, 1: 2, 3: 3, 4: 3}


def test_a_changed_winner_stays_out_once_the_match_after_a_bye_has_been_played():
    paper = Paper("knockout", 8)
    for results in ("1-0", "0-0F"), (), ():
        paper.pair()
        paper.finish(*results)
    paper.rule(ev.Award(FIRST, result("0-1")))
    assert paper.t.match(Fixture(2, 1)).sides == (1, None)
    assert paper.places == {1: 1, 2: 2, 3: 3} | dict.fromkeys(range(4, 9), 4)


def test_the_beaten_semi_finalists_play_for_third_place():
    cup = Paper("knockout", 5, third_place=True)
    for _ in range(2):
        cup.pair()
        cup.finish()
    cup.pair()
    assert (cup.tables, cup.places) == ([(1, 2), (3, 4)], {1: 1, 2: 1, 3: 3, 4: 3, 5: 5})
    cup.finish("1-0", "0-1")
    assert cup.places == {1: 1, 2: 2, 4: 3, 3: 4, 5: 5}


def test_a_corrected_semi_final_reseats_both_last_matches_or_neither():
    cup = Paper("knockout", 4, third_place=True)
    cup.pair()
    cup.finish()
    cup.pair()
    cup.report(Fixture(1, 1), "0-1")
    assert cup.tables == [(2, 4), (1, 3)]
    cup.report(Fixture(2, 2), "1-0")
    cup.report(Fixture(1, 1), "1-0")
    assert cup.tables == [(2, 4), (1, 3)]
