"""Two versions of a game's rules, and of the log's format, side by side. The second of each exists only here."""

import json
import pickle
from unittest.mock import patch

import pytest

from decklog.domain.games import jolly_roger, registry
from decklog.domain.log import formats
from decklog.domain.table.audit import audit
from decklog.domain.table.events import Paused
from decklog.domain.table.terms import Clock, Terms
from decklog.domain.tournaments import events as ev
from support.cli import Decklog
from support.data import ROOT
from support.games import play_on, record_of, started, table_of
from support.tampering import edited, resealed
from support.tournaments import Event

EXAMPLE = ROOT / "docs" / "example.jsonl"
NEXT_FORMAT = formats.NEWEST_FORMAT + 1


class DoubleScores(type(jolly_roger.GAME)):
    version = 2

    def scores(self, state):
        return tuple(2 * score for score in super().scores(state))

    def outcome(self, state):
        first = super().outcome(state)
        return first and type(first)(self.scores(state), first.winners)


@pytest.fixture
def add_rules(monkeypatch):
    """Changes the game's package as docs/extending.md says."""

    def add():
        monkeypatch.setattr(jolly_roger, "EARLIER_VERSIONS", (jolly_roger.GAME,), raising=False)
        monkeypatch.setattr(jolly_roger, "GAME", DoubleScores())

    with patch.dict(registry._games):
        yield add


@pytest.fixture
def next_format(monkeypatch):
    """In it, a pause at a table and leave in a tournament are new."""
    monkeypatch.setattr(formats, "NEWEST_FORMAT", NEXT_FORMAT)
    for event in (Paused, ev.LeaveGranted):
        monkeypatch.setattr(event, "format_needed", lambda _: NEXT_FORMAT)


@pytest.fixture
def decklog(host):
    return Decklog(host.settings.home)


def first_event(record):
    return json.loads(record.lines[0])["events"][0]


def event_types(record):
    return [event["type"] for line in record.lines for event in json.loads(line)["events"]]


def test_every_game_keeps_each_version_of_its_rules():
    for game in registry.all_games():
        versions = range(1, game.version + 1)
        assert [registry.find_game(game.id, version).version for version in versions] == list(versions)


def test_no_option_needs_a_format_that_this_version_cannot_read():
    newest = formats.NEWEST_FORMAT
    ahead = [option.name for game in registry.all_games() for option in game.options if option.since_format > newest]
    assert not ahead, "Raise NEWEST_FORMAT, or games with these options will fail their audit."


@pytest.mark.parametrize("verifier", ["docs/verify.py", "services/rendering/verifier/source/record.js"])
def test_each_independent_verifier_knows_the_newest_format(verifier):
    assert f"NEWEST_FORMAT = {formats.NEWEST_FORMAT}" in (ROOT / verifier).read_text("utf-8")


def test_the_example_record_audits_after_a_change_to_its_rules(add_rules, decklog):
    add_rules()
    assert registry.find_game("jolly-roger").version == 2
    assert decklog("audit", EXAMPLE, "--json").line["ok"]


def test_a_game_keeps_its_rules_while_a_new_one_takes_the_newest(add_rules, host, decklog):
    old = started(host, "jolly-roger")
    add_rules()
    new = started(host, "jolly-roger")
    for game, version in ((old, 1), (new, 2)):
        table = play_on(host, game)
        single = registry.find_game("jolly-roger", 1).scores(table.state)
        assert any(single)
        assert table.outcome.scores == tuple(version * score for score in single)
        assert first_event(record_of(host, game))["rules"] == version
        assert pickle.loads(pickle.dumps(table)).game is table.game
    assert [line["ok"] for line in decklog("audit", "--all", "--json").lines] == [True, True]


