import pytest

from decklog.domain.formats.game_logs import as_scoresheet, read_game_logs
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.results import Fixture
from decklog.domain.tournaments.standings import standings
from decklog.services.application.tournaments import rounds
from decklog.services.application.tournaments.rounds import Score
from support.games import finished, log_of
from support.tournaments import FIRST, Event, refused, result


@pytest.fixture
def event(host):
    event = Event(host, "swiss", 4, grace=2000)
    event.pair((1, 2), (3, 4))
    return event


def scoresheet(host, kind="shanghaien", lines=None):
    text = as_scoresheet(log_of(host, finished(host, kind, seed="sheet")))
    [sheet] = read_game_logs("\n".join(text.splitlines()[:lines]).encode())
    return sheet


def test_a_table_marked_after_pairing_has_no_game_or_grace_and_its_result_is_marked_as_reported(event):
    game = event.game(FIRST)
    event.do(rounds.mark_real, FIRST, True)
    event.serve(3)
    assert (event.table(game).outcome.cause, event.t.leg(FIRST).result) == ("aborted", None)
    event.report(FIRST, 20, 30)
    assert {each.entrant for each in standings(event.t) if each.reported} == {1, 2}
    assert event.points[2] == 1


def test_marking_a_table_lifts_a_forfeit_for_not_having_come_online(event):
    event.serve(2)
    event.do(rounds.mark_real, FIRST, True)
    assert event.t.leg(FIRST).result is None
    assert event.t.leg(Fixture(1, 2)).result.forfeit


def test_the_whole_event_can_be_marked_and_a_table_put_back_online(event):
    event.do(rounds.mark_real, None, True)
    event.report(FIRST, 1, 0)
    event.report(Fixture(1, 2), 1, 0)
    event.pair()
    assert not event.t.running
    event.do(rounds.mark_real, Fixture(2, 2), False)
    assert list(event.t.running) == [event.game(Fixture(2, 2))]


def test_a_wrong_entry_is_corrected_by_a_new_step_even_after_the_next_pairing_which_stands(event):
    event.do(rounds.mark_real, None, True)
    event.report(FIRST, 1, 0)
    event.report(Fixture(1, 2), 1, 0)
    event.pair()
    before = event.t
    event.report(FIRST, 0, 1)
    assert (event.t.version, event.t.rounds[1]) == (before.version + 1, before.rounds[1])
    assert (event.points[1], event.points[2]) == (0, 1)


def test_a_report_replaces_no_online_game_and_no_ruling(event):
    with refused("is played online"):
        event.report(FIRST, 0, 1)
    event.win(FIRST)
    event.do(rounds.mark_real, FIRST, True)
    with refused("was played online"):
        event.report(FIRST, 0, 1)
    event.rule(ev.Award(FIRST, result("=")))
    with refused("only to another ruling"):
        event.report(FIRST, 0, 1)


@pytest.mark.parametrize(
    ("score", "words", "code"),
    [
        (Score(), "both scores, or a forfeit", "malformed"),
        (Score((1, 0), forfeit=True), "both scores, or a forfeit", "malformed"),
        (Score((1, 1), winner=2), "side 0 or side 1", "malformed"),
        (Score((1, 0), winner=1), "higher score wins", "conflict"),
        (Score((10**30, 0)), "such a score", "conflict"),
    ],
)
def test_a_score_that_cannot_be_is_refused(event, score, words, code):
    event.do(rounds.mark_real, FIRST, True)
    with refused(words, code):
        event.do(rounds.report, FIRST, score)


def test_an_attached_scoresheet_gives_the_result_and_the_steps_to_dispute(host, event):
    sheet = scoresheet(host)
    event.do(rounds.mark_real, FIRST, True)
    event.do(rounds.attach, FIRST, sheet)
    assert event.t.leg(FIRST).result.scores == sheet.table.scores == event.table(sheet.table.id).scores
    event.dispute(FIRST, 1, step=5)
    assert event.t.disputes[0].filed.game == sheet.table.id


def test_a_scoresheet_must_be_of_the_game_and_reach_its_end(host, event):
    event.do(rounds.mark_real, FIRST, True)
    with refused("scoresheet of Shanghaien", "malformed"):
        event.do(rounds.attach, FIRST, scoresheet(host, "jolly-roger"))
    with refused("stops before", "malformed"):
        event.do(rounds.attach, FIRST, scoresheet(host, lines=12))


def test_a_scoresheet_on_a_duplicate_board_is_shut_until_the_last_table_has_reported(host):
    event, sheet = Event(host, "duplicate", 4, real=True), scoresheet(host)
    event.pair()
    event.do(rounds.attach, FIRST, sheet)
    with refused("stays hidden", "secret"):
        log_of(host, sheet.table.id)
    event.report(Fixture(1, 2), 1, 0)
    assert log_of(host, sheet.table.id).lines == sheet.lines


def test_a_scoresheet_must_have_the_options_that_its_table_plays_by(host):
    event = Event(host, "swiss", 2, options={"tricks": "printed"}, real=True)
    event.pair()
    with refused("tricks=printed", "malformed"):
        event.do(rounds.attach, FIRST, scoresheet(host))
