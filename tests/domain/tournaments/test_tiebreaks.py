import pytest

from decklog.domain.games.registry import find_game
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.plan import default_plan
from decklog.domain.tournaments.results import Result, won_by
from decklog.domain.tournaments.scorecards import Mark
from decklog.domain.tournaments.standings import standings
from decklog.domain.tournaments.tiebreaks import Tiebreaks
from support.tournaments import FIRST, Paper, result


def direct(level, *games, round_robin=False):
    """How entrants 1 to `level` are parted by games such as `1 2 1-0`."""
    cards = {entrant: [] for entrant in range(1, level + 1)}
    for a, b, written in map(str.split, games):
        for own, other, halves in zip((a, b), (b, a), result(written).halves, strict=True):
            kind = ("forfeit-win" if halves else "forfeit-loss") if written.endswith("F") else "played"
            cards[int(own)].append(Mark(kind, halves, int(other)))
    return Tiebreaks(cards, forfeits_are_games=round_robin).split("direct", list(cards))


def test_direct_ranks_by_the_games_among_the_tied_if_all_have_met():
    assert direct(3, "3 1 1-0", "3 2 =", "1 2 =") == [[3], [2], [1]]
    assert direct(3, "1 2 1-0", "2 3 1-0", "3 1 1-0") == [[1, 2, 3]]


def test_direct_takes_the_mean_where_two_met_more_than_once():
    assert direct(3, "1 2 1-0", "1 2 1-0", "2 3 1-0", "3 1 1-0") == [[1, 2, 3]]


def test_direct_with_games_missing_puts_first_only_one_who_is_out_of_reach():
    assert direct(3, "3 1 1-0", "3 2 1-0") == [[3], [1, 2]]
    assert direct(3, "3 1 1-0") == [[1, 2, 3]]
    assert direct(3, "3 1 1-0", "3 2 =") == [[1, 2, 3]]


def test_direct_starts_afresh_on_each_smaller_group():
    assert direct(4, "2 1 1-0", "1 3 1-0", "1 4 1-0", "2 3 1-0", "4 2 1-0", "3 4 1-0") == [[2], [1], [3], [4]]


def test_direct_counts_a_forfeit_in_a_round_robin_only():
    assert direct(2, "2 1 1-0F") == [[1, 2]]
    assert direct(2, "2 1 1-0F", round_robin=True) == [[2], [1]]


@pytest.mark.parametrize(
    ("kind", "ending", "differences"),
    [
        ("shanghaien", result((31, 28)), (3, -3)),
        ("shanghaien", result("0-1F"), (-10, 10)),
        ("shanghaien", result("0-0F"), (-10, -10)),
        ("shanghaien", won_by(0, "award", (50, 0)), (10, -10)),
        ("tichu", result("1-0F"), (200, -200)),
        ("tichu", won_by(0, "award", (450, 150)), (300, -300)),
        ("tichu", won_by(0, "award", (150, 50)), (200, -200)),
        ("tichu", won_by(1, "award", (450, 150)), (-200, 200)),
        ("tichu", won_by(None, "award", (450, 150)), (0, 0)),
        ("tichu", Result((1, 1), "award", (450, 150)), (0, 0)),
    ],
)
def test_difference_is_the_lead_of_a_game_played_out_and_else_at_least_the_margin(kind, ending, differences):
    paper = Paper("swiss", 2, kind, tiebreaks=("difference",))
    paper.pair()
    paper.rule(ev.Award(FIRST, ending))
    assert paper.tiebreak("difference") == dict(enumerate(differences, 1))


def test_difference_gives_the_margin_for_a_bye_and_nothing_for_leave():
    paper = Paper("swiss", 4, "tichu", margin=77)
    paper.leave(4, half_point=True)
    paper.round((1, 2, "="))
    assert paper.tiebreak("difference") == {1: 0, 2: 0, 3: 77, 4: 0}


def test_those_level_after_all_share_the_place_and_are_listed_by_seed():
    paper = Paper("swiss", 4)
    paper.round((4, 1, "1-0"), (2, 3, "1-0"))
    assert [(each.place, each.entrant) for each in standings(paper.t)] == [(1, 2), (1, 4), (3, 1), (3, 3)]


def test_standings_after_an_earlier_round_are_what_they_were_then():
    paper = Paper("swiss", 7)
    paper.pair()
    paper.finish()
    then = standings(paper.t)
    paper.pair()
    paper.finish()
    assert standings(paper.t, 1) == then != standings(paper.t)


def test_the_default_tie_breaks_have_difference_first_in_tichu():
    swiss = ("buchholz-cut1", "buchholz", "sonneborn-berger", "direct")
    assert default_plan(find_game("jolly-roger"), "swiss").tiebreaks == swiss
    assert default_plan(find_game("tichu"), "swiss").tiebreaks == ("difference", *swiss)
    assert default_plan(find_game("shanghaien"), "round-robin").tiebreaks == ("direct", "wins", "sonneborn-berger")
