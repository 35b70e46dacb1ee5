"""The grace, the players' clocks and the round time."""

import pytest

from decklog.domain.table.audit import audit
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.results import Fixture
from decklog.domain.tournaments.scorecards import is_out
from decklog.services.application.tournaments import rounds
from support.games import record_of
from support.tournaments import FIRST, Event


def paired(host, *arguments, **choices):
    event = Event(host, *arguments, **choices)
    event.pair()
    return event


def told(event):
    result = event.t.leg(FIRST).result
    return result and str(result)


def play_into_hand(event, number):
    while (table := event.table(FIRST)).game.chapter(table.state) < number:
        event.play(FIRST, 5)


@pytest.mark.parametrize(
    ("kind", "seats", "result"),
    [
        ("shanghaien", [1], "0–1 by forfeit"),
        ("tichu", [0, 1, 2], "1–0 by forfeit"),
        ("tichu", [0, 1], "0–0 by forfeit"),
    ],
)
def test_a_side_that_is_not_ready_when_the_grace_ends_forfeits(host, kind, seats, result):
    event = paired(host, "swiss", 2, kind, grace=3000)
    event.serve(1)
    event.ready(FIRST, *seats)
    event.serve(1)
    assert told(event) is None
    event.serve(1)
    assert told(event) == result
    assert [is_out(event.t, entrant) for entrant in (1, 2)] == [result[0] == "0", result[2] == "0"]


def test_the_clocks_start_full_when_all_are_ready_and_a_loss_on_time_is_a_game_played(host):
    event = paired(host, "swiss", 2, grace=3000, clock={"time": 5000})
    event.serve(2)
    event.ready(FIRST)
    event.serve(4)
    assert told(event) is None
    event.serve(1)
    assert (told(event), is_out(event.t, 1)) == ("0–1 on time", False)


def test_both_sides_lose_if_their_time_ends_at_the_same_instant(host):
    event = paired(host, "swiss", 2, "tichu", clock={"time": 1000})
    event.ready(FIRST)
    event.serve(1)
    assert (told(event), event.tiebreak("difference")) == ("0–0 on time", {1: 0, 2: 0})


def test_with_no_clock_the_grace_ends_with_the_start(host):
    event = paired(host, "swiss", 2, grace=1000, clock=None)
    event.ready(FIRST)
    event.serve(3)
    assert event.table(FIRST).running


@pytest.mark.parametrize("lost", ["pause", "outage"])
def test_a_pause_or_an_outage_costs_nobody_any_grace(host, lost):
    event = paired(host, "swiss", 2, grace=3000)
    event.ready(FIRST, 0)
    event.serve(1)
    if lost == "pause":
        event.do(rounds.pause, True)
        event.serve(10)
        event.do(rounds.pause, False)
    else:
        event.time += 60_000
        event.serve(1)
    event.serve(1)
    assert told(event) is None
    event.serve(1)
    assert told(event) == "1–0 by forfeit"


def test_time_can_be_given_to_a_seat_that_is_late(host):
    event = paired(host, "swiss", 2, grace=1000)
    event.ready(FIRST, 0)
    event.rule(ev.Time(FIRST, 1, 2000))
    event.serve(2)
    event.ready(FIRST, 1)
    assert event.table(FIRST).running


def test_one_command_pauses_every_table_and_those_that_are_set_meanwhile(host):
    event = paired(host, "knockout", 4, best_of=3)
    event.ready(Fixture(1, 2))
    event.do(rounds.pause, True)
    event.win(FIRST)
    assert [event.table(game).paused for game in event.t.running] == [True, True]
    event.do(rounds.pause, False)
    assert [event.table(game).paused for game in event.t.running] == [False, False]


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
def test_at_the_round_time_the_hand_under_way_becomes_the_last(host, kind):
    event = paired(host, "swiss", 2, kind, options={"target": 100_000}, seed="time", round_time=3000)
    event.ready(FIRST)
    play_into_hand(event, 2)
    event.serve(3)
    assert told(event) is None
    event.play(FIRST)
    table, result = event.table(FIRST), event.t.leg(FIRST).result
    assert (table.game.chapter(table.state), result.cause) == (2, "round-time")
    assert result.scores == table.game.scores(table.state)[:2]
    assert result.winner == result.scores.index(max(result.scores))
    assert event.tiebreak("difference")[1] == result.scores[0] - result.scores[1]


def test_the_round_time_runs_at_a_table_without_clocks(host):
    event = paired(host, "swiss", 2, "tichu", options={"hands": 2}, round_time=3000, clock=None)
    event.ready(FIRST)
    event.serve(4)
    event.play(FIRST)
    assert event.t.leg(FIRST).result.cause == "round-time"


@pytest.mark.parametrize("clock", [{"time": 10_000}, None])
def test_a_pause_or_an_outage_is_no_part_of_the_round_time(host, clock):
    event = paired(host, "swiss", 2, "tichu", options={"hands": 2}, round_time=3000, clock=clock)
    event.ready(FIRST)
    event.do(rounds.pause, True)
    event.serve(4)
    event.do(rounds.pause, False)
    event.time += 60_000
    event.play(FIRST)
    assert event.t.leg(FIRST).result.cause == "played"
    assert audit(record_of(host, event.game(FIRST))).verdict.ok


def test_resigning_gives_the_winner_its_lead_in_finished_hands_if_that_is_over_the_margin(host):
    event = paired(host, "swiss", 2, "tichu", options={"hands": 3}, seed="lead", margin=1)
    play_into_hand(event, 2)
    first, second, *_ = event.table(FIRST).scores
    event.win(FIRST, int(second > first))
    assert event.tiebreak("difference")[1] == first - second != 0


def test_a_table_that_was_paused_before_the_round_stays_paused_when_the_round_resumes(host):
    event, tables = paired(host, "swiss", 4), (FIRST, Fixture(1, 2))
    event.rule(ev.Pause(FIRST))
    for _ in range(2):
        event.do(rounds.pause, True)
        event.do(rounds.pause, False)
        assert [event.table(each).paused for each in tables] == [True, False]
    event.rule(ev.Resume(FIRST))
    event.do(rounds.pause, True)
    event.do(rounds.pause, False)
    assert [event.table(each).paused for each in tables] == [False, False]
