"""Clocks, with the service's time in the test's hand."""

import pytest

from decklog.domain.table.audit import audit
from decklog.domain.table.history import History
from decklog.domain.table.terms import Clock, Terms
from decklog.services.application import directing
from decklog.services.application.games import play, records, refusals, views
from decklog.services.application.players import access
from decklog.services.problems import Problem
from support.games import pulse, record_of, started, table_of


class Day:
    def __init__(self, host):
        self.host, self.time = host, 10**12
        host.clock.now = host.clock.monotonic = lambda: self.time

    def start(self, kind="shanghaien", **clock):
        self.game = started(self.host, kind, terms=Terms(Clock(**clock)))
        pulse(self.host)

    def serve(self, milliseconds):
        for _ in range(milliseconds // 250):
            self.time += 250
            pulse(self.host)

    def move(self, seat, notation):
        return self.host.write(lambda uow: play.move_seat(uow, self.game, seat, notation))

    def direct(self, action):
        self.host.write(lambda uow: directing.act(uow, access.operator(uow), self.game, action))

    @property
    def table(self):
        return table_of(self.host, self.game)

    def events(self):
        game_log = self.host.read(lambda session: records.full_log(session, session.game(self.game)))
        return [type(event).__name__ for step in History(game_log.lines).steps for event in step.events]

    def audits(self):
        if not self.table.closed:
            self.direct("abort")
        return audit(record_of(self.host, self.game)).verdict.ok


@pytest.fixture
def day(host):
    return Day(host)


def test_a_bank_is_charged_while_the_game_waits_and_gains_its_increment(day):
    day.start(time=10_000, increment=1000)
    day.serve(3000)
    day.move(0, "throw")
    assert day.table.clocks == (8000, 10_000)
    assert day.audits()


def test_a_limit_a_move_starts_afresh(day):
    day.start(time=2000, per_move=True)
    day.serve(1750)
    day.move(0, "throw")
    assert day.table.clocks == (2000, 2000)


def test_running_out_forfeits_once(day):
    day.start(time=1000)
    day.serve(3000)
    assert (day.table.outcome.winners, day.table.outcome.cause) == ((1,), "time")
    assert day.events().count("TimedOut") == 1
    assert day.audits()


def test_a_move_that_comes_too_late_is_refused_before_any_pulse_and_is_kept(day):
    day.start(time=500)
    day.time += 500
    with pytest.raises(Problem, match="over"):
        day.move(0, "throw")
    assert day.table.outcome.cause == "time"
    [kept] = day.host.read(lambda session: refusals.of_all_seats(session, day.game))
    assert (kept.seat, kept.time, kept.move) == (0, day.time, "throw")


def test_only_a_seats_latest_refusals_are_kept(day):
    day.start(time=500)
    for number in range(25):
        with pytest.raises(Problem):
            day.move(1, f"place {number}")
    kept = day.host.read(lambda session: refusals.of_all_seats(session, day.game))
    assert [each.move for each in kept] == [f"place {number}" for number in range(5, 25)]


def test_both_sides_lose_at_the_same_instant(day):
    day.start("tichu", time=1000)
    day.serve(1000)
    assert (day.table.outcome.winners, day.table.outcome.cause) == ((), "time")


def test_a_partners_clock_loses_for_the_side(day):
    day.start("tichu", time=1000)
    for seat in (0, 1, 3):
        day.move(seat, "decline")
    day.serve(1000)
    assert day.table.outcome.winners == (1, 3)


def test_a_call_out_of_turn_gains_nothing(day):
    day.start("tichu", time=5000, increment=1000)
    day.move(0, "decline")
    day.move(0, "tichu")
    assert day.table.clocks == (6000, 5000, 5000, 5000)


@pytest.mark.parametrize("kind", ["shanghaien", "jolly-roger", "tichu", "tichu-booster"])
def test_by_option_the_clock_plays_default_moves_to_the_end(day, kind):
    day.start(kind, time=250, on_timeout="default")
    while not day.table.closed:
        day.time += 1000
        pulse(day.host)
    assert day.table.outcome.cause == "played"
    assert day.audits()


@pytest.mark.parametrize("first", ["pulse", "move"])
def test_time_that_the_service_was_down_is_not_charged(day, first):
    day.start(time=5000)
    day.serve(2000)
    day.time += 3_600_000
    if first == "pulse":
        pulse(day.host)
    day.move(0, "throw")
    assert day.table.clocks == (3000, 5000)
    assert day.events().count("Outage") == 1
    assert day.audits()


def test_a_pause_stops_clocks_and_moves(day):
    day.start(time=2000)
    day.serve(500)
    day.direct("pause")
    day.serve(5000)
    with pytest.raises(Problem, match="paused"):
        day.move(0, "throw")
    day.direct("resume")
    day.host.write(lambda uow: directing.give_time(uow, access.operator(uow), day.game, 1, 700))
    assert day.table.clocks == (1500, 2700)
    assert day.audits()


def test_a_seat_resigns_out_of_turn(day):
    day.start(time=2000)
    day.move(1, "resign")
    assert (day.table.closed, day.table.outcome.winners, day.table.outcome.cause) == (True, (0,), "resigned")
    assert day.audits()


def test_an_outage_writes_nothing_to_any_game_and_moves_every_deadline_by_its_length(day):
    games = [started(day.host, terms=Terms(Clock(5000))) for _ in range(3)]
    pulse(day.host)
    day.serve(2000)
    day.time += 3_600_000
    pulse(day.host)
    day.serve(2750)
    assert [table_of(day.host, game).version for game in games] == [3] * 3
    shown = day.host.read(lambda session: views.game_sight(session, None, games[0]))
    assert shown.time + shown.clocks[0] - day.time == 250
    day.serve(250)
    assert [table_of(day.host, game).outcome.cause for game in games] == ["time"] * 3
    assert all(audit(record_of(day.host, game)).verdict.ok for game in games)


def test_after_an_outage_the_clock_that_ran_out_first_still_loses_alone(day):
    day.start("tichu", time=1000)
    for seat in (1, 2, 3):
        day.host.write(lambda uow, seat=seat: directing.give_time(uow, access.operator(uow), day.game, seat, 50))
    day.time += 60_000
    pulse(day.host)
    day.time += 100
    day.serve(1000)
    assert day.table.outcome.winners == (1, 3)
    assert day.audits()
