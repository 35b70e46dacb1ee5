"""Leaving and cancelling a table before its start, its expiry, and the limits on one player."""

from functools import partial

import pytest
from msgspec.structs import replace

from decklog.domain.table.audit import audit
from decklog.domain.table.terms import Terms
from decklog.services.application.games import forks, play, refusals, views
from decklog.services.application.lobby import game_page
from decklog.services.application.model import Filter
from decklog.services.problems import Problem
from decklog.services.settings import Limits, Settings
from support.cli import Decklog
from support.club import SMALL, Club, small_host
from support.games import play_on, record_of, write_together


@pytest.fixture
def club(tmp_path, database_url):
    with small_host(tmp_path / "home", database_url) as host:
        yield Club(host)


def refusal(action, *arguments, **keywords):
    with pytest.raises(Problem) as caught:
        action(*arguments, **keywords)
    return caught.value.code


def listed(club, **wanted):
    return club.host.read(lambda session: game_page(session, Filter(**wanted), None, 50)).games


def audited(club, game, *answers):
    """Audits the record against the receipts in these answers."""
    receipts = [(answer.receipt, club.host.signer.sign(answer.receipt.text)) for answer in answers]
    return audit(record_of(club.host, game), club.host.signer.verifier, receipts=receipts).verdict


def test_its_creator_or_a_director_cancels_a_table_and_nobody_else(club):
    first, second = club.open(club.bob), club.open()
    assert refusal(club.do, play.cancel, club.bob, first) == "forbidden"
    club.do(play.cancel, club.ann, first)
    club.do(play.cancel, club.dee, second)
    assert club.events(first) == ["Created", "Joined", "Upgraded", "Cancelled", "Revealed", "Ended"]
    assert [(each.status, each.cause, each.winners) for each in listed(club)] == [("finished", "cancelled", [])] * 2
    verdict = audited(club, first)
    assert (verdict.ok, verdict.caveats) == (True, ["The game never started."])


def test_only_a_table_that_waits_for_anybody_is_left_or_cancelled(club):
    running, cancelled = club.open(club.ann, club.bob, kind="shanghaien"), club.open(club.ann)
    reserved = club.do(play.create, "shanghaien", {}, Terms(reserved=(club.ann.id, club.bob.id))).id
    club.join(club.ann, reserved)
    club.do(play.cancel, club.ann, cancelled)
    for game in (running, cancelled, reserved):
        assert refusal(club.do, play.cancel, club.dee, game) == "conflict"
        assert refusal(club.do, play.leave, club.ann, game) == "conflict"
    assert refusal(club.join, club.bob, cancelled) == "conflict"


def test_a_seat_that_is_left_goes_to_another_with_nothing_of_its_first_player(club):
    game = club.open(kind="shanghaien")
    first = club.join(club.ann, game)
    assert refusal(club.do, play.move, club.ann, game, "throw") == "illegal"
    club.do(play.leave, club.ann, game)
    assert refusal(club.do, play.leave, club.ann, game) == "forbidden"
    assert listed(club, player=club.ann.id) == []

    later = [club.join(club.bob, game), club.join(club.ann, game)]
    assert [answer.seat for answer in later] == [0, 1]
    assert club.join(club.bob, game).receipt == later[0].receipt
    assert club.do(refusals.shown_to, club.bob, game) == []
    assert club.events(game)[:6] == ["Created", "Joined", "Upgraded", "Left", "Joined", "Joined"]
    play_on(club.host, game)
    verdict = audited(club, game, first, *later)
    assert (verdict.ok, verdict.caveats, listed(club)[0].names) == (True, [], ["Bob", "Ann"])


@pytest.mark.parametrize("taken_again", [True, False])
def test_who_left_a_fork_is_not_named_after_the_player_of_its_parent(club, taken_again):
    parent = play_on(club.host, club.open(club.ann, club.bob, kind="jolly-roger")).id
    fork = forks.open_fork(club.host, club.ann, parent, 8, True)
    joined = club.join(club.bob, fork, 0)
    club.do(play.leave, club.bob, fork)
    if taken_again:
        club.join(club.cy, fork, 0)
    club.do(play.cancel, club.ann, fork)
    told = [step.told for step in club.do(views.step_sights, None, fork, -1, 50)]
    assert (told[1], told[joined.receipt.n]) == ("Ann takes seat 0.", "North takes seat 0.")
    assert audited(club, fork, joined).ok


