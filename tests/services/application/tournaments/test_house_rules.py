"""A tournament's house rules reach its tables, and its log has format 2 from the step that names one."""

import json

import pytest

from decklog.domain.tournaments.audit import audit_tournament
from decklog.services.application.tournaments import entries
from support.cli import Decklog
from support.tampering import edited, resealed
from support.tournaments import Event

RULES = {"grand": "no", "double_win": 100, "last_dragon": "keep"}
ONE_HAND = {"target": 1000, "hands": 1}


def lines_of(event):
    return event.host.read(lambda session: session.lines(event.id))


def audited(event, lines):
    return audit_tournament(resealed(lines, [], event.host.signer), {}).verdict


@pytest.mark.parametrize(("system", "kind"), [("swiss", "tichu"), ("duplicate", "tichu-booster")])
def test_every_table_plays_by_them_and_the_bundle_audits(host, tmp_path, system, kind):
    event, decklog = Event(host, system, 4, kind, ONE_HAND | RULES), Decklog(host.settings.home)
    event.pair()
    event.play_round()
    event.close()
    assert json.loads(lines_of(event)[0])["events"][0]["format"] == 2
    assert {
        (event.table(game).setup.options == ONE_HAND | RULES, event.table(game).format) for game in event.t.games
    } == {(True, 2)}
    decklog("tournament", "export", event.id, "-o", tmp_path / "bundle.zip")
    assert all(line["ok"] for line in decklog("audit", tmp_path / "bundle.zip", "--json").lines)


def test_they_are_left_out_at_their_defaults_and_raise_the_format_when_one_is_chosen(host):
    event = Event(host, "swiss", 2, "tichu", ONE_HAND | {"grand": "yes", "double_win": 200})
    assert (event.t.options, event.t.format) == (ONE_HAND, 1)
    event.do(entries.replan, {"double_win": 100}, {})
    assert (event.t.options, event.t.format) == (ONE_HAND | {"double_win": 100}, 2)
    event.do(entries.replan, {"double_win": 200}, {})
    assert event.t.options == ONE_HAND


@pytest.mark.parametrize("step", ["Founded", "Replanned"])
def test_a_log_in_format_1_that_names_one_fails_its_audit(host, step):
    event = Event(host, "swiss", 2, "tichu", ONE_HAND)
    event.do(entries.replan, {"hands": 2}, {})
    lines = lines_of(event)
    n = 0 if step == "Founded" else len(lines) - 1
    verdict = audited(event, edited(lines, n, options=ONE_HAND | {"grand": "no"}))
    assert (verdict.ok, verdict.step) == (False, n)
    assert "needs format 2" in verdict.problem
