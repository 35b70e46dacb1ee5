"""A director runs a season on the page, and anybody reads its league table."""

from playwright.sync_api import expect

from support.browser import NASTY, PHONE, fits, press
from support.remote_tournament import RemoteTournament
from support.server import director
from support.tournament_routes import FIRST_TABLE


def evening(dee, title, winner, loser):
    cup = RemoteTournament(dee, "shanghaien", 0, rounds=1, real=True)
    assert dee.request("PUT", f"{cup.path}/title", {"name": title}).is_success
    cup.write("/entrants", {"entrants": [{"players": [winner]}, {"players": [loser]}], "regulars": True})
    cup.pair()
    cup.write("/reports", {"fixture": FIRST_TABLE, "scores": [30, 20]})
    cup.write("/close")
    return cup


def test_a_season_is_created_filled_changed_and_read_on_a_phone(server, visit):
    dee = director(server)
    may, _ = evening(dee, "May", NASTY, "Bo"), evening(dee, "June", "Cy", "Bo")
    page = visit(server.url, "/seasons", dee, viewport=PHONE)
    visit.allowed.append("422")
    press(page, "New season")
    page.get_by_label("Title").fill(NASTY)
    page.get_by_label("Game").select_option("shanghaien")
    page.get_by_label("Points by place").fill("3, 5")
    press(page, "Create")
    expect(page.get_by_role("dialog")).to_contain_text("A lower place cannot get more")
    page.get_by_label("Points by place").fill("5, 3")
    press(page, "Create")
    expect(page.get_by_role("heading", level=1)).to_have_text(NASTY)
    press(page, "Add tournaments")
    for title in ("May", "June"):
        page.get_by_role("checkbox", name=title).check()
    press(page, "Add")
    leader = page.get_by_role("table", name="League table").locator("tbody tr").first.get_by_role("cell")
    expect(leader).to_have_text(["1", "Bo", "6", "3", "3"])

    may.write("/amendments", {"reason": "Swapped"})
    may.write("/reports", {"fixture": FIRST_TABLE, "scores": [20, 30]})
    may.write("/close")
    press(page, "Change")
    page.get_by_label("Best results that count").fill("1")
    press(page, "Save")
    expect(leader).to_have_text(["1", "Bo", "5", "5", "[3]"])

    visitor = visit(server.url, page.url.partition("#")[2], viewport=PHONE)
    visitor.get_by_text("How each total adds up").click()
    for text in ("May was amended after its close.", "Bo: 5 = 5 (May, place 1). Not counted: 3 (June, place 2)."):
        expect(visitor.get_by_text(text)).to_be_visible()
    expect(visitor.get_by_role("cell", name=NASTY)).to_be_visible()
    expect(visitor.get_by_role("button", name="Add tournaments")).to_have_count(0)
    assert fits(visitor)

    press(page, "Take out: May")
    press(page, "Take out")
    expect(leader).to_have_text(["1", "Cy", "5", "5"])