def test_a_table_expires_some_time_after_its_last_step_and_an_outage_does_not_count(club):
    idle, joined, running = club.open(), club.open(), club.open(club.ann, club.bob, kind="shanghaien")
    club.serve(5)
    club.join(club.bob, joined)
    club.time += 10**9
    club.serve(5)  # The first of these heartbeats only ends the outage.
    assert club.cause(idle) is None
    club.serve(1)
    assert (club.cause(idle), club.cause(joined)) == ("expired", None)
    club.serve(5)
    assert (club.cause(joined), club.cause(running)) == ("expired", None)
    assert club.events(idle) == ["Created", "Upgraded", "Expired", "Revealed", "Ended"]
    assert audited(club, joined).ok
    assert not club.host.read(lambda session: session.store.lobby.needs_uptime())


def test_a_player_has_so_many_open_tables_and_forks(club):
    ended = play_on(club.host, club.open(club.ann, club.bob, kind="jolly-roger")).id
    first, second = club.open(), club.open(club.ann, kind="shanghaien")
    forks.open_fork(club.host, club.ann, ended, 8, True)
    assert refusal(club.open) == refusal(forks.open_fork, club.host, club.ann, ended, 8, True) == "conflict"
    club.open(by=club.bob)
    for make_room in (partial(club.do, play.cancel, club.ann, first), partial(club.join, club.bob, second)):
        make_room()
        club.open()
        assert refusal(club.open) == "conflict"


def test_tables_that_are_opened_at_once_cannot_pass_the_limit(club):
    command = partial(play.open_table, creator=club.ann, kind="tichu", chosen={}, clock=None, guests=None, most=SMALL)
    results = write_together(club.host, [command] * 5)
    assert [result.code for result in results if isinstance(result, Problem)] == ["conflict"] * 2
    assert len(listed(club)) == SMALL.open_tables


def test_bots_count_against_the_creator_until_their_game_ends(club):
    running, waiting = club.open(club.ann, kind="shanghaien"), club.open(club.bob)
    club.seat_bot(club.ann, running)
    club.seat_bot(club.bob, waiting)
    assert refusal(club.seat_bot, club.bob, waiting) == "conflict"
    club.seat_bot(club.bob, club.open(club.bob, by=club.bob))
    club.do(play.move, club.ann, running, "resign")
    assert club.seat_bot(club.bob, waiting) == 2


def test_a_rebuild_and_the_analytics_agree_with_tables_in_every_state(club):
    club.open()
    club.serve(10)
    cancelled, left = club.open(club.bob), club.open(club.bob, club.cy)
    club.do(play.cancel, club.ann, cancelled)
    club.do(play.leave, club.bob, left)
    club.serve(3)
    club.seat_bot(club.cy, left)
    decklog = Decklog(club.host.settings.home, club.host.settings.database_url)
    assert decklog("db", "rebuild", "--json").line["mended"] == 0
    assert [line["ok"] for line in decklog("audit", "--all", "--json").lines] == [True] * 3
    ended = decklog("sql", "select cause, finished from games order by cause", "--json").lines
    assert ended == [{"cause": "cancelled", "finished": False}, {"cause": "expired", "finished": False}]
    assert not club.host.read(lambda session: session.store.lobby.overdue(0, 12_999, 9))
    assert club.host.read(lambda session: session.store.lobby.overdue(0, 13_000, 9)) == [left]


@pytest.mark.parametrize("field", Limits.__struct_fields__)
def test_the_host_sets_each_limit(monkeypatch, field):
    monkeypatch.setenv(f"DECKLOG_{field.upper()}", "7")
    assert Settings.from_environment().limits == replace(Limits(), **{field: 7})
    monkeypatch.setenv(f"DECKLOG_{field.upper()}", "0")
    with pytest.raises(Problem, match=field.upper()):
        Settings.from_environment()
