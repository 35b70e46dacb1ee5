"""An evening under the championship's rules, from the command line alone."""

from collections import Counter
from random import Random

import pytest

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kim", "Lu", "Max", "Noa"]
RULES = "hands=4, scoring=victory-points, grand=no, double_win=100, last_dragon=keep"

# What each hand gives side 0 and side 1, worked out from the rules: (victory points, game points).
HANDS = {
    "70:30": ((2, 70), (0, 30)),
    "30:70, tichu {0}": ((2, 130), (0, 70)),
    "50:50": ((1, 50), (1, 50)),
    "100:0, tichu {1}": ((1, 100), (1, 100)),
    "double {3}, lost tichu {1}": ((0, 0), (3, 0)),
    "-5:105, lost tichu {2}": ((0, -105), (2, 105)),
}


def test_fourteen_players_with_one_late_and_one_early(decklog, tmp_path):
    def run(command, *arguments, **more):
        return decklog("tournament", command, "Evening", *arguments, **more)

    decklog("tournament", "new", "tichu", "Evening", "--format", "individual", "--real", "--option", RULES)
    ids = {row["name"]: row["id"] for row in run("enter", *(f"--name={name}" for name in NAMES[:13]), "--json").lines}
    rng, won, scored = Random(0), Counter(), Counter()
    for number in range(1, 5):
        if number == 2:
            ids["Noa"] = run("enter", "--name", "Noa", "--json").line["id"]
        if number == 4:
            run("withdraw", "Ann")
        run("pair")
        *tables, out = run("pairings", "--json").lines
        assert (out["table"], len(out["seats"])) == (None, (1, 2, 2, 1)[number - 1])
        won.update(dict.fromkeys(out["seats"], 4))
        scored.update(dict.fromkeys(out["seats"], 200))
        assert "totals alone are not enough" in run("report", 1, 300, 100, code=2).err
        assert "as if time had been called" in run("report", 1, "--hand", "0:100").err
        for table in tables:
            hands = rng.choices(list(HANDS), k=4)
            run(
                "report", table["table"], *(word for hand in hands for word in ("--hand", hand.format(*table["seats"])))
            )
            for seat, name in enumerate(table["seats"]):
                won[name] += sum(HANDS[hand][seat % 2][0] for hand in hands)
                scored[name] += sum(HANDS[hand][seat % 2][1] for hand in hands)
    assert "it counts" in run("pad", 1).prose
    run("close")
    rows = run("standings", "--json").lines
    counted = {name: (won[name], scored[name]) for name in NAMES}
    assert {row["name"]: (row["points"], row["game-points"]) for row in rows} == counted
    for row in rows:
        assert row["players"] == [ids[row["name"]]]
        assert row["place"] == 1 + sum(other > counted[row["name"]] for other in counted.values())
    run("export", "-o", tmp_path / "evening.zip")
    assert decklog("audit", tmp_path / "evening.zip", "--json").line["ok"]


@pytest.mark.parametrize(("partners", "entrants"), [("drawn", 14), ("ranked", 6), ("all", 5)])
def test_bots_play_it_online(decklog, tmp_path, partners, entrants):
    options = "--format", "individual", "--entrants", entrants, "--option", f"{RULES}, partners={partners}"
    rows = decklog("tournament", "simulate", "tichu", *options, "--seed", 1, "-o", tmp_path / "b.zip", "--json").lines
    *games, verdict = decklog("audit", tmp_path / "b.zip", "--json").lines
    assert (verdict["ok"], len(games)) == (True, {"drawn": 12, "ranked": 4, "all": 5}[partners])
    rounds, scored = len(games) // (entrants // 4), 0
    for game in games:
        [listed] = [each for each in decklog.stored() if each["id"] == game["id"]]
        scored += sum(listed["scores"])
    assert sum(row["game-points"] for row in rows) == scored + 200 * rounds * (entrants % 4)


@pytest.fixture
def table(decklog):
    """Runs a command on an evening with victory points. Its one table has the `seats`."""

    def run(command, *arguments, **more):
        return decklog("tournament", command, "Evening", *arguments, **more)

    decklog("tournament", "new", "tichu", "Evening", "--format", "individual", "--real", "--option", RULES)
    run("enter", *(f"--name={name}" for name in NAMES[:4]))
    run("check-in", "Ann", "Cy")
    assert "2 entrants have not checked in: Bo and Di." in " ".join(run("pair").err.split())
    run.seats = run("pairings", "--json").line["seats"]
    return run


def test_a_table_that_is_named_by_a_player_has_that_sides_points_first(table):
    north, east, south, west = table.seats
    for name, points in ((1, [70, 130]), (north, [70, 130]), (east, [30, 170]), (south, [70, 130]), (west, [30, 170])):
        table("report", name, "--hand", f"70:30, tichu {east}", "--hand", f"double {north}")
        assert [hand["scores"] for hand in table("pad", 1, "--json").line["hands"]] == [points, [100, 0]]


def test_a_result_is_told_in_victory_points_everywhere(decklog, table, tmp_path):
    """Side 0 has more victory points, and side 1 more game points."""
    told, hands = "4–2 (110 to 190)", ["--hand=55:45", "--hand=55:45", "--hand=0:100"]
    assert told in table("report", 1, *hands).prose
    decklog("dispute", "file", "Evening", 1, "--by", "Ann", "--reason", "We played four hands")
    for shown in (table("pairings"), table("pad", 1), table("log"), decklog("dispute", "show", "Evening", 1)):
        assert told in shown.prose
    assert f"the result {told} is replaced by 5–3 (160 to 240)" in table("report", 1, *hands, "--hand=50:50").err
    table("export", "-o", tmp_path / "evening.zip")
    assert f"The result had been {told}." in decklog("audit", tmp_path / "evening.zip").prose


def test_a_refusal_names_the_command_that_helps(decklog, table):
    table("report", 1, "--hand=70:30")
    decklog("dispute", "file", "Evening", 1, "--by", "Ann", "--reason", "It was 30:70")
    assert "`decklog dispute rule`" in table("close", "--early", code=2).err
    decklog("dispute", "rule", "Evening", "dismiss", "--dispute", 1, "--reason", "The sheet is clear")
    assert "--early" in table("close", code=2).err
    table("close", "--early")
    assert "`decklog tournament amend " in table("report", 1, "--hand=30:70", code=2).err
