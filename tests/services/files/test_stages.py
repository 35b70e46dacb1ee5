"""A later stage takes the best of an earlier one, and its audit checks that."""

import pytest

from decklog.domain.tournaments import events as ev
from decklog.services.application.tournaments import amending, entries, rounds, stages, views
from decklog.services.application.tournaments.entries import NewEntrant
from decklog.services.application.tournaments.next_round import PairingOrder, pair_round
from decklog.services.application.tournaments.stages import Choice
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.bundles import files_of, rewritten
from support.cli import Decklog
from support.tournaments import FIRST, Event, Fixture, refused

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


class Stage(Event):
    def __init__(self, earlier, choice, **choices):
        self.host, self.director = earlier.host, earlier.director
        made = "Final", earlier.t.game.id, {}, choices, earlier.id, choice
        self.id = self.host.write(lambda uow: entries.create_stage(uow, self.director, *made)).id

    @property
    def seeds(self):
        t, names = self.host.read(lambda session: views.named(session, self.id))
        return [names.entrant(t, each.number) for each in t.entrants]

    @property
    def overall(self):
        return self.host.read(lambda session: stages.overall(session, self.id))

    def round(self, *scores):
        self.run(pair_round, PairingOrder())
        for table, each in enumerate(scores, 1):
            self.report(Fixture(len(self.t.rounds), table), *each)


@pytest.fixture
def host(tmp_path, database_url):
    with open_host(Settings(tmp_path / "home", database_url)) as host:
        yield host


@pytest.fixture
def league(host):
    """The places are Ann 1, Bo 2, Cy and Di 3, Ed and Flo 5, Gus 7, Hal 8."""
    entrants = [NewEntrant([name], club="Rooks") for name in NAMES]
    event = Event(host, "swiss", entrants, rounds=1, real=True, scoring="game-points")
    event.pair((1, 8), (2, 7), (3, 6), (4, 5))
    for table, scores in enumerate([(40, 1), (30, 5), (20, 10), (20, 10)], 1):
        event.report(Fixture(1, table), *scores)
    event.close()
    return event


def places(stage):
    return [(row.place, row.name) for row in stage.overall.standings]


def test_a_playoff_gives_overall_places_and_its_bundle_audits(league, audit):
    final = Stage(league, Choice(4), third_place=True)
    assert (final.seeds, places(final)[:3]) == (NAMES[:4], [(1, "Ann"), (2, "Bo"), (3, "Cy")])
    final.round((1, 2), (2, 1))
    final.round((1, 2), (1, 2))
    final.do(rounds.close)
    assert places(final)[:4] == [(1, "Di"), (2, "Bo"), (3, "Cy"), (4, "Ann")]
    assert sorted(places(final)[4:]) == [(5, "Ed"), (5, "Flo"), (7, "Gus"), (8, "Hal")]
    files = files_of(final)
    assert not any("seeds" in caveat for caveat in audit(files, code=0)["caveats"])
    del files[f"cited/{league.id}.jsonl"]
    assert audit(files)["problem"] == f"The earlier stage, {league.id}, is missing from the bundle."


def test_a_tie_on_the_cut_needs_a_choice_and_a_decliner_is_replaced(league, audit):
    with refused("Cy and Di share place 3, and there is room for 1 of them"):
        Stage(league, Choice(3))
    final = Stage(league, Choice(3, preferred=[4, 8]))
    assert final.seeds == ["Ann", "Bo", "Di"]
    gone = final.player(1)
    with refused("a director replaces a qualifier"):
        final.do(entries.withdraw, 1, by=gone)
    final.do(entries.withdraw, 1)
    assert final.seeds == ["Bo", "Di", "Cy"]
    assert [each.id for each in final.host.read(lambda session: views.listings(session, gone.id, None, 9))] == [
        league.id
    ]
    with refused("Only qualifiers"):
        final.enter(["Zed"])
    final.round()
    with refused("fixed when round 1 was paired"):
        final.do(stages.qualify, Choice(declined=[]))
    assert places(final)[3] == (4, "Ann")
    assert "Ann declined to play in this stage." in audit(files_of(final), code=0)["caveats"]


