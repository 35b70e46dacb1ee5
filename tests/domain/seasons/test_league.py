"""How a season adds up. A finish is written (players, place, points), with a letter for each player."""

import pytest

from decklog.domain.log.statements import Seal
from decklog.domain.seasons import events as ev
from decklog.domain.seasons.evolve import after
from decklog.domain.seasons.league import league
from decklog.domain.seasons.names import SeasonNames
from decklog.domain.seasons.state import Season
from decklog.domain.seasons.validation import validate, validate_counting
from decklog.domain.seasons.views import league_grid, league_rows


def added(log, finishes):
    rows = tuple(ev.Finish(tuple(players), place, round(points * 1000)) for players, place, points in finishes)
    return ev.TournamentAdded(log, Seal(log, 1, ""), rows, "director")


def merged(kept, other):
    return ev.PlayersMerged("director", kept, other)


def season(*steps, places=(), best=None):
    state = Season("season", "tichu", ev.Counting(places, best), None, 0, "", None)
    for number, step in enumerate(steps, 1):
        event = added(f"t{number}", step) if isinstance(step, list) else step
        assert validate(state, event) is None
        state = after(state, event)
    return state


def table(state):
    return {each.player: (each.place, each.points) for each in league(state)}


def test_points_add_up_for_both_players_of_a_team_and_level_players_share_a_place():
    state = season([("ab", 1, 2.5), ("cd", 2, 1)], [("c", 1, 1.5), ("e", 2, -1)])
    assert table(state) == {"a": (1, 2.5), "b": (1, 2.5), "c": (1, 2.5), "d": (4, 1), "e": (5, -1)}


def test_level_entrants_share_their_places_points_and_a_team_is_one_entrant():
    state = season([("ab", 1, 0), ("cd", 2, 0), ("ef", 2, 0), ("gh", 2, 0), ("ij", 5, 0)], places=(10, 8, 4))
    assert [table(state)[player][1] for player in "acegi"] == [10, 4, 4, 4, 0]


def test_ten_tenths_are_level_with_a_whole_point():
    tenths = [[(player, 1, 0) for player in "abcdefghij"]] * 10
    assert table(season(*tenths, [("z", 1, 0)], places=(1,))) == dict.fromkeys("abcdefghijz", (1, 1))


@pytest.mark.parametrize("places", [(), (3, 2)])
def test_an_entrant_without_a_place_gets_nothing(places):
    assert table(season([("a", 1, 3), ("b", None, 5)], places=places)) == {"a": (1, 3), "b": (2, 0)}


def test_only_the_best_count_and_the_table_says_which():
    state = season(*([("a", place, points)] for place, points in [(2, 2), (1, 5), (2, 2), (3, 1)]), best=2)
    names = SeasonNames("", {"a": "Ann"}, {"t1": "Jan", "t2": "Feb", "t3": "Mar", "t4": "Apr"})
    assert league_grid(state, names).rows == [(1, "Ann", 7, 2, 5, "[2]", "[1]")]
    assert league_rows(state, names)[0].told == (
        "7 = 2 (Jan, place 2) + 5 (Feb, place 1). Not counted: 2 (Mar, place 2) and 1 (Apr, place 3)."
    )


def test_merges_chain_and_reach_later_tournaments_before_the_best_are_chosen():
    state = season([("a", 1, 1)], [("b", 1, 2)], merged("b", "a"), merged("c", "b"), [("a", 1, 4)], best=2)
    assert table(state) == {"c": (1, 6)}


def test_nobody_has_two_results_in_one_tournament():
    both = [("a", 1, 1), ("b", 2, 0)]
    assert "two results" in validate(season(both), merged("a", "b"))
    assert "two results" in validate(season(merged("a", "b")), added("t", both))
    assert "neither has been merged" in validate(season(merged("a", "b")), merged("b", "a"))


@pytest.mark.parametrize("counting", [((6, 8), None), ((-1,), None), ((10**7,), None), ((), 0)])
def test_a_counting_that_makes_no_sense_is_refused(counting):
    assert validate_counting(ev.Counting(*counting))
