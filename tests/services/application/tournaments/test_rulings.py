"""Disputes, rulings and deputies."""

import pytest

from decklog.domain.table.audit import audit
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.results import Fixture, Result, won_by
from decklog.domain.tournaments.scorecards import is_out
from decklog.services.application.tournaments import disputes, entries, labels, rounds
from support.games import record_of
from support.tournaments import FIRST, Event, refused, result


def paired(host, kind="shanghaien", **choices):
    event = Event(host, "swiss", 4, kind, **choices)
    event.pair((1, 2), (3, 4))
    return event


@pytest.fixture
def event(host):
    return paired(host)


def test_a_player_disputes_a_step_of_its_own_game_and_play_goes_on(event):
    event.play(FIRST, 4)
    with refused("only its own games"):
        event.dispute(FIRST, 3)
    with refused("Name the step", "malformed"):
        event.dispute(FIRST, 1, step=None)
    with refused("no step 999", "malformed"):
        event.dispute(FIRST, 1, step=999)
    assert event.dispute(FIRST, 2, step=4) == 1
    event.win(FIRST)
    assert (event.points[1], event.t.disputes[0].open) == (1, True)


def test_a_ruling_is_logged_with_its_author_and_reason_and_yields_to_a_later_one(host, event):
    event.win(FIRST)
    sealed = record_of(host, event.game(FIRST)).lines
    with refused("A reason is", "malformed"):
        event.do(disputes.rule, ev.Penalty(1, 1), " ", None)
    event.rule(ev.Award(FIRST, won_by(1, "award")), event.dispute(FIRST, 2))
    assert (event.points[2], event.t.disputes[0].open) == (1, False)
    event.rule(ev.Award(FIRST, Result((1, 1), "award")), 1)
    assert (event.points[1], event.points[2]) == (0.5, 0.5)
    names = host.read(lambda session: labels.names(session, event.t))
    logged = [(each.director, names.reason(each.reason)) for each in event.t.rulings]
    assert logged == [(event.director.id, "As the director saw it.")] * 2
    assert record_of(host, event.game(FIRST)).lines == sealed


@pytest.mark.parametrize(("cause", "out"), [("award", False), ("forfeit", True)])
def test_an_award_ends_a_running_game_as_played_or_as_a_forfeit(event, cause, out):
    event.play(FIRST, 4)
    event.rule(ev.Award(FIRST, won_by(1, cause)))
    assert (event.table(FIRST).closed, event.points[2], is_out(event.t, 1)) == (True, 1, out)


@pytest.mark.parametrize(
    "ruling",
    [
        ev.Award(FIRST, Result((2, 2), "award")),
        ev.Award(FIRST, Result((1, 1), "forfeit")),
        ev.Award(FIRST, Result((1, 1), "award", averages=("avg", "avg"))),
        ev.Award(Fixture(1, 3), result("1-0")),
        ev.Penalty(9, 1),
        ev.Penalty(1, 2**52),
        ev.Dismiss(),
        ev.Resume(FIRST),
        ev.Time(FIRST, 2, 1000),
    ],
    ids=repr,
)
def test_a_ruling_that_cannot_be_leaves_no_step(event, ruling):
    before = event.t
    with refused("."):
        event.rule(ruling)
    assert event.t == before


@pytest.mark.parametrize("seed", [None, "simulated"])
def test_a_replay_from_the_start_has_the_same_sides_and_fresh_chance(host, seed):
    event = paired(host, seed=seed)
    event.win(FIRST)
    old = event.history(FIRST)
    event.rule(ev.Replay(FIRST))
    assert event.points[1] == 0
    event.win(FIRST, side=1)
    new = event.history(FIRST)
    assert new.table.players == old.table.players
    assert new.table.setup.source != old.table.setup.source
    assert (event.points[1], event.points[2]) == (0, 1)


@pytest.mark.parametrize("moves", [12, None], ids=["running", "over"])
def test_a_replay_from_a_step_is_a_fork_that_counts_in_the_games_place(host, event, moves):
    event.play(FIRST, moves)
    old = event.history(FIRST)
    event.rule(ev.Replay(FIRST, 8))
    fork = event.history(FIRST)
    assert fork.lines[:9] == old.lines[:9]
    assert (fork.table.setup.parent, fork.table.setup.study, fork.table.setup.kept) == (old.table.id, False, None)
    event.win(FIRST, side=1)
    assert (event.points[1], event.points[2]) == (0, 1)
    assert all(audit(record_of(host, game)).verdict.ok for game in (old.table.id, fork.table.id))


