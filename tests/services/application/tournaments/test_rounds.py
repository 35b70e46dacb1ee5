"""Pairing, results, withdrawals and the close."""

from random import Random

import pytest

from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments import pairing
from decklog.domain.tournaments.results import Fixture
from decklog.domain.tournaments.views import tournament_sight
from decklog.services.application.games import play
from decklog.services.application.tournaments import entries, labels, next_round, process_manager, rounds
from decklog.services.bootstrap import open_host
from support.tournaments import FIRST, Event, refused


def test_pairing_makes_each_game_once_with_a_team_on_seats_0_and_2(host):
    event = Event(host, "swiss", 4, "tichu")
    proposal = event.propose()
    assert not event.t.rounds
    event.do(next_round.publish, proposal)
    with refused("Pair again", "stale"):
        event.do(next_round.publish, proposal)
    assert len(event.t.games) == 2
    assert [event.person(each).name for each in event.table(FIRST).setup.terms.reserved] == ["1a", "3a", "1b", "3b"]


def test_a_pairing_is_stale_once_the_field_has_changed(host):
    event = Event(host, "swiss", 4)
    proposal = event.propose()
    event.do(entries.grant_leave, 2, False)
    with refused("Pair again", "stale"):
        event.do(next_round.publish, proposal)


def test_a_failure_halfway_through_a_pairing_leaves_nothing_and_the_retry_makes_one_game_a_table(host):
    event = Event(host, "swiss", 6)
    proposal = event.propose()

    def dying(uow):
        next_round.publish(uow, event.director, event.id, proposal)
        uow.defer(lambda store: pull_the_plug())

    def pull_the_plug():
        raise OSError

    with pytest.raises(OSError):
        host.write(dying)
    assert not event.t.seeds
    event.do(next_round.publish, proposal)
    assert len(event.t.games) == 3


def test_a_rematch_is_the_directors_to_take(host):
    event = Event(host, "swiss", 2, rounds=2)
    [warning] = tournament_sight(event.t, host.read(lambda session: labels.names(session, event.t))).warnings
    assert "a rematch may be unavoidable" in warning
    event.pair()
    event.finish()
    with refused("The cheapest has 1 rematch"):
        event.pair()
    event.pair(anyway=True)
    assert event.tables == [(2, 1)]


def test_seeds_and_options_are_fixed_when_round_1_is_paired(host):
    event = Event(host, "swiss", 4)
    event.do(entries.replan, {"tricks": "printed"}, {"rounds": 3})
    event.pair()
    assert (event.t.length, event.table(FIRST).setup.options["tricks"]) == (3, "printed")
    with refused("were fixed"):
        event.do(entries.replan, {}, {"rounds": 2})


@pytest.mark.parametrize(
    ("system", "choices", "words"),
    [
        ("swiss", {"rounds": 31}, "at most 30"),
        ("round-robin", {"tiebreaks": ["buchholz-cut1"]}, "Buchholz"),
        ("swiss", {"round_time": 1000}, "no round_time"),
        ("swiss", {"cycles": 3}, "The plan cannot be"),
    ],
)
def test_a_plan_that_cannot_be_is_refused(host, system, choices, words):
    with refused(words, "malformed"):
        Event(host, system, 4, **choices)


def test_a_round_is_unpaired_and_paired_by_hand_until_a_game_begins(host):
    event = Event(host, "swiss", 5)
    event.pair()
    first = event.game(FIRST)
    event.ready(FIRST, 0)
    event.do(next_round.unpair)
    assert (event.table(first).outcome.cause, event.t.running, event.points[5]) == ("aborted", {}, 0)
    with refused("Name each entrant"):
        event.pair((1, 2), (2, 3))
    event.pair((5, 4), (2, 3))
    assert (event.tables, event.t.rounds[0].sitting_out, event.t.rounds[0].by_hand) == ([(5, 4), (2, 3)], (1,), True)
    event.ready(FIRST)
    with refused("has begun"):
        event.do(next_round.unpair)


@pytest.mark.parametrize("how", ["replay", "real cards"])
def test_a_game_that_is_started_again_has_still_begun(host, how):
    event = Event(host, "swiss", 4)
    event.pair()
    event.ready(FIRST)
    if how == "replay":
        event.rule(ev.Replay(FIRST))
    else:
        event.do(rounds.mark_real, FIRST, True)
    with refused("has begun"):
        event.do(next_round.unpair)


def test_withdrawing_forfeits_a_game_that_is_paired_and_resigns_one_that_has_begun(host):
    event = Event(host, "swiss", 4)
    event.pair((1, 2), (3, 4))
    event.ready(Fixture(1, 2))
    with refused("Only a director", "forbidden"):
        event.do(entries.withdraw, 1, by=event.player(2))
    event.do(entries.withdraw, 1, by=event.player(1))
    event.do(entries.withdraw, 4)
    assert [str(event.t.leg(Fixture(1, table)).result) for table in (1, 2)] == ["0–1 by forfeit", "1–0 by resigning"]
    assert not event.t.running


def test_a_round_ends_exactly_when_its_last_result_comes_however_late_often_and_out_of_order(host):
    event = Event(host, "swiss", 10)
    event.pair()
    games, ended = list(event.t.running), []
    Random(1).shuffle(games)

    def tell_again(uow):
        for game in ended:
            uow.game(game)
        process_manager._advance(uow, event.id, process_manager.HOST)

    for game in games:
        assert pairing.not_ready(event.t)
        event.play(game)
        ended.append(game)
        version = event.t.version
        host.write(tell_again)
        assert event.t.version == version
    assert pairing.not_ready(event.t) is None
    recount = {}
    for game in games:
        winners = event.table(game).outcome.winners
        recount |= {e: (seat in winners) if winners else 0.5 for seat, (e,) in enumerate(event.t.games[game].sides)}
    assert event.points == recount


def test_a_result_that_another_process_takes_flows_in_and_a_restart_loses_nothing(host):
    event = Event(host, "swiss", 2)
    event.pair()
    event.ready(FIRST)
    game = event.game(FIRST)
    with open_host(host.settings) as other:
        other.clock.now = host.clock.now
        other.write(lambda uow: play.move_seat(uow, game, 0, "resign"))
    assert event.points == {1: 0, 2: 1}
    with open_host(host.settings) as restarted:
        assert restarted.read(lambda session: session.tournament(event.id)) == event.t


def test_the_close_waits_for_every_game_and_dispute_and_is_final(host):
    event = Event(host, "swiss", 4)
    event.pair()
    with refused("No result yet at 2 tables"):
        event.do(rounds.close, early=True)
    event.finish()
    number = event.dispute(FIRST, 3)
    with refused("Dispute 1 is open"):
        event.do(rounds.close, early=True)
    event.rule(ev.Dismiss(), number)
    with refused("Rounds are left"):
        event.do(rounds.close)
    event.do(rounds.close, early=True)
    for attempt in event.pair, lambda: event.dispute(FIRST, 3), lambda: event.rule(ev.Penalty(1, 1)):
        with refused("is closed"):
            attempt()
