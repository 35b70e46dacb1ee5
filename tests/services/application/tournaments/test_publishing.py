"""What the site of each kind of tournament shows, and what it keeps back."""

import pytest

from decklog.domain.tournaments.events import Award, Disqualify, Substitute
from decklog.domain.tournaments.results import Fixture, won_by
from decklog.services.application.publishing import publish_tournament
from support.sites import pages_of
from support.tournaments import FIRST, Event


def site_of(event):
    return event.host.read(lambda session: publish_tournament(session, event.id))


@pytest.mark.parametrize("system", ["swiss", "round-robin", "knockout", "duplicate", "individual"])
def test_every_format_has_a_whole_site_at_every_moment(host, system):
    event = Event(host, system, 5, "tichu")
    assert "once round 1 is paired" in pages_of(site_of(event))["index.html"].text
    event.pair()
    assert "Standings during round 1" in pages_of(site_of(event))["index.html"].text
    assert "bundle.zip" not in site_of(event)
    event.finish()
    event.rule(Disqualify(2))
    event.close()
    pages = pages_of(site := site_of(event))
    assert "bundle.zip" in site and "Final standings" in pages["index.html"].text
    assert pages["index.html"].rows[-1][0] == "–" and "disqualified" in pages["index.html"].rows[-1][1]
    assert "by resigning" in pages["round-1.html"].text
    assert sum(name.startswith("player-") for name in pages) == 5 * event.t.team_size


def test_an_online_game_shows_its_hands_until_it_is_overruled(host):
    event = Event(host, "swiss", 2, "tichu", {"hands": 2})
    event.pair()
    event.play_round()
    scored = [tuple(map(str, hand.points)) for hand in event.table(FIRST).state.results]
    _, *hands, total, _ = pages_of(site_of(event))["round-1.html"].rows
    assert [(first, second) for first, _, second in hands] == scored and len(scored) == 2
    assert (int(total[0]), int(total[2])) == event.t.leg(FIRST).result.scores
    event.rule(Award(FIRST, won_by(1, "award")))
    assert pages_of(site_of(event))["round-1.html"].rows[1:] == [["0", "Points by award", "1"]]


def test_a_result_on_a_hidden_board_changes_no_byte(host):
    event = Event(host, "duplicate", 4, "tichu", boards=1)
    event.pair()
    before = site_of(event)
    event.play(FIRST)
    assert event.t.leg(FIRST).result and site_of(event) == before
    event.play(Fixture(1, 2))
    totals = [row for row in pages_of(site_of(event))["round-1.html"].rows if row[1] == "Score"]
    assert (int(totals[0][0]), int(totals[0][2])) == event.t.leg(FIRST).result.scores


def test_no_page_has_the_reason_of_a_dispute_or_a_ruling(host):
    event = Event(host, "swiss", 2)
    event.pair()
    event.finish()
    event.rule(Award(FIRST, won_by(1, "award")), event.dispute(FIRST, 1))
    for page in pages_of(site_of(event)).values():
        assert "cannot be right" not in page.text and "director saw" not in page.text


def test_a_player_who_was_replaced_keeps_a_page_with_their_own_games(host):
    event = Event(host, "round-robin", 4, "tichu", real=True)
    event.pair()
    event.report(FIRST, 70, 30)
    event.report(Fixture(1, 2), 30, 70)
    leaving, coming = event.player(1).id, event.outsider()
    event.rule(Substitute(1, leaving, coming))
    event.pair()
    pages = pages_of(site_of(event))
    played = {
        who: [row[1] != "did not play" for row in pages[f"player-{who}.html"].rows[1:]] for who in (leaving, coming)
    }
    assert played == {leaving: [True, False], coming: [False, True]}
