"""`decklog publish`."""

import shutil

import pytest

from support.sites import files_in, pages_of

MARKUP = "</title><script>'\"&amp;../{{7*7}}"
PLAYERS = [MARKUP, "Bo", "Cy", "Zoë"]


@pytest.fixture
def publish(decklog, tmp_path):
    def published(title):
        assert decklog("publish", title, "-o", tmp_path / "site").out.split()[-1].endswith("/site/index.html")
        return pages_of(files_in(tmp_path / "site"))

    return published


def evening(decklog, title, *hands, players=PLAYERS):
    """One table, at which the first and the third player are partners."""
    decklog("tournament", "new", "tichu", title, "--real", "--option", "hands=2,scoring=victory-points")
    for team in (players[::2], players[1::2]):
        decklog("tournament", "enter", title, *(f"--name={name}" for name in team))
    decklog("tournament", "pair", title)
    report_and_close(decklog, title, *hands)


def report_and_close(decklog, title, *hands):
    decklog("tournament", "report", title, 1, *(f"--hand={hand}" for hand in hands))
    decklog("tournament", "close", title, "--early")


def audits(decklog, site):
    return decklog("audit", site / "bundle.zip", "--key", site / "host.pub", "--json").lines[-1]["ok"]


def test_an_evening_has_its_standings_hands_players_and_proof_and_follows_an_amendment(decklog, publish, tmp_path):
    title = f"Evening {MARKUP}"
    evening(decklog, title, "70:30, tichu 0", "double Bo")
    pages = publish(title)
    assert pages["index.html"].rows[1:] == [["1", "Bo & Zoë", "3", "230"], ["2", f"{MARKUP} & Cy", "2", "170"]]
    assert pages["round-1.html"].rows == [
        [f"{MARKUP} & Cy", "Bo & Zoë"],
        ["170", f"70:30, tichu {MARKUP}", "30"],
        ["0", "double Bo", "200"],
        ["170", "Score", "230"],
        ["2", "Victory points", "3"],
    ]
    assert ["1", f"230 to 170 with Zoë against {MARKUP} & Cy", "3", "1"] in (page.rows[-1] for page in pages.values())
    assert len(pages) == 6 and all(title in page.text and "Amended" not in page.text for page in pages.values())
    assert audits(decklog, tmp_path / "site")

    decklog("tournament", "amend", title, "--reason", f"Swapped {MARKUP}")
    report_and_close(decklog, title, "70:30", "double Cy")
    pages = publish(title)
    assert pages["index.html"].rows[1] == ["1", f"{MARKUP} & Cy", "5", "270"]
    assert all("Amended" in page.text and f"Swapped {MARKUP}" in page.text for page in pages.values())
    assert audits(decklog, tmp_path / "site")


def test_a_season_explains_each_total_and_leads_to_each_evening_as_it_counts(decklog, publish, tmp_path):
    decklog("season", "new", "tichu", MARKUP, "--places", "10,4", "--best", 1)
    assert "Nobody has a result" in publish(MARKUP)["index.html"].text
    evening(decklog, "May", "70:30", "70:30")
    evening(decklog, "June", "70:30", "70:30", players=["Bo", "Zoë", "Di", "Cyrus"])
    decklog("season", "add", MARKUP, "May", "June")
    decklog("player", "merge", "Cy", "Cyrus")
    decklog("tournament", "amend", "May", "--reason", "Recount")
    report_and_close(decklog, "May", "75:25", "70:30")
    decklog("tournament", "amend", "June", "--reason", "Still open")
    decklog("tournament", "report", "June", 1, "--hand=0:100", "--hand=0:100")
    pages = publish(MARKUP)
    assert pages["index.html"].rows[1:] == [
        ["1", MARKUP, "10", "10", ""],
        ["1", "Bo", "10", "[4]", "10"],
        ["1", "Cy", "10", "10", "[4]"],
        ["1", "Di", "10", "", "10"],
        ["5", "Zoë", "4", "4", "[4]"],
    ]
    assert "May was amended" in pages["index.html"].text
    assert [["May", "2", "[4]"], ["June", "1", "10"]] in (page.rows[1:] for page in pages.values())
    totals = [page.rows[-2] for name, page in pages.items() if name.endswith("/round-1.html")]
    assert sorted(totals) == [["140", "Score", "60"], ["145", "Score", "55"]]
    assert audits(decklog, tmp_path / "site")


