"""A director enters the club's list of members, of whom only some have come."""

from playwright.sync_api import expect

from support.browser import press, submit
from support.remote_tournament import RemoteTournament


def test_those_of_whom_nobody_has_checked_in_are_withdrawn_at_once(server, dee, visit):
    cup = RemoteTournament(dee, "tichu", 4, real=True)
    page = visit(server.url, f"/tournaments/{cup.id}/entrants", dee)
    button = page.get_by_role("button", name="Withdraw the absent")
    expect(page.get_by_role("heading", name="4 entrants")).to_be_visible()
    expect(button).to_have_count(0)
    for player in (*cup.teams[1], cup.teams[3][0]):
        cup.write("/check-ins", {"player": player.id})
    expect(page.get_by_text("✓ checked in")).to_have_count(3)
    press(page, "Withdraw the absent")
    submit(page, "Withdraw")
    expect(page.get_by_text("withdrawn", exact=True)).to_have_count(2)
    expect(button).to_have_count(0)
    assert [each["withdrawn"] for each in cup.get()["entrants"]] == [False, True, False, True]
