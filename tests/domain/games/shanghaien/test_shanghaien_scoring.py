from decklog.domain.games.shanghaien import GAME
from decklog.domain.games.shanghaien.state import Player, State


def crew(sailors="", tricks=0, jokers=""):
    return Player(tuple(sailors.split()), ("trick",) * tricks, tuple(jokers.split()))


def ending(north, south):
    return GAME.outcome(State(True, False, pile=(), round=8, phase="over", players=(north, south)))


def test_the_stronger_crew_scores_the_weaker_crews_sum():
    assert ending(crew("red3 red4 blue1"), crew("red2 red3 blue4")).scores == (5, 1)


def test_a_crew_that_is_alone_scores_its_own_sum():
    assert ending(crew("red3 red4"), crew("blue2")).scores == (7, 2)


def test_equal_sums_score_nothing():
    assert ending(crew("red1 red3"), crew("red4")).scores == (0, 0)


def test_each_unplayed_trick_scores_one():
    assert ending(crew(tricks=2), crew(tricks=1)).scores == (2, 1)


def test_a_joker_counts_like_a_sailor_in_every_part_of_scoring():
    one_and_joker = crew("red1", jokers="red")
    assert ending(one_and_joker, crew()).scores == (3, 0)
    assert ending(one_and_joker, crew("red2")).scores == (2, 0)
    assert ending(one_and_joker, crew("red3")).scores == (0, 0)
    assert ending(one_and_joker, crew("red4")).scores == (0, 3)


def test_the_higher_total_wins():
    assert ending(crew("red1"), crew("blue2")).winners == (1,)


def test_equal_totals_draw():
    assert ending(crew("red2"), crew("blue2")).winners == ()
