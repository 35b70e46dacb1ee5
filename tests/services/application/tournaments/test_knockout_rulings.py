"""What a dispute or a ruling does to the matches that follow."""

import pytest

from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.results import Fixture
from decklog.services.application.tournaments import rounds
from support.tournaments import FIRST, Event, refused, result

FINAL = Fixture(2, 1)


@pytest.fixture
def event(host):
    """Seeds 1 and 2 are paired for the final."""
    event = Event(host, "knockout", 4, grace=2000)
    event.pair()
    event.finish()
    event.pair()
    return event


def test_an_open_dispute_holds_up_the_winners_next_match_and_no_other(host):
    event = Event(host, "knockout", 8)
    event.pair()
    event.finish()
    number = event.dispute(FIRST, 8)
    event.pair()
    assert list(event.t.running) == [event.game(Fixture(2, 2))]
    event.rule(ev.Dismiss(), number)
    assert event.game(Fixture(2, 1)) in event.t.running


def test_a_dispute_holds_up_a_match_that_is_paired_already_and_its_grace(event):
    number = event.dispute(FIRST, 4)
    event.serve(3)
    assert (event.t.running, event.t.leg(FINAL).result) == ({}, None)
    event.rule(ev.Dismiss(), number)
    event.win(FINAL)
    assert event.places[1] == 1


def test_a_dispute_holds_up_a_real_table_too(event):
    event.do(rounds.mark_real, FINAL, True)
    event.dispute(FIRST, 4)
    with refused("waits for an earlier one"):
        event.report(FINAL, 1, 0)


def test_a_dispute_holds_up_the_match_after_a_bye(host):
    event = Event(host, "knockout", 8)
    event.pair()
    event.rule(ev.Award(Fixture(1, 2), result("0-0F")))
    event.finish()
    event.dispute(FIRST, 8)
    event.pair()
    event.finish()
    event.pair()
    assert (event.tables, event.t.running) == ([(1, 2)], {})


def test_a_changed_winner_moves_on_if_the_next_match_has_not_begun(event):
    event.ready(FINAL, 0)
    event.rule(ev.Award(FIRST, result("0-1")))
    assert [event.t.games[game].sides for game in event.t.running] == [((2,), (4,))]


def test_a_changed_winner_finds_its_table_still_real(event):
    event.do(rounds.mark_real, FINAL, True)
    event.rule(ev.Award(FIRST, result("0-1")))
    assert (event.tables, event.t.running) == ([(2, 4)], {})


def test_a_replay_is_played_before_the_next_match_and_its_winner_moves_on(event):
    event.rule(ev.Replay(FIRST))
    assert list(event.t.running) == [event.game(FIRST)]
    event.win(FIRST, side=1)
    assert [event.t.games[game].sides for game in event.t.running] == [((2,), (4,))]


def test_a_changed_winner_stays_out_once_the_next_match_has_begun(event):
    event.ready(FINAL)
    event.rule(ev.Award(FIRST, result("0-1")), event.dispute(FIRST, 4))
    event.win(FINAL)
    assert event.places == {1: 1, 2: 2, 3: 3, 4: 3}


def test_the_replay_of_a_matchs_first_game_lets_its_second_go_on(host):
    event, second = Event(host, "knockout", 2, best_of=3), Fixture(1, 1, 2)
    event.pair()
    event.win(FIRST)
    event.play(second, 4)
    running = event.t.running
    event.rule(ev.Replay(FIRST))
    assert event.t.running == running
    event.win(second)
    event.win(FIRST, side=1)
    assert (event.places, event.t.running) == ({2: 1, 1: 2}, {})
