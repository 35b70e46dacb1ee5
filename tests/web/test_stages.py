"""What a director does after the close: an amendment, and the next stage."""

import pytest
from playwright.sync_api import expect

from support.browser import NASTY, PHONE, fits, open_tab, press, submit
from support.remote_tournament import RemoteTournament


@pytest.fixture
def cup(dee):
    """The places are 1a, 2a, 3a, then 4a and 5a level, and 6a."""
    cup = RemoteTournament(dee, entrants=6, rounds=1, real=True, scoring="game-points", tiebreaks=[])
    cup.pair(tables=[[1, 6], [2, 5], [3, 4]])
    for table, scores in enumerate([[60, 1], [50, 5], [40, 5]], 1):
        cup.write("/reports", {"fixture": {"round": 1, "table": table}, "scores": scores})
    cup.write("/close")
    return cup


def test_a_closed_tournament_is_amended_and_says_so(server, dee, cup, visit):
    page = visit(server.url, f"/tournaments/{cup.id}/desk", dee, viewport=PHONE)
    press(page, "Amend")
    page.get_by_label("Reason").fill(NASTY)
    submit(page, "Amend")
    press(page, "Make a ruling")
    expect(page.locator("[name=ruling] option")).to_have_text(["Award a result", "Set a penalty", "Disqualify"])
    press(page, "Cancel")
    page.get_by_role("link", name="Correct a result").click()
    expect(page.get_by_role("list", name="Pairings").get_by_role("button")).to_have_text(["Correct"] * 3)
    press(page, "Correct: Round 1, table 1")
    page.get_by_label("Score of Player 6a").fill("70")
    visit.allowed.append("409")
    submit(page, "Save the result", warned=True)
    open_tab(page, "Director")
    press(page, "Close the amendment")
    submit(page, "Close")
    expect(page.get_by_text("This tournament was amended.")).to_be_visible()
    for tab in ("Standings", "Projector"):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.locator(".projector")).to_have_count(int(tab == "Projector"))
        expect(page.locator(".notice", has_text="Amended on")).to_contain_text(NASTY)
        expect(page.get_by_role("table", name="Standings").locator("tbody tr").first).to_contain_text("Player 6a")


def test_a_playoff_is_made_from_the_standings(server, dee, cup, visit):
    page = visit(server.url, f"/tournaments/{cup.id}/desk", dee, viewport=PHONE)
    press(page, "Next stage")
    page.get_by_label("A match for third place").check()
    visit.allowed.append("409")
    press(page, "Create")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("share place 4")
    page.get_by_label("Player 5a").select_option("preferred")
    submit(page, "Create")
    press(page, "Change the qualifiers")
    page.get_by_label("Player 1a", exact=True).select_option("declined")
    submit(page, "Save")
    final = RemoteTournament.existing(dee, page.url.split("/")[-2])
    open_tab(page, "Director")
    press(page, "Pair round 1")
    submit(page, "Publish")
    for number in (1, 2):
        for table in final.pair() if number == 2 else final.tables(1):
            final.write("/reports", {"fixture": {"round": number, "table": table["table"]}, "scores": [3, 1]})
    open_tab(page, "Bracket")
    expect(page.get_by_role("region", name="Third place").locator(".winner")).to_contain_text("Player 5a")
    open_tab(page, "Overall")
    expect(page.get_by_role("table", name="Overall places").locator("td.name")).to_have_text(
        [f"Player {number}a" for number in (2, 3, 5, 4, 1, 6)]
    )
    assert fits(page)