def test_a_record_is_judged_by_the_rules_that_it_names(add_rules, host):
    add_rules()
    game = play_on(host, started(host, "jolly-roger")).id
    record = record_of(host, game)
    verdict = audit(resealed(edited(record.lines, 0, rules=1), [], host.signer)).verdict
    assert (verdict.ok, verdict.step) == (False, len(record.lines) - 1)


def test_a_scoresheet_is_the_same_game_under_the_rules_that_it_names(add_rules, decklog, tmp_path):
    old, new = tmp_path / "old.txt", tmp_path / "new.txt"
    decklog("export", decklog.simulated("jolly-roger"), "--format", "scoresheet", "-o", old)
    before = decklog("import", old, "--check", "--json").line
    add_rules()
    assert decklog("import", old, "--check", "--json").line == before
    game = decklog.simulated("jolly-roger")
    decklog("export", game, "--format", "scoresheet", "-o", new)
    assert new.read_text().startswith("game: jolly-roger, rules 2\n")
    assert decklog("import", new, "--json").line["scores"] == decklog("replay", game, "--json").line["scores"]


def test_a_tournament_plays_all_its_rounds_by_the_rules_that_it_began_with(
    add_rules, next_format, host, decklog, tmp_path
):
    old = Event(host, "round-robin", 3, "jolly-roger")
    old.pair()
    add_rules()
    new = Event(host, "round-robin", 3, "jolly-roger")
    old.play_round()
    for event, version in ((old, 1), (new, 2)):
        event.pair()
        event.play_round()
        event.close()
        assert {table_of(host, game).game.version for game in event.t.games} == {version}
        assert event.t.format == version
        decklog("tournament", "export", event.id, "-o", tmp_path / f"{version}.zip")
        assert all(line["ok"] for line in decklog("audit", tmp_path / f"{version}.zip", "--json").lines)


def test_a_log_that_uses_nothing_new_stays_in_format_1(next_format, host):
    record = record_of(host, play_on(host, started(host)).id)
    assert first_event(record)["format"] == 1
    assert "Upgraded" not in event_types(record)


@pytest.fixture
def upgraded(next_format, host, decklog):
    """The record of a timed game that was paused twice."""
    game = started(host, terms=Terms(Clock(600_000)))
    for action in ("pause", "resume") * 2:
        decklog("game", action, game)
    play_on(host, game)
    return record_of(host, game)


def test_a_log_is_upgraded_once_just_before_the_first_event_that_needs_it(upgraded):
    types = event_types(upgraded)
    assert (first_event(upgraded)["format"], types.count("Upgraded")) == (1, 1)
    assert types[types.index("Upgraded") + 1] == "Paused"
    assert audit(upgraded).verdict.ok


def test_an_older_version_refuses_an_upgraded_log_at_that_step(upgraded, monkeypatch):
    monkeypatch.setattr(formats, "NEWEST_FORMAT", NEXT_FORMAT - 1)
    verdict = audit(upgraded).verdict
    assert "upgrade decklog" in verdict.problem
    assert b'"Upgraded"' in upgraded.lines[verdict.step]


def test_a_new_event_in_an_old_format_fails_the_audit(upgraded, host):
    lines = [line for line in upgraded.lines if b'"Upgraded"' not in line]
    verdict = audit(resealed(lines, [], host.signer)).verdict
    assert f"needs format {NEXT_FORMAT}" in verdict.problem


def test_a_tournament_is_upgraded_in_the_same_way(next_format, host, decklog, tmp_path):
    event = Event(host, "swiss", 4)
    assert event.t.format == 1
    for entrant in ("1", "2"):
        decklog("tournament", "leave", event.id, entrant)
    steps = decklog("tournament", "log", event.id, "--json").lines
    assert [step["events"][0]["type"] for step in steps[-3:]] == ["Upgraded", "LeaveGranted", "LeaveGranted"]
    decklog("tournament", "export", event.id, "-o", tmp_path / "bundle.zip")
    assert decklog("audit", tmp_path / "bundle.zip", "--json").line["ok"]
