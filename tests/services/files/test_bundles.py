"""A bundle audits with no store, and any change to it is named."""

import json

import pytest

from decklog.domain.formats.game_logs import as_scoresheet, read_game_logs
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.results import Fixture
from decklog.services.application.tournaments import disputes, entries, rounds, views
from decklog.services.bootstrap import open_host
from decklog.services.problems import Problem
from decklog.services.settings import Settings
from decklog.services.storage import schema
from support.bundles import files_of, rewritten
from support.cli import Decklog
from support.damage import spoil
from support.games import finished, log_of
from support.tournaments import Event

GAME = "jolly-roger"


def cup(host, system, size, **choices):
    """The first entrant has brought entropy, and holds the receipt `check_in`."""
    event = Event(host, system, size, GAME, **choices)
    first = event.player(1)
    event.check_in = event.do(entries.check_in, first.id, "luck", by=first)
    return event


@pytest.fixture(scope="module")
def swiss(tmp_path_factory):
    """Six entrants and two rounds, with a replay from a step, a penalty, a scoresheet and a reported table."""
    with open_host(Settings(tmp_path_factory.mktemp("swiss"))) as host:
        event = cup(host, "swiss", 6, rounds=2)
        event.pair()
        event.play_round()
        event.do(disputes.rule, ev.Replay(Fixture(1, 1), 10), "A tile was misread.", None)
        event.play_round()
        event.pair()
        event.do(disputes.rule, ev.Penalty(2, 1), "Late.", None)
        for table in (2, 3):
            event.do(rounds.mark_real, Fixture(2, table), True)
        [sheet] = read_game_logs(as_scoresheet(log_of(host, finished(host, GAME))).encode())
        event.do(rounds.attach, Fixture(2, 2), sheet)
        event.do(rounds.report, Fixture(2, 3), rounds.Score((30, 20)))
        event.play_round()
        event.do(rounds.close)
        yield event


def other_winner(event):
    event["result"]["halves"] = [0, 2] if event["result"]["halves"][0] else [2, 0]


def other_opponents(event):
    (a, b), (c, d), *rest = event["tables"]
    event["tables"] = [[a, d], [b, c], *rest]


def other_scores(event):
    event["result"]["scores"] = [31, 20]


def other_ruling(event):
    event["ruling"]["halves"] = 4


def other_places(event):
    event["standings"].reverse()


def test_an_honest_bundle_audits_and_says_what_was_only_reported(swiss, audit):
    verdict = audit(files_of(swiss), "--key", swiss.host.signer.verifier, code=0)
    assert (verdict["id"], verdict["caveats"]) == (
        swiss.id,
        [
            "2 results were reported from real tables, on a director's word.",
            "A director or the host could have changed a result, with 1 replay and 1 penalty.",
        ],
    )
    assert audit({f"unpacked/{name}": data for name, data in files_of(swiss).items()}, code=0)["ok"]


def test_the_store_audits_the_tournament_and_rebuilds_its_rows(swiss):
    decklog, tables = Decklog(swiss.host.settings.home), (schema.tournaments, schema.entries)
    assert swiss.id in [verdict["id"] for verdict in decklog("audit", "--all", "--json").lines]
    assert decklog("audit", swiss.id[:10], "--json").line["ok"]
    before = swiss.host.read(lambda session: [sorted(session.store.db.rows(table.select())) for table in tables])
    spoil(swiss.host, *(f"DELETE FROM {table.name}" for table in tables))
    decklog("audit", "--all", code=1)
    decklog("db", "rebuild")
    assert (
        swiss.host.read(lambda session: [sorted(session.store.db.rows(table.select())) for table in tables]) == before
    )


@pytest.mark.parametrize("repair", [False, True], ids=["edited", "signed again"])
@pytest.mark.parametrize(
    ("kind", "nth", "change", "named"),
    [
        ("GameEnded", 0, other_winner, "The result of round 1, table 1"),
        ("Paired", 0, other_opponents, "The pairing of round 1"),
        ("Reported", 0, other_winner, "The result of round 2, table 2"),
        ("Closed", 0, other_places, "not the standings"),
    ],
)
def test_a_changed_step_is_named(swiss, audit, kind, nth, change, named, repair):
    files, n = rewritten(swiss, kind, change, nth=nth, repair=repair)
    verdict = audit(files)
    assert verdict["step"] == n
    assert named in verdict["problem"]


