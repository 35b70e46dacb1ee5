"""A club's year, from the command line alone."""

from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import pytest

from support.cli import Decklog

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Zoë Müller"]
PLACES = [12, 9, 7, 5, 4, 3, 2, 1]
SPELLINGS = {"Zoe Mueller": "Zoë Müller"}


class Evening:
    """Two rounds of Tichu with drawn partners. It keeps its own count of each player's points."""

    def __init__(self, decklog, title, names, rng):
        self.decklog, self.title, self.tables, self.sat_out = decklog, title, {}, Counter()
        options = "--format=individual", "--real", "--rounds=2", "--option=hands=1,scoring=game-points"
        decklog("tournament", "new", "tichu", title, *options)
        self.run("enter", *(f"--name={name}" for name in names))
        for number in (1, 2):
            self.run("pair")
            for row in self.run("pairings", "--json").lines:
                if row["table"] is None:
                    self.sat_out.update(row["seats"])
                else:
                    self.report(f"{number}.{row['table']}", row["seats"], rng.choice(range(55, 130, 5)))
        self.run("close")

    def run(self, command, *arguments):
        return self.decklog("tournament", command, self.title, *arguments)

    def report(self, table, seats, points):
        self.run("report", table, "--hand", f"{points}:{100 - points}")
        self.tables[table] = seats, points

    def shares(self):
        """With one hand and no calls, equal points are an equal difference too, so they are level."""
        points = Counter({name: 50 * times for name, times in self.sat_out.items()})
        for seats, first in self.tables.values():
            points.update({name: 100 - first if seat % 2 else first for seat, name in enumerate(seats)})
        by_row = list(zip(sorted(points.values(), reverse=True), [*PLACES, 0, 0], strict=False))
        level = {name: [given for scored, given in by_row if scored == own] for name, own in points.items()}
        return {SPELLINGS.get(name, name): Fraction(sum(given), len(given)) for name, given in level.items()}


def test_six_evenings_and_a_championship_day_with_a_merge_and_an_amendment(decklog, tmp_path):
    rng, evenings = Random(0), []
    decklog("season", "new", "tichu", "Year", "--places", ",".join(map(str, PLACES)), "--best", 4)
    for number, others in enumerate((7, 8, 6, 9, 4, 7), 1):
        zoe = "Zoe Mueller" if number in (2, 5) else "Zoë Müller"
        evenings.append(Evening(decklog, f"Evening {number}", [*rng.sample(NAMES[:-1], others), zoe], rng))
        decklog("season", "add", "Year", f"Evening {number}")
    assert "Zoe Mueller" in decklog("season", "standings", "Year").out
    decklog("player", "merge", "Zoë Müller", "Zoe Mueller")

    third, (seats, points) = evenings[2], evenings[2].tables["1.1"]
    third.run("amend", "--reason", "The scores were swapped.")
    third.report("1.1", seats, 100 - points)
    before = decklog("season", "standings", "Year", "--json").lines
    third.run("close")
    assert decklog("season", "standings", "Year", "--json").lines != before

    day = Evening(decklog, "Day", NAMES[2:], rng)
    best = [row["name"] for row in day.run("standings", "--json").lines[:4]]
    chosen = "--after=Day", "--top=4", *(f"--prefer={name}" for name in best)
    decklog("tournament", "new", "tichu", "Playoff", *chosen)
    decklog("tournament", "pair", "Playoff")
    final = decklog("tournament", "pairings", "Playoff", "--json").line["seats"]
    decklog("tournament", "report", "Playoff", 1, "--hand", "20:80")
    decklog("tournament", "close", "Playoff")
    decklog("season", "add", "Year", "Day", "Playoff")
    assert sorted(final) == sorted(best)

    earned = defaultdict(list)
    for shares in [*(each.shares() for each in [*evenings, day]), dict(zip(final, (9, 12, 9, 12), strict=True))]:
        for name, share in shares.items():
            earned[name].append(share)
    totals = {name: sum(sorted(shares)[-4:]) for name, shares in earned.items()}
    counted = [(1 + sum(other > own for other in totals.values()), name, float(own)) for name, own in totals.items()]
    rows = decklog("season", "standings", "Year", "--json").lines
    assert [(row["place"], row["name"], row["points"]) for row in rows] == sorted(counted)

    decklog("season", "export", "Year", "-o", tmp_path / "year.zip")
    key, elsewhere = decklog("key").out.strip(), Decklog(tmp_path / "no store")
    table = decklog("season", "standings", "Year").out.partition("\n")[2]
    assert "Evening 3 was amended" in table
    assert elsewhere("audit", tmp_path / "year.zip", "--key", key).out.endswith(table)
    assert not elsewhere.home.exists()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("new tichu Other --places 10,x", "whole numbers"),
        ("new tichu Other --places 6,8", "first place first"),
        ("new tichu Other --best 0", "from 1 to"),
        ("new chess Other", "chess"),
        ("change Year", "Give --places"),
        ("change Year --best some", "whole number"),
        ("standings Decade", "`decklog season list`"),
        ("add Year Open", "not closed"),
        ("remove Year Open", "not in the season"),
        ("export Year -o year.pdf", "zip file"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(decklog, line, words):
    before = decklog("season", "new", "tichu", "Year", "--json").line
    decklog("tournament", "new", "tichu", "Open")
    assert words in decklog.refuses("season", *line.split(), code=2)
    assert decklog("season", "show", "Year", "--json").line == before
    assert len(decklog("season", "list", "--json").lines) == 1


def test_a_change_keeps_what_is_left_out(decklog):
    def change(*options):
        sight = decklog("season", "change", made["id"][:8], *options, "--json").line
        return sight["title"], sight["places"], sight["best"]

    made = decklog("season", "new", "tichu", "Year", "--places", "3,1", "--best", 4, "--json").line
    assert change("--best", "all", "--title", "League") == ("League", [3, 1], None)
    assert change("--best", 2) == ("League", [3, 1], 2)
    assert change("--places", "none") == ("League", [], 2)
