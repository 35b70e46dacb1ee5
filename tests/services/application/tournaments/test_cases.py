import pytest
from markupsafe import escape

from decklog.domain.table.history import History
from decklog.domain.tournaments.events import Dismiss
from decklog.services.application.audit.dispute_cases import case
from decklog.services.application.games import play, records
from decklog.services.application.players import accounts
from decklog.services.application.tournaments import disputes, views
from decklog.services.problems import Problem
from decklog.services.rendering.pages.case_page import render
from support.tournaments import FIRST, Event

HOSTILE = "</pre><script>alert('&')</script>"


def disputed(host, kind, system, entrants, moves, reason="I had passed.", **more):
    """Entrant 1 disputes step 10 of its game, which has had so many moves."""
    event = Event(host, system, entrants, kind, **more)
    event.pair()
    game = event.t.leg(FIRST).game
    event.play(game, moves)
    event.do(disputes.dispute, FIRST, 10, reason, by=event.player(1))
    return event, game


def last_event(host, game):
    lines = host.read(lambda session: records.full_log(session, session.game(game))).lines
    return type(History(lines).steps[-1].events[-1]).__name__


def test_the_case_of_a_running_game_has_all_that_a_referee_asks_for_and_the_look_is_logged(host):
    event, game = disputed(host, "tichu", "swiss", [["Ann", "Cy"], ["Bob", "Di"]], 20)
    with pytest.raises(Problem):
        host.write(lambda uow: play.move_seat(uow, game, 1, "play dragon dog"))
    event.do(disputes.rule, Dismiss(), "The log shows no pass.", 1)
    found = event.run(case, 1)

    assert last_event(host, game) == "Looked"
    assert found.secret and found.verdict.ok and found.moment.at == 10
    assert (found.dispute.player, found.dispute.reason, found.dispute.open) == ("Ann", "I had passed.", False)
    assert [(each.seat, each.move) for each in found.refused] == [(1, "play dragon dog")]
    assert "dismissed. The log shows no pass." in found.rulings[0]
    mover = found.moment.seats[found.moment.move.seat]
    assert mover.clock_before <= 600_000 + 10_000 < mover.clock_after
    assert "Confidential" in render(event.run(case, 1))


def test_a_finished_game_is_no_secret_and_no_text_becomes_markup(host):
    event, game = disputed(host, "shanghaien", "swiss", [HOSTILE, "Bob"], None, HOSTILE, title=HOSTILE)
    event.do(disputes.rule, Dismiss(), HOSTILE, 1)
    version, page = event.t.version, render(event.run(case, 1))
    assert (last_event(host, game), event.t.version) == ("Ended", version)
    assert "Confidential" not in page and "The result stands at" in page
    assert "<script" not in page and f"<blockquote>{escape(HOSTILE)}</blockquote>" in page


def test_a_look_at_a_shut_board_is_logged_in_the_tournament(host):
    event, _ = disputed(host, "shanghaien", "duplicate", ["Ann", "Bob", "Cy", "Di"], None)
    before, found = event.t.version, event.run(case, 1)
    [step] = host.read(lambda session: views.steps(session, event.id, before, 10))
    assert "on a board that is hidden" in step.told
    assert found.secret and found.verdict.ok and found.dispute.result is None


def test_a_real_table_without_a_log_gets_a_page(host):
    event = Event(host, "swiss", ["Ann", "Bob"], "jolly-roger", real=True)
    event.pair()
    event.report(FIRST, 30, 12)
    event.do(disputes.dispute, FIRST, None, "The scores are swapped.", by=event.player(2))
    page = render(event.run(case, 1))
    assert all(part in page for part in ("The scores are swapped.", "1–0 (30 to 12)", "no scoresheet", "is open"))


def test_nobody_but_a_director_who_does_not_play_sees_a_running_game(host):
    playing = host.write(lambda uow: uow.find_player(accounts.enrol(uow, "Deputy", "director").id))
    event, game = disputed(host, "shanghaien", "swiss", ["Ann", playing], 20)
    for caller, number, code in ((event.player(1), 1, "forbidden"), (playing, 1, "forbidden"), (None, 2, "not-found")):
        with pytest.raises(Problem) as refused:
            event.run(case, number, by=caller)
        assert refused.value.code == code
    assert last_event(host, game) != "Looked"
