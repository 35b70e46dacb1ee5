import pytest

from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments import pairing
from decklog.domain.tournaments.results import Fixture
from decklog.domain.tournaments.scorecards import is_out
from decklog.domain.tournaments.validation import validate
from support.tournaments import DIRECTOR, FIRST, Paper


@pytest.mark.parametrize(("entrants", "rounds"), [(2, 1), (3, 2), (8, 3), (9, 4), (33, 6)])
def test_the_rounds_are_the_logarithm_of_the_entrants_rounded_up(entrants, rounds):
    paper = Paper("swiss", entrants)
    paper.seed()
    assert paper.t.length == rounds


def test_the_top_half_meets_the_bottom_half_and_the_better_has_side_0_at_odd_tables():
    paper = Paper("swiss", 9)
    assert paper.pair().bye == 9
    assert paper.tables == [(1, 5), (6, 2), (3, 7), (8, 4)]


def test_club_mates_are_kept_apart():
    paper = Paper("swiss", 4, clubs=[1, 2, 1, 2])
    paper.pair()
    assert {1, 3} not in map(set, paper.tables)


def test_tables_go_by_position_and_side_0_to_the_lower_balance():
    paper = Paper("swiss", 4)
    paper.round((1, 3, "0-1"), (4, 2, "1-0"))
    paper.pair()
    assert paper.tables == [(3, 4), (2, 1)]


def test_on_equal_balances_side_0_goes_to_whoever_had_side_1_when_they_last_differed():
    paper = Paper("swiss", 4, rounds=3)
    paper.round((3, 1, "="), (2, 4, "="))
    paper.round((1, 4, "="), (3, 2, "="))
    paper.pair()
    assert paper.tables == [(2, 1), (4, 3)]


def test_a_forfeit_is_no_meeting_and_withdraws_its_loser_who_may_return():
    paper = Paper("swiss", 2, rounds=2)
    paper.round((1, 2, "1-0F"))
    assert pairing.not_ready(paper.t) == "Fewer than two entrants are left to play."
    paper.readmit(2)
    assert paper.pair().breach is None


def test_giving_up_leave_does_not_excuse_a_forfeit_that_is_yet_to_come():
    paper = Paper("swiss", 4)
    paper.pair((1, 2), (3, 4))
    paper.leave(2)
    paper.readmit(2)
    paper.finish("1-0F")
    assert is_out(paper.t, 2)


def test_half_a_point_of_leave_lapses_with_a_forfeit_loss():
    paper = Paper("swiss", 4)
    paper.pair((1, 2), (3, 4))
    paper.leave(2, half_point=True)
    paper.finish("1-0F")
    paper.pair()
    assert paper.points[2] == 0


def test_unpairing_keeps_all_leave_but_that_of_one_who_has_withdrawn():
    paper = Paper("swiss", 7)
    paper.leave(1, half_point=True)
    paper.leave(2, half_point=True)
    paper.pair()
    paper.withdraw(2)
    paper.leave(3, half_point=True)
    paper.do(ev.Unpaired(DIRECTOR, 1))
    paper.pair()
    assert [paper.points[entrant] for entrant in (1, 2, 3)] == [0.5, 0, 0.5]


def test_a_late_entrant_is_seeded_last_with_nothing_for_the_rounds_before():
    paper = Paper("swiss", 4)
    paper.pair()
    paper.finish()
    paper.enter()
    assert (paper.t.seeds[-1], paper.points[5], paper.t.length) == (5, 0, 2)


@pytest.mark.parametrize("system", ["round-robin", "knockout", "duplicate"])
def test_only_a_swiss_has_late_entries_leave_returns_and_unpairing(system):
    paper = Paper(system, 4)
    paper.pair()
    paper.withdraw(1)
    steps = paper.newcomer(), ev.LeaveGranted(DIRECTOR, 2, False), ev.Returned(DIRECTOR, 1), ev.Unpaired(DIRECTOR, 1)
    assert all("a Swiss" in validate(paper.t, step) for step in steps)


def test_nobody_is_in_two_entrants():
    paper = Paper("swiss", 2, "tichu")
    assert validate(paper.t, ev.Entered(DIRECTOR, 3, ("1a", "new"), None)) == "Nobody is in two entrants."


def test_a_round_is_paired_only_once_every_earlier_game_has_a_result():
    paper = Paper("swiss", 4)
    paper.pair()
    paper.report(Fixture(1, 2), "1-0")
    assert "1.1" in pairing.not_ready(paper.t)
    paper.report(FIRST, "1-0")
    assert pairing.not_ready(paper.t) is None


def test_a_penalty_counts_for_ranking_but_not_for_pairing_or_tie_break_values():
    plain, penalised = Paper("swiss", 8), Paper("swiss", 8)
    for paper in plain, penalised:
        paper.pair()
        paper.finish()
    penalised.rule(ev.Penalty(1, 3))
    assert (penalised.points[1], penalised.places[1]) == (-0.5, 8)
    assert penalised.tiebreak("buchholz") == plain.tiebreak("buchholz")
    assert penalised.pair() == plain.pair()
    penalised.rule(ev.Penalty(1, 0))
    assert penalised.places == plain.places


def test_disqualifying_withdraws_and_takes_the_place_away_but_the_results_stand():
    paper = Paper("swiss", 4)
    paper.round((1, 2, "1-0"), (3, 4, "="))
    paper.rule(ev.Disqualify(1))
    assert paper.places == {3: 1, 4: 1, 2: 3, 1: None}
    assert paper.tiebreak("buchholz")[2] == 1
    assert [each.entrant for each in paper.pair().draft.field.contenders] == [3, 4, 2]
