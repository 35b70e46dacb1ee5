"""A season follows amendments and merges, and its bundle audits alone."""

import zipfile
from io import BytesIO

import pytest

from decklog.domain.seasons.events import Counting
from decklog.domain.seasons.views import league_rows, season_sight
from decklog.services.application import merging
from decklog.services.application.players import access
from decklog.services.application.seasons import setup, views
from decklog.services.application.tournaments import amending, renaming, rounds
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.bundles import forged
from support.cli import Decklog
from support.tournaments import FIRST, Event, refused

LOG = "season.jsonl"


class Year:
    def __init__(self, host, kind="shanghaien"):
        self.host, self.director = host, host.write(access.operator)
        self.id = host.write(lambda uow: setup.create(uow, self.director, "Year", kind, Counting((3, 1)))).id

    def evening(self, title, winner, loser, *, add=True):
        event = Event(self.host, "swiss", [winner, loser], title=title, rounds=1, real=True)
        event.pair()
        event.report(FIRST, 30, 20)
        event.close()
        if add:
            self.do(setup.add, event.id)
        return event

    def command(self, use_case, *arguments):
        return lambda uow: use_case(uow, self.director, self.id, *arguments)

    def do(self, use_case, *arguments):
        return self.host.write(self.command(use_case, *arguments))

    def merging(self, kept, other):
        return lambda uow: merging.merge(uow, self.director, kept.id, other.id)

    def named(self):
        return self.host.read(lambda session: views.named(session, self.id))

    @property
    def points(self):
        return [(row.name, row.points) for row in league_rows(*self.named())]

    @property
    def files(self):
        with zipfile.ZipFile(BytesIO(self.host.read(lambda session: views.export_bundle(session, self.id)))) as bundle:
            return {name: bundle.read(name) for name in bundle.namelist()}


@pytest.fixture
def year(host):
    return Year(host)


@pytest.fixture
def any_year(tmp_path, database_url):
    with open_host(Settings(tmp_path / "home", database_url)) as host:
        yield Year(host)


def swap(event, scores=(20, 30), *, close=True):
    event.do(amending.amend, "The scores were swapped.")
    event.report(FIRST, *scores)
    if close:
        event.close()


def test_each_season_with_the_tournament_follows_an_amendment_when_it_is_closed(any_year, audit):
    year, second, without = any_year, Year(any_year.host), Year(any_year.host)
    may = year.evening("May", "Ann", "Bo")
    old = year.files
    swap(may, close=False)
    second.do(setup.add, may.id)
    assert year.points == second.points == [("Ann", 3), ("Bo", 1)]
    may.close()
    assert year.points == second.points == [("Bo", 3), ("Ann", 1)]
    assert (season_sight(*year.named()).notes, without.named()[0].version) == (["May was amended after its close."], 0)
    assert "May was amended after its close." in audit(year.files, code=0)["caveats"]
    assert any("The season is open" in caveat for caveat in audit(old, code=0)["caveats"])


def test_a_bundle_without_an_evening_or_an_amendment_fails_and_says_which(year, audit):
    may, june = year.evening("May", "Ann", "Bo"), year.evening("June", "Cy", "Di")
    swap(may)
    for log, what in ((june.id, "tournament 'June'"), (may.id, "tournament 'May'"), (may.t.id, "amendment of 'May'")):
        files = year.files
        del files[f"cited/{log}.jsonl"]
        assert audit(files)["problem"] == f"The {what}, {log}, is missing from the bundle."


def test_a_host_that_signs_other_results_or_names_is_caught(year, audit):
    may, june = year.evening("May", "Ann", "Bo"), year.evening("June", "Cy", "Di")
    first = may.t.seal
    swap(may)
    files, ann = year.files, may.player(1).id
    earlier = {"seal": {"id": first.id, "steps": first.steps, "hash": first.hash}}
    earlier["finishes"] = [{"players": [may.player(n).id], "place": n, "points": 2000 - 1000 * n} for n in (1, 2)]
    for kind, change, names, words in [
        ("TournamentAdded", lambda event: event["finishes"][1].update(place=1), None, "places and points are not"),
        ("TournamentAdded", lambda event: event["finishes"].pop(), None, "places and points are not"),
        ("TournamentAdded", lambda event: event["seal"].update(steps=3), None, "does not have the seal"),
        ("TournamentAdded", lambda event: event.update(tournament=june.id), None, "in the season already"),
        ("TournamentAmended", lambda event: event.update(earlier), None, "does not amend"),
        ("SeasonCreated", lambda event: event.update(game="tichu"), None, "of another game"),
        ("SeasonCreated", lambda event: event.update(format=1), None, "needs format 2"),
        ("SeasonCreated", dict, lambda names: names["players"].update({ann: "Bo"}), "another name"),
        ("SeasonCreated", dict, lambda names: names["tournaments"].update({may.id: "June"}), "another title"),
    ]:
        record, _ = forged(files[LOG], year.id, year.host.signer, kind, change, names=names)
        assert words in audit(files | {LOG: record})["problem"]


