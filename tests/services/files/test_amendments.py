"""A closed tournament is corrected in a log of its own."""

import pytest

from decklog.domain.tournaments import events as ev
from decklog.services.application import proofs
from decklog.services.application.players import ratings
from decklog.services.application.tournaments import amending, entries, rounds, views
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.bundles import LOG, files_of, rewritten
from support.cli import Decklog
from support.tournaments import FIRST, Event, Fixture, refused, won_by


@pytest.fixture
def event(tmp_path, database_url):
    """Table 1 was real, and 1 beat 3 there. Table 2 was played online."""
    with open_host(Settings(tmp_path / "home", database_url)) as host:
        event = Event(host, "swiss", 4, rounds=1)
        event.pair()
        event.do(rounds.mark_real, FIRST, True)
        event.report(FIRST, 30, 20)
        event.finish()
        event.do(rounds.close)
        yield event


def swap(event, scores=(20, 30)):
    event.do(amending.amend, "The scores were swapped.")
    event.report(FIRST, *scores)
    event.do(rounds.close)


def rating_of(event, entrant):
    ratings.catch_up(event.host)
    [point] = event.host.read(lambda session: ratings.history(session, event.player(entrant).id, "shanghaien"))
    return point.mu


def test_standings_and_ratings_follow_and_both_bundles_audit(event, audit):
    old, winners_rating = files_of(event), rating_of(event, 1)
    event.do(amending.amend, "The scores were swapped.")
    event.report(FIRST, 20, 30)
    assert (event.points[3], rating_of(event, 1)) == (1, winners_rating)
    event.do(rounds.close)
    assert rating_of(event, 3) == winners_rating > rating_of(event, 1)
    new = files_of(event)
    assert new[f"cited/{event.id}.jsonl"] == old[LOG]
    assert audit(old, code=0)["id"] == event.id
    assert audit(new, code=0)["caveats"][-1].endswith("The scores were swapped.")
    ledger = [entry.id for entry in event.host.read(lambda session: proofs.entries(session, 0, 99))]
    assert (ledger[-2:], len(set(ledger))) == ([event.id, event.t.id], len(ledger))
    assert [each.id for each in event.host.read(lambda session: views.listings(session, None, None, 9))] == [event.id]
    decklog = Decklog(event.host.settings.home, event.host.settings.database_url)
    assert {event.id, event.t.id} <= {verdict["id"] for verdict in decklog("audit", "--all", "--json").lines}
    assert "The scores were swapped." in decklog("tournament", "standings", "Open").prose


def test_an_amendment_takes_only_corrections_and_only_while_it_is_open(event):
    with refused("a director amends it"):
        event.report(FIRST, 20, 30)
    event.do(amending.amend, "Why not?")
    with refused("takes corrections already"):
        event.do(amending.amend, "Again.")
    for change in (event.enter, lambda: event.rule(ev.Replay(FIRST)), lambda: event.do(entries.withdraw, 1)):
        with refused("only corrects results"):
            change()
    event.rule(ev.Award(Fixture(1, 2), won_by(1, "award")))
    event.rule(ev.Disqualify(1))
    event.do(rounds.close)
    assert (event.places[1], event.places[2], event.t.running) == (None, 1, {})


def test_a_bundle_without_a_log_that_it_amends_fails_and_says_which(event, audit):
    swap(event)
    first = event.t.id
    swap(event, (30, 20))
    for log in (event.id, first):
        files = files_of(event)
        del files[f"cited/{log}.jsonl"]
        assert f"{log}, is missing from the bundle" in audit(files)["problem"]
    forged, _ = rewritten(event, "Reported", lambda step: step["result"].update(scores=[31, 20]))
    assert "does not cite the seal" in audit(forged)["problem"]