def test_a_bundle_with_a_wrong_qualifier_or_seed_fails_and_says_which(league, audit):
    final = Stage(league, Choice(2))
    hal = league.player(8).id
    for change, told in (
        (lambda entrants: entrants[1].update(earlier=[8], players=[hal]), "Hal did not qualify. Bo did."),
        (lambda entrants: entrants[1].update(players=[hal]), "Seed 2 belongs to Bo, and was given to Hal."),
        (list.reverse, "Seed 1 belongs to Ann, and was given to Bo."),
    ):
        files, step = rewritten(final, "Qualified", lambda event, do=change: do(event["qualification"]["entrants"]))
        verdict = audit(files)
        assert (verdict["step"], told in verdict["problem"]) == (step, True)
    final.round()
    files, _ = rewritten(final, "Seeded", lambda event: event["entrants"].reverse())
    assert "The seeds are not the entrants" in audit(files)["problem"]


def test_after_an_amendment_a_paired_stage_stays_and_another_can_choose_again(league, audit):
    paired, waiting = Stage(league, Choice(2)), Stage(league, Choice(2))
    paired.round((2, 1))
    league.do(amending.amend, "The scores were swapped.")
    league.report(FIRST, 1, 40)
    with refused("Close .Open. first"):
        waiting.do(stages.qualify, Choice())
    league.do(rounds.close)
    assert "Ann did not qualify. Hal did. Round 1 is paired" in paired.overall.notes[0]
    assert places(paired)[:3] == [(1, "Ann"), (2, "Bo"), (3, "Hal")]
    assert waiting.overall.notes[0].endswith("Choose the qualifiers again.")
    waiting.do(stages.qualify, Choice())
    assert (waiting.seeds, waiting.overall.notes) == (["Hal", "Bo"], [])
    for stage in (paired, waiting):
        audit(files_of(stage), code=0)


def test_single_players_become_teams_from_the_command_line(host):
    evening = Event(host, "individual", NAMES, "tichu", {"hands": 1}, rounds=1, real=True, scoring="game-points")
    evening.pair((1, 2), (7, 8), (3, 4), (5, 6))
    evening.report(FIRST, 90, 10)
    evening.report(Fixture(1, 2), 60, 40)
    evening.rule(ev.Disqualify(8))
    evening.close()
    decklog = Decklog(host.settings.home, host.settings.database_url)

    def teams(*command):
        decklog("tournament", *command)
        return [each["name"] for each in decklog("tournament", "show", "Final", "--json").lines[0]["entrants"]]

    assert teams("new", "tichu", "Final", "--after", "Open", "--top", "4") == ["Ann & Di", "Bo & Cy"]
    assert teams("qualify", "Final", "--team", "Bo & Ann") == ["Ann & Bo", "Cy & Di"]
    assert teams("qualify", "Final", "--decline", "Cy", "--prefer", "Flo") == ["Ann & Bo", "Di & Flo"]
    assert teams("qualify", "Final", "--reset") == ["Ann & Di", "Bo & Cy"]
    decklog("tournament", "pair", "Final")
    decklog("tournament", "report", "Final", "1", "30", "70")
    rows = decklog("tournament", "standings", "Final", "--overall", "--json").lines
    assert [(row["place"], row["name"]) for row in rows] == [
        (1, "Bo & Cy"), (2, "Ann & Di"), (5, "Ed"), (5, "Flo"), (7, "Gus"), (None, "Hal"),
    ]  # fmt: skip


def test_signed_games_stay_signed_in_a_later_stage_and_in_another_format(host):
    earlier = Event(host, "swiss", 2, rounds=1, real=True, signed=True)
    earlier.pair()
    earlier.report(FIRST, 30, 20)
    earlier.close()
    stage = Stage(earlier, Choice(2))
    assert stage.t.plan.signed
    stage.do(entries.replan, {}, {"system": "round-robin"})
    assert (stage.t.plan.system, stage.t.plan.signed) == ("round-robin", True)