@pytest.mark.parametrize("fields", [{"by": 0}, {"signed": {"seen": 0, "text": "pass", "signature": ""}}])
def test_a_seasons_step_is_nobodys_move(year, audit, fields):
    record, n = forged(year.files[LOG], year.id, year.host.signer, "SeasonCreated", dict, fields=fields)
    verdict = audit({LOG: record})
    assert (verdict["step"], "no seat, no move and no signature" in verdict["problem"]) == (n, True)


def test_a_merge_reaches_earlier_and_later_tournaments_and_the_bundle_shows_it(any_year, audit):
    year, later = any_year, Year(any_year.host)
    months = [year.evening(name, name, f"Rival {n}", add=n < 2) for n, name in enumerate(["Ann", "Anne", "Annie"])]
    ann, anne, annie = (each.player(1) for each in months)
    year.host.write(year.merging(anne, annie))
    year.host.write(year.merging(ann, anne))
    assert year.points[0] == ("Ann", 6)
    year.do(setup.add, months[2].id)
    for month in months[1:]:
        later.do(setup.add, month.id)
    for each, points in ((year, 9), (later, 6)):
        best, second = league_rows(*each.named())[:2]
        assert (best.player, best.points, second.points) == (ann.id, points, 1)
        assert sum("counts as Ann" in caveat for caveat in audit(each.files, code=0)["caveats"]) == 2


def test_an_addition_and_what_the_season_must_follow_cannot_pass_each_other(year):
    host = year.host
    may, june = year.evening("May", "Ann", "Bo", add=False), year.evening("June", "Anne", "Cy", add=False)
    for event, meanwhile in [
        (may, lambda: swap(may)),
        (june, lambda: host.write(year.merging(may.player(1), june.player(1)))),
    ]:
        adding = host.decide(year.command(setup.add, event.id))
        meanwhile()
        assert (adding.error, host.commit([adding])) == (None, [False])
    swap(june, close=False)
    for season in (lambda: year, lambda: Year(host)):
        closing = host.decide(lambda uow: rounds.close(uow, year.director, june.id))
        season().do(setup.add, june.id)
        assert (closing.error, host.commit([closing])) == (None, [False])


def test_only_a_closed_tournament_of_its_game_is_added_and_only_once(year):
    may = year.evening("May", "Ann", "Bo")
    with refused("in the season already"):
        year.do(setup.add, may.id)
    with refused("not closed"):
        year.do(setup.add, Event(year.host, "swiss", 2).id)
    with refused("of another game"):
        Year(year.host, "tichu").do(setup.add, may.id)
    with refused("no tournament", "not-found"):
        year.do(setup.add, year.id)


def test_the_audit_tells_of_a_removal_and_a_new_counting_and_erased_names_are_gone(year, audit):
    may, june = year.evening("May", "Ann", "Bo"), year.evening("June", "Cyprian", "Di")
    year.do(setup.remove, may.id)
    year.do(setup.recount, Counting())
    swap(may)
    assert year.points == [("Cyprian", 1), ("Di", 0)]
    verdict = audit(year.files, code=0)
    removal, counting, *of_tournaments = (each["told"] for each in verdict["interventions"])
    assert {removal, counting} <= set(verdict["caveats"])
    assert any("reports round 1, table 1" in told for told in of_tournaments)
    assert ("took May out" in removal, "changed how the season adds up" in counting) == (True, True)
    june.do(renaming.rename, "title", None, None)
    year.do(setup.rename, None)
    Decklog(year.host.settings.home)("player", "erase", "Cyprian")
    assert not [word for word in (b"June", b"Year", b"Cyprian") if word in b"".join(year.files.values())]
    audit(year.files, code=0)


def test_a_season_passes_the_stores_audit_and_survives_a_rebuild_a_backup_and_a_copy(year, tmp_path, postgres):
    swap(year.evening("May", "Ann", "Bo"))
    decklog = Decklog(year.host.settings.home)
    table = decklog("season", "standings", "Year", "--json").lines
    assert decklog("audit", year.id[:12], "--json").line["ok"]
    decklog("db", "rebuild")
    decklog("db", "backup", tmp_path / "backup.zip")
    restored = Decklog(tmp_path / "restored")
    restored("db", "restore", tmp_path / "backup.zip")
    with postgres.database() as url:
        decklog("db", "copy", url)
        for store in (decklog, restored, Decklog(decklog.home, url)):
            assert store("season", "standings", "Year", "--json").lines == table
            assert year.id in [verdict["id"] for verdict in store("audit", "--all", "--json").lines]


def test_the_stores_audit_finds_a_season_that_did_not_follow_an_amendment(year, monkeypatch):
    may = year.evening("May", "Ann", "Bo")
    monkeypatch.setattr(year.host, "_process_managers", [])
    swap(may)
    verdict = Decklog(year.host.settings.home)("audit", year.id, "--json", code=1).line
    assert f"has not followed the amendment {may.t.id}" in verdict["problem"]