def test_a_pairing_that_is_allowed_but_not_the_best_is_named(swiss, audit):
    files, n = rewritten(swiss, "Paired", lambda event: event.update(tables=[[1, 2], [4, 3], [5, 6]]))
    verdict = audit(files)
    assert (verdict["step"], "not of the best weight" in verdict["problem"]) == (n, True)


def test_a_changed_ruling_is_named_or_else_the_standings_that_no_longer_follow(swiss, audit):
    files, n = rewritten(swiss, "Ruled", other_ruling, nth=1, repair=False)
    assert audit(files)["step"] == n
    assert "not the standings" in audit(rewritten(swiss, "Ruled", other_ruling, nth=1)[0])["problem"]


def test_a_changed_reason_is_named_even_when_signed_again(swiss, audit):
    def reword(names):
        next(reason for reason in names["reasons"].values() if reason["text"] == "Late.")["text"] = "Cheated."

    files, n = rewritten(swiss, "Ruled", lambda _: None, nth=1, names=reword)
    assert audit(files)["step"] == n


@pytest.mark.parametrize(("repair", "named"), [(False, "names are not the ones"), (True, "another name for player")])
def test_a_changed_name_is_named(swiss, audit, repair, named):
    def rename(names):
        names["players"][swiss.player(1).id] = "Somebody else"

    assert named in audit(rewritten(swiss, "Closed", lambda _: None, names=rename, repair=repair)[0])["problem"]


def test_each_missing_file_is_named_and_so_is_a_stray_one(swiss, audit):
    files = files_of(swiss)
    for name in files:
        without = {other: data for other, data in files.items() if other != name}
        assert name.removeprefix("tables/").removesuffix(".jsonl") in audit(without)["problem"]
    assert "standings.csv is no part" in audit(files | {"standings.csv": b"1,Me"})["problem"]


def test_a_changed_game_fails_the_tournament(swiss, audit):
    files = files_of(swiss)
    name = list(files)[2]
    verdict = audit(files | {name: files[name].replace(b'"time":1', b'"time":2', 1)})
    assert "fails its audit" in verdict["problem"]


def test_a_forgery_that_is_consistent_is_exposed_by_a_receipt(swiss, audit, tmp_path):
    files, n = rewritten(swiss, "Reported", other_scores, nth=1)
    assert audit(files, code=0)["ok"]
    notes = swiss.host.read(lambda session: [step.receipt for step in views.steps(session, swiss.id, -1, 1000)])
    (tmp_path / "receipts").write_text(json.dumps([*notes, swiss.host.signer.sign(swiss.check_in.text)]))
    assert audit(files_of(swiss), "--receipt", tmp_path / "receipts", code=0)["ok"]
    verdict = audit(files, "--receipt", tmp_path / "receipts")
    assert (verdict["step"], len(verdict["evidence"])) == (n, 2)


def test_a_pairing_by_hand_is_an_override_with_both_costs(host, audit):
    event = cup(host, "swiss", 4)
    event.pair((1, 2), (3, 4))
    with pytest.raises(Problem, match="being played"):
        files_of(event)
    event.play_round()
    caveats = audit(files_of(event), code=0)["caveats"]
    assert "Round 1 was paired by hand, an override: it costs 2, and the best pairing 0." in caveats
    assert "The tournament is unfinished." in caveats


@pytest.mark.parametrize(("system", "size"), [("round-robin", 3), ("knockout", 5), ("duplicate", 4)])
def test_every_system_audits_with_a_withdrawal(host, audit, system, size):
    event = cup(host, system, size)
    event.pair()
    event.do(entries.withdraw, size)
    while event.play_round() or len(event.t.rounds) < event.t.length:
        event.pair()
    event.do(rounds.close)
    assert audit(files_of(event), "--key", host.signer.verifier, code=0)["caveats"] == [
        "A director or the host could have changed a result, with 1 withdrawal by a director."
    ]
    if system == "duplicate":
        files, n = rewritten(event, "BoardOpened", lambda opened: opened.update(secret="0" * 64))
        assert audit(files)["step"] == n
