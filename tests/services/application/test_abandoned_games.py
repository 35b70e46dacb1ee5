"""Games in which only the clock moves, and the audit of every event that format 2 adds."""

import json
from random import Random

import pytest

from decklog.domain.bots.bot import random_bot
from decklog.domain.table.audit import audit
from decklog.domain.table.terms import Clock
from decklog.services.application import directing
from decklog.services.application.games import play
from support.club import Club, small_host
from support.games import play_bots, record_of
from support.tampering import edited, resealed

DEFAULT_MOVES = Clock(1000, per_move=True, on_timeout="default")


@pytest.fixture
def club(tmp_path):
    with small_host(tmp_path / "home") as host:
        yield Club(host)


def long_game(club):
    return club.open(club.ann, club.bob, club.cy, club.dee, clock=DEFAULT_MOVES, hands=1000)


def test_a_long_game_that_everybody_has_left_is_aborted_and_stops_growing(club):
    game = long_game(club)
    club.serve(10)
    assert club.cause(game) is None
    club.serve(5)
    assert (club.cause(game), club.table(game).outcome.winners) == ("aborted", ())
    assert club.events(game)[-4:] == ["Upgraded", "Abandoned", "Revealed", "Ended"]
    assert not club.host.read(lambda session: session.store.lobby.needs_uptime())
    assert audit(record_of(club.host, game)).verdict.ok


def test_one_person_who_still_moves_keeps_the_game_going(club):
    game, rng = long_game(club), Random(0)
    for _ in range(30):
        club.do(play_bots, game, {0: random_bot}, rng)
        club.serve(1)
    assert club.cause(game) is None
    for _ in range(30):  # Her absence begins at her next turn, which may be in the next hand.
        club.serve(0 if club.cause(game) else 10)
    assert club.cause(game) == "aborted"


def test_a_bots_moves_do_not_keep_the_game_going(club):
    game, rng = club.open(club.ann, club.bob, clock=DEFAULT_MOVES, hands=1000), Random(0)
    bots = {club.seat_bot(club.ann, game): random_bot for _ in range(2)}
    for _ in range(15):
        club.do(play_bots, game, bots, rng)
        club.serve(1)
    assert club.cause(game) == "aborted"


def test_a_pause_and_an_outage_are_no_absence(club):
    game = club.open(club.ann, club.bob, kind="shanghaien", clock=DEFAULT_MOVES)
    club.serve(6)
    club.do(directing.act, club.dee, game, "pause")
    club.serve(15)
    club.do(directing.act, club.dee, game, "resume")
    club.time += 10**9
    club.serve(3)
    assert (club.cause(game), "Outage" in club.events(game)) == (None, True)
    club.serve(10)
    assert club.cause(game) == "aborted"
    assert audit(record_of(club.host, game)).verdict.ok


@pytest.fixture
def logs(club):
    """For each new event, the lines of an honest log that has it."""
    games = {
        "Abandoned": long_game(club),
        "Expired": club.open(),
        "Cancelled": club.open(),
        "Left": club.open(club.ann),
    }
    club.do(play.cancel, club.ann, games["Cancelled"])
    club.do(play.leave, club.ann, games["Left"])
    club.serve(15)
    return {event: list(record_of(club.host, game).lines) for event, game in games.items()}


def step_with(lines, event):
    return next(n for n, line in enumerate(lines) if f'"type":"{event}"'.encode() in line)


def failure(club, lines):
    verdict = audit(resealed(lines, [], club.host.signer)).verdict
    return None if verdict.ok else (verdict.step, verdict.problem)


def test_each_new_event_fails_the_audit_without_the_upgrade_before_it(club, logs):
    for event, lines in logs.items():
        n = step_with(lines, event)
        assert (failure(club, lines), step_with(lines, "Upgraded")) == (None, n - 1)
        assert failure(club, lines[: n - 1] + lines[n:]) == (
            n - 1,
            "The step needs format 2, and the log has format 1.",
        )


def test_a_new_event_with_false_fields_fails_the_audit(club, logs):
    for event, changes in (
        ("Left", {"seat": 1, "step": {"by": 1}}),
        ("Left", {"seat": 9}),
        ("Left", {"step": {"by": None}}),
        ("Cancelled", {"step": {"by": 0}}),
        ("Expired", {"step": {"by": 0}}),
        ("Abandoned", {"time": 60_000}),
        ("Abandoned", {"seats": []}),
        ("Abandoned", {"seats": [0, 4]}),
    ):
        n = step_with(logs[event], event)
        assert failure(club, edited(logs[event], n, **changes))[0] == n, (event, changes)
    for lines in logs.values():
        assert failure(club, edited(lines, len(lines) - 1, 1, cause="played"))[0] == len(lines) - 1


def test_a_new_event_at_the_wrong_stage_of_a_game_fails_the_audit(club, logs):
    for event, lines in logs.items():
        replaced, problem = ("Expired", "Only a running game") if event == "Abandoned" else ("Abandoned", "has started")
        log, n = logs[replaced], step_with(logs[replaced], replaced)
        foreign = json.loads(lines[step_with(lines, event)])
        step, said = failure(club, edited(log, n, step={"by": foreign["by"], "events": foreign["events"]}))
        assert (step, problem in said) == (n, True), event