def test_a_fork_that_is_replayed_from_before_its_own_start_forks_its_parent(event):
    event.play(FIRST, 12)
    original = event.game(FIRST)
    event.rule(ev.Replay(FIRST, 8))
    event.rule(ev.Replay(FIRST, 6))
    assert event.t.leg(FIRST).fork == (event.table(FIRST).setup.parent, 6) == (original, 6)


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
def test_tichu_is_replayed_only_from_the_start_of_a_hand_and_keeps_its_score(host, kind):
    event = paired(host, kind, options={"hands": 2, "target": 100_000})
    event.play(FIRST)
    old = event.history(FIRST)
    dealt = next(n for n, table in enumerate(old.tables) if old.game.chapter(table.state) == 2)
    with refused(f"only from the start of a hand: this one's is after step {dealt - 1}"):
        event.rule(ev.Replay(FIRST, dealt + 9))
    with refused("was over"):
        event.rule(ev.Replay(FIRST, old.table.version))
    event.rule(ev.Replay(FIRST, dealt - 1))
    event.ready(FIRST)
    assert event.table(FIRST).scores == old.tables[dealt].scores
    assert event.table(FIRST).state != old.tables[dealt].state


def test_the_replay_of_an_earlier_round_waits_for_the_game_that_is_on(event):
    event.finish()
    event.pair()
    event.rule(ev.Replay(FIRST))
    assert event.game(FIRST) is None
    event.win(Fixture(2, 1))
    event.win(Fixture(2, 2))
    assert list(event.t.running) == [event.game(FIRST)]


def test_a_pause_stops_the_clock_and_leaves_the_dispute_open(event):
    event.ready(FIRST)
    event.rule(ev.Pause(FIRST), event.dispute(FIRST, 1))
    event.serve(3)
    assert event.t.disputes[0].open
    event.rule(ev.Time(FIRST, 1, 5000))
    event.rule(ev.Resume(FIRST), 1)
    assert (event.table(FIRST).clocks, event.table(FIRST).running) == ((600_000, 605_000), True)


def test_one_member_of_a_team_is_substituted_between_games(host):
    event = paired(host, "tichu")
    leaving, coming = event.player(1).id, event.outsider()
    with refused("no player", "not-found"):
        event.rule(ev.Substitute(1, leaving, "nobody"))
    with refused("in two entrants"):
        event.rule(ev.Substitute(1, leaving, event.player(2).id))
    event.rule(ev.Substitute(1, leaving, coming))
    with refused("in two entrants"):
        event.rule(ev.Substitute(3, event.player(3).id, leaving))
    event.ready(FIRST)
    assert event.table(FIRST).players[0] == coming
    with refused("between games"):
        event.rule(ev.Substitute(1, coming, leaving))
    event.win(FIRST)
    event.rule(ev.Substitute(1, coming, leaving))
    assert event.player(1).id == leaving


def test_disqualifying_resigns_the_game_that_is_on(event):
    event.ready(FIRST)
    event.rule(ev.Disqualify(1))
    assert (str(event.t.leg(FIRST).result), event.places[1]) == ("0–1 by resigning", None)


def test_nobody_rules_on_their_own_game_but_a_deputy_may(host):
    event = paired(host, "tichu")
    own, deputy = event.appoint(1), event.appoint(3)
    number = event.dispute(FIRST, 2)
    with refused("Only a director", "forbidden"):
        event.rule(ev.Dismiss(), number, by=event.player(4))
    for ruling in ev.Award(FIRST, result("1-0")), ev.Replay(FIRST), ev.Pause(FIRST), ev.Penalty(1, 0):
        with refused("ask a deputy"):
            event.rule(ruling, by=own)
    event.rule(ev.Substitute(1, own.id, event.outsider()), by=deputy)
    with refused("ask a deputy"):
        event.rule(ev.Dismiss(), number, by=own)
    event.rule(ev.Dismiss(), number, by=deputy)
    assert not event.t.disputes[0].open


def test_a_director_neither_restarts_its_own_game_nor_lifts_its_own_disqualification(event):
    own = event.appoint(1)
    event.ready(FIRST)
    with refused("ask a deputy"):
        event.do(rounds.mark_real, FIRST, True, by=own)
    event.rule(ev.Disqualify(1))
    with refused("ask a deputy"):
        event.do(entries.readmit, 1, by=own)