def test_a_playoff_has_the_overall_places_and_names_its_last_matches(decklog, publish):
    decklog("tournament", "new", "shanghaien", "Day", "--real")
    decklog("tournament", "enter", "Day", *(f"--name={name}" for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")))
    decklog("tournament", "pair", "Day", "--by-hand", "Ann", "Flo", "Bo", "Ed", "Cy", "Di")
    for table in (1, 2, 3):
        decklog("tournament", "report", "Day", table, 20, 10)
    decklog("tournament", "close", "Day", "--early")
    options = "--format", "knockout", "--real", "--option", "third_place=yes"
    decklog("tournament", "new", "shanghaien", "Playoff", "--after", "Day", "--top", 4, "--prefer", "Di", *options)
    for _ in range(2):
        decklog("tournament", "pair", "Playoff")
        for table in (1, 2):
            decklog("tournament", "report", "Playoff", table, 20, 10)
    pages = publish("Playoff")
    names, stages = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo"), ["Playoff"] * 4 + ["Day"] * 2
    assert pages["index.html"].rows[1:7] == list(map(list, zip("123455", names, stages, strict=True)))
    assert "Match for third place Cy Di" in pages["round-2.html"].text


def test_what_cannot_be_published_is_refused_in_one_line(decklog, tmp_path):
    assert "Nothing" in decklog.refuses("publish", "Nothing", "-o", tmp_path / "site", code=2)
    assert not (tmp_path / "site").exists()
    decklog("tournament", "new", "tichu", "Cup")
    (tmp_path / "index.html").write_text("Our club")
    assert "in the way" in decklog.refuses("publish", "Cup", "-o", tmp_path, code=2)
    assert "is a file" in decklog.refuses("publish", "Cup", "-o", tmp_path / "index.html", code=2)
    assert (tmp_path / "index.html").read_text() == "Our club"
    decklog("season", "new", "tichu", "Cup")
    assert "Both a tournament and a season" in decklog.refuses("publish", "Cup", "-o", tmp_path / "site", code=2)


def test_a_season_says_that_an_open_amendment_does_not_count_yet(decklog, tmp_path):
    def warnings():
        commands = [("season", "show"), ("season", "standings"), ("season", "export", "-o", tmp_path / "year.zip")]
        return [decklog(*command, "Year").err for command in [*commands, ("publish", "-o", tmp_path / "site")]]

    decklog("season", "new", "tichu", "Year")
    evening(decklog, "May", "70:30", "70:30")
    decklog("tournament", "amend", "May", "--reason", "Recount")
    for warning in [decklog("season", "add", "Year", "May").err, *warnings()]:
        assert "May is being amended" in warning
    report_and_close(decklog, "May", "30:70", "70:30")
    assert warnings() == [""] * 4


def test_a_sites_folder_and_an_unpacked_bundle_are_audited_as_the_bundle(decklog, publish, tmp_path, monkeypatch):
    evening(decklog, "May", "70:30", "70:30")
    decklog("season", "new", "tichu", "Year")
    decklog("season", "add", "Year", "May")
    publish("Year")
    shutil.unpack_archive(tmp_path / "site" / "bundle.zip", unpacked := tmp_path / "unpacked")
    monkeypatch.chdir(unpacked)
    verdicts = decklog("audit", tmp_path / "site" / "bundle.zip", "--json").lines
    for folder in (tmp_path / "site", unpacked, "."):
        assert decklog("audit", folder, "--json").lines == verdicts
    assert "and the league table" in decklog("audit", unpacked).prose
    next((unpacked / "cited").iterdir()).unlink()
    assert "is missing from the bundle" in decklog("audit", unpacked, code=1).prose
