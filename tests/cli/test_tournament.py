"""`decklog tournament`, as a director uses it."""

import csv
import io
import re
import shlex
import stat
import sys
from functools import partial
from pathlib import Path

import pytest

from decklog.domain.games.registry import game_ids

GUIDE = (Path(__file__).parents[2] / "docs" / "directing.md").read_text("utf-8")
PEOPLE = ["Ann Berg", "Bo Li", "Cy Li", "Zoë Müller", "=Eve"]


@pytest.fixture
def tournament(decklog):
    return partial(decklog, "tournament")


@pytest.fixture
def refused(decklog):
    return partial(decklog.refuses, "tournament", code=2)


def found(tournament, *options, title="Cup", kind="shanghaien", people=PEOPLE):
    tournament("new", kind, title, *options)
    return tournament("enter", title, *(part for name in people for part in ("--name", name)), "--json").lines


def points(tournament, *options):
    return {row["name"]: row["points"] for row in tournament("standings", "Cup", "--json", *options).lines}


def test_the_guide_runs_as_written(decklog, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text(re.search("```csv\n(.*?)```", GUIDE, re.DOTALL)[1], "utf-8")
    for line in "".join(re.findall("```sh\n(.*?)```", GUIDE, re.DOTALL)).splitlines():
        command, _, file = line.partition(" > ")
        result = decklog(*shlex.split(command, comments=True)[1:])
        if file:
            Path(file).write_text(result.out, "utf-8")
    assert re.match(r"spring.zip \S+ ok ", result.prose)
    rows = list(csv.DictReader(io.StringIO(Path("standings.csv").read_text("utf-8-sig"))))
    standings = [(row["name"], float(row["points"])) for row in rows]
    assert standings == [("Zoë Müller", 2), ("Cy Dunn", 1.5), ("Ann Berg", 0.5), ("Bo Li", 0)]
    assert result.out.endswith(decklog("tournament", "standings", "Spring").out.partition("PLACE")[2])
    assert "1 Zoë Müller 2 " in result.prose
    assert "My laptop died" in Path("case.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("kind", "system"), list(zip(game_ids(), ["swiss", "round-robin", "duplicate", "knockout"], strict=False))
)
def test_a_seed_fixes_a_simulation_whose_bundle_audits(decklog, tournament, tmp_path, kind, system):
    short = ["--option", "hands=1, boards=1"] if kind.startswith("tichu") else []
    arguments = "simulate", kind, "--format", system, "--entrants", 4, "--seed", "s", *short, "--json"
    standings = tournament(*arguments, "-o", tmp_path / "event.zip").lines
    assert len(standings) == 4
    assert standings[0]["points"] > 0
    assert tournament(*arguments).lines == standings
    assert decklog("audit", tmp_path / "event.zip", "--json").lines[-1]["ok"]


def test_a_simulation_takes_a_rematch_when_it_must(tournament):
    standings = tournament("simulate", "jolly-roger", "--entrants", 2, "--rounds", 3, "--json").lines
    assert sum(row["points"] for row in standings) == 3


def test_a_simulation_that_cannot_be_paired_leaves_nothing(tournament, refused):
    assert "needs 4 entrants" in refused("simulate", "tichu", "--format", "duplicate", "--entrants", 3)
    assert tournament("list", "--json").lines == []


def test_a_preset_gives_the_settings_that_no_other_option_changes(tournament, refused):
    made = tournament("new", "tichu", "Cup", "--preset", "championship", "--option", "hands=3", "--json").line
    assert [made["options"][name] for name in ("hands", "grand", "double_win")] == [3, "no", 100]
    plan = [made["plan"][name] for name in ("system", "rounds", "real", "scoring", "tiebreaks")]
    assert plan == ["individual", 6, True, "victory-points", ["game-points"]]
    teams = tournament("new", "tichu", "Teams", "--preset", "club-evening", "--format", "swiss", "--json").line
    assert (teams["plan"]["system"], teams["plan"]["round_time"]) == ("swiss", 2_700_000)
    assert tournament("new", "tichu", "Pairs", "--preset", "fixed-pairs", "--json").line["plan"]["seeding"] == "random"
    assert "is for Tichu" in refused("new", "shanghaien", "Dice", "--preset", "club-evening")


def test_options_go_to_the_plan_or_the_game(tournament):
    options = "--option", "hands=4, clock=1.5h", "--option", "tiebreaks=wins,direct", "--option", "round-time=45m"
    made = tournament("new", "tichu", "Cup", "--real", *options, "--json").line
    assert made["options"]["hands"] == 4
    assert (made["plan"]["tiebreaks"], made["plan"]["round_time"]) == (["wins", "direct"], 2_700_000)
    plan = tournament("plan", "Cup", "--option", "increment=0", "--json").line["plan"]
    assert (plan["clock"]["time"], plan["clock"]["increment"], plan["real"]) == (5_400_000, 0, True)
    assert "clock=90m" in tournament("show", made["id"][:6]).prose


@pytest.mark.parametrize(
    ("option", "says"),
    [
        ("clock=10", "a time such as"),
        ("colour=red", "There is no option 'colour'. There are seeding"),
        ("tiebreaks=luck", "A tie-break is"),
        ("best_of=three", "whole number"),
        ("best_of=3", "for a knockout"),
        ("clock=none increment=5s", "needs a clock"),
        ("rounds", "name=value"),
    ],
)
def test_a_bad_option_is_explained(refused, option, says):
    assert says in refused("new", "shanghaien", "Cup", "--option", option)


def test_tokens_go_to_a_new_file_for_its_owner_alone(tournament, refused, tmp_path):
    roster, tokens = tmp_path / "roster.csv", tmp_path / "tokens.csv"
    roster.write_text("Team;Player 1;Player 2\nDragons;Ann;Bob\nDogs;Cy;Zoë\n", "utf-16")
    tournament("new", "tichu", "Cup")
    assert "cannot be written" in refused("enter", "Cup", roster, "-o", tmp_path / "no" / "tokens.csv")
    shown = tournament("enter", "Cup", roster, "-o", tokens).out
    kept = {row["token"] for row in csv.DictReader(io.StringIO(tokens.read_text("utf-8-sig")))}
    assert len(kept) == 4
    assert not any(token in shown for token in kept)
    assert sys.platform == "win32" or stat.S_IMODE(tokens.stat().st_mode) == 0o600
    assert "exists" in refused("enter", "Cup", "--name", "Ed", "--name", "Flo", "-o", tokens)
    assert "Checked in: 3 of 4." in tournament("check-in", "Cup", "dragons", "zoë").out


def test_a_roster_enters_whole_or_not_at_all(decklog, tournament, refused, tmp_path):
    found(tournament)
    roster = tmp_path / "late.csv"
    roster.write_text(f"Name\nNew\n{'x' * 65}\n")
    assert "Row 3: A name has 1 to 64" in refused("enter", "Cup", roster)
    assert "is in the tournament already" in refused("enter", "Cup", "--name", "New", "--name", "ZOE\u0308 MÜLLER")
    roster.write_text("Name,Club\nNew,\n,Kiel\n")
    assert "late.csv: line 3: The name is missing" in decklog.refuses("tournament", "enter", "Cup", roster, code=1)
    assert len(tournament("show", "Cup", "--json").line["entrants"]) == len(PEOPLE)
    assert "New" not in decklog("player", "list").out


def test_a_regular_keeps_one_identity_and_an_id_picks_a_player(decklog, tournament, refused, tmp_path):
    ann, *_ = found(tournament)
    stranger, picked = (decklog("player", "add", name, "--json").line["id"] for name in ("Sam", "Pat"))
    roster = tmp_path / "roster.csv"
    roster.write_text(f"ID,Name\n17,ann berg\n,Sam\n{picked},Patricia\n")
    tournament("new", "shanghaien", "Next")
    again, sam, pat = tournament("enter", "Next", roster, "--json").lines
    assert (again["id"], again["token"], pat["id"]) == (ann["id"], None, picked)
    assert sam["id"] != stranger
    roster.write_text(f"ID,Name\n{'0' * 16},Nobody\n")
    assert "Row 2: There is no player" in refused("enter", "Next", roster)


def test_entrants_and_tables_are_named_as_people_would(tournament, refused):
    found(tournament, "--real")
    assert "could be Bo Li (2) or Cy Li (3)" in refused("withdraw", "Cup", "li")
    assert "no entrant 'Ed'" in refused("withdraw", "Cup", "Ed")
    assert "No round" in refused("report", "Cup", 1, 2, 3)
    assert "tournament list" in refused("show", "Mug")
    tournament("pair", "cup")
    assert "no table 9 in round 1" in refused("report", "Cup", "1.9", 2, 3)
    assert "=Eve has no table" in refused("report", "Cup", "=eve", 2, 3)
    assert "Ann Berg against Cy Li, 0–1 (-5 to 3)" in tournament("report", "Cup", "ann", -5, 3).prose
    assert "replaces" in tournament("report", "Cup", "1.1", 3, 3, "--winner", 1).prose
    assert points(tournament) == {"Ann Berg": 1, "=Eve": 1, "Bo Li": 0, "Cy Li": 0, "Zoë Müller": 0}


def test_the_entrant_who_names_the_table_has_the_first_score(tournament, refused):
    found(tournament, "--real", people=["Ann", "Zoë"])
    tournament("pair", "Cup")
    assert "Ann against Zoë, 0–1 (10 to 30)" in tournament("report", "Cup", "Zoë", 30, 10).prose
    assert "Ann against Zoë, 1–0 (30 to 10)" in tournament("report", "Cup", "Ann", 30, 10).prose
    assert "Ann against Zoë, 0–1 (2 to 3)" in tournament("report", "Cup", 1, 2, 3).prose
    assert "as in 31 24" in refused("report", "Cup", 1, "20:18")
    assert "whole number, not '1,5'" in refused("report", "Cup", 1, "1,5", 2)


def test_a_name_is_found_without_its_accents_unless_another_is_spelt_so(tournament):
    found(tournament, people=["Zoë Müller", "René", "Rene"])
    assert "Zoë Müller withdraws" in tournament("withdraw", "Cup", "muller").out
    assert "Rene withdraws" in tournament("withdraw", "Cup", "rene").out


def test_the_commands_that_are_advised_lead_through_an_evening(decklog, tournament, refused, tmp_path, monkeypatch):
    def follow(said, name):
        return decklog(*re.search(f"`decklog (tournament {name} .*?)`", said)[1].split())

    monkeypatch.chdir(tmp_path)
    Path("ROSTER.csv").write_text("Name\nAnn\nBob\nCy\n")
    assert not follow(tournament("new", "shanghaien", "Club evening", "--rounds", 1).prose, "enter").err
    tournament("withdraw", "Club evening", "Cy")
    assert "--early" in refused("close", "Club evening")
    paired = tournament("pair", "Club evening").prose
    assert "within 10m, or forfeit" in paired
    assert "until a `return`: Cy." in paired
    assert "grace" in tournament("overview", "Club evening").out
    follow(refused("report", "Club evening", 1, 9, 4), "real")
    tournament("report", "Club evening", 1, 9, 4)
    assert "not closed" in tournament("export", "Club evening", "-o", "early.zip").err
    exported = follow(follow(refused("pair", "Club evening"), "close").prose, "export")
    Path("host.pub").write_text(decklog("key").out)
    assert decklog(*exported.out.splitlines()[-1].split()[1:], "--json").lines[-1]["ok"]


def test_a_preview_publishes_nothing_and_a_rematch_needs_consent(tournament, refused):
    found(tournament, "--real", "--rounds", 2, people=["Ann", "Bob"])
    assert "more than half" in tournament("pair", "Cup", "--preview").err
    assert tournament("show", "Cup", "--json").line["round"] == 0
    tournament("pair", "Cup")
    tournament("report", "Cup", 1, 9, 4)
    table = tournament("pair", "Cup", "--preview", "--json").line
    assert (table["side 0"], table["rematches"], table["points"]) == ("Bob", 1, 4)
    assert "--anyway" in refused("pair", "Cup")
    tournament("pair", "Cup", "--anyway")
    tournament("report", "Cup", 1, 9, 4)
    assert (points(tournament, "--round", 1), points(tournament)) == ({"Ann": 1, "Bob": 0}, {"Ann": 1, "Bob": 1})
    explained = tournament("standings", "Cup", "--explain", "--json").lines
    buchholz = next(row for row in explained if row["measure"] == "buchholz")
    assert (buchholz["round 1"], buchholz["round 2"], buchholz["total"]) == (1, 1, 2)


def test_pairing_by_hand_after_leave_and_withdrawal(tournament):
    found(tournament)
    tournament("pair", "Cup")
    tournament("unpair", "Cup")
    tournament("leave", "Cup", "Ann", "--half-point")
    for command, entrant in (("withdraw", "Bo"), ("withdraw", "Cy"), ("return", "Cy")):
        tournament(command, "Cup", entrant)
    table, bye = tournament("pair", "Cup", "--by-hand", 5, "Zoë", "--json").lines
    assert (table["side 0"], table["side 1"], bye["side 0"]) == ("=Eve", "Zoë Müller", "Cy Li")
    assert points(tournament)["Ann Berg"] == 0.5
    assert "absent: =Eve, Zoë Müller" in tournament("overview", "Cup").prose
    assert "by hand" in tournament("log", "Cup").prose


@pytest.mark.parametrize("command", ["pairings", "standings", "crosstable"])
def test_a_grid_comes_in_three_forms(tournament, refused, command):
    found(tournament)
    tournament("pair", "Cup")
    assert "=Eve" in tournament(command, "Cup").out
    assert any("=Eve" in row.values() for row in tournament(command, "Cup", "--json").lines)
    assert '"\'=Eve"' in tournament(command, "Cup", "--csv").out
    assert "not both" in refused(command, "Cup", "--csv", "--json")


def test_a_scoresheet_reports_a_real_table(decklog, tournament, tmp_path):
    sheet, game = tmp_path / "sheet.txt", decklog("simulate", "shanghaien", "--seed", "s", "--json").line
    decklog("export", game["id"], "--format", "scoresheet", "-o", sheet)
    found(tournament, "--real", people=["Ann", "Bob"])
    tournament("pair", "Cup")
    assert "({} to {})".format(*game["scores"]) in tournament("report", "Cup", 1, "--sheet", sheet).prose


def test_duplicate_at_real_tables(tournament, refused):
    found(tournament, "--real", "--format", "duplicate", "--option", "boards=2", people=PEOPLE[:4])
    tournament("pair", "Cup")
    assert re.findall("board (.)", tournament("deals", "Cup").out) == ["1", "2"]
    assert "prints the deals of round 1" in tournament("log", "Cup").prose
    tournament("report", "Cup", 1, 20, 10)
    assert "game 2" in tournament("report", "Cup", 1, 20, 10).prose
    assert "from 1.1.1 to 1.1.2" in refused("report", "Cup", 1, 20, 10)
    assert set(points(tournament).values()) == {0}
    tournament("report", "Cup", "1.2.1", 10, 20)
    assert sorted(points(tournament).values()) == [0, 0, 1, 1]


@pytest.mark.parametrize("seeding", ["standings", "rating"])
def test_an_earlier_tournament_seeds_the_next(tournament, seeding):
    found(tournament, people=["Ann", "Bob"])
    tournament("pair", "Cup")
    tournament("real", "Cup", 1)
    tournament("report", "Cup", 1, 4, 9)
    tournament("close", "Cup")
    assert [row["name"] for row in tournament("ratings", "shanghaien", "--json").lines] == ["Bob", "Ann"]
    found(tournament, "--option", f"seeding={seeding}", title="Final", people=["Ann", "Bob"])
    after = ["--after", "Cup"] if seeding == "standings" else []
    assert tournament("pair", "Final", *after, "--json").line["side 0"] == "Bob"
