"""The director enters people, and corrects what was typed."""

import pytest
from playwright.sync_api import expect

from support.browser import NASTY, PHONE, fits, press, submit
from support.remote_tournament import RemoteTournament
from support.server import Server, director
from support.workbooks import xlsx


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("entrants") / "home") as running:
        yield running


@pytest.fixture(scope="module")
def dee(server):
    return director(server)


def test_the_title_and_the_plan_are_changed_and_what_is_untouched_stays(server, dee, visit):
    cup = RemoteTournament(dee, "tichu", 2, {"hands": 4}, rounds=3, clock={"per_move": 45}, grace=90)
    before = cup.get()
    page = visit(server.url, f"/tournaments/{cup.id}/desk", dee, viewport=PHONE)
    press(page, "Change the title")
    page.get_by_role("textbox", name="Title").fill(NASTY)
    submit(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text(NASTY)
    press(page, "Change the plan")
    expect(page.get_by_label("Rounds", exact=True)).to_have_value("3")
    page.get_by_label("Rounds", exact=True).fill("")
    assert fits(page)
    submit(page, "Save")
    assert (cup.get()["plan"], cup.get()["options"]) == (before["plan"] | {"rounds": None}, before["options"])
    press(page, "Change the plan")
    page.locator("select[name=system]").select_option("knockout")
    page.get_by_label("Best of").fill("3")
    submit(page, "Save")
    plan = cup.get()["plan"]
    assert (plan["system"], plan["best_of"], plan["grace"]) == ("knockout", 3, 90_000)


def test_a_player_a_team_and_a_club_are_renamed(server, dee, visit):
    cup = RemoteTournament(dee, "tichu", 2)
    page = visit(server.url, f"/tournaments/{cup.id}/entrants", dee, viewport=PHONE)
    press(page, "Rename: Player 1a & Player 1b")
    for label, name in {"Player 2": NASTY, "Team": "Owls", "Club": "Kiel"}.items():
        page.get_by_role("textbox", name=label).fill(name)
    submit(page, "Save")
    expect(page.get_by_role("list", name="Entrants")).to_contain_text(NASTY)
    first, second = cup.get()["entrants"]
    assert (first["name"], first["players"][0]["name"], second["club"]) == ("Owls", "Player 1a", "Kiel")
    assert fits(page)


def test_a_workbook_is_shown_and_its_columns_are_chosen_before_anybody_enters(server, dee, visit):
    cup = RemoteTournament(dee, "tichu", 0)
    page = visit(server.url, f"/tournaments/{cup.id}/entrants", dee, viewport=PHONE)
    press(page, "Upload a roster")
    dialog = page.get_by_role("dialog")
    rows = [["Timu", "Mchezaji", "Mwenzake"], ["Owls", NASTY, "Bo"], ["Bats", "Cy", "Di"]]
    file = {"name": "cup.xlsx", "mimeType": "application/zip", "buffer": xlsx(Notes=[["Bring cards"]], Cup=rows)}
    dialog.locator("input[type=file]").set_input_files(file)
    dialog.get_by_role("combobox", name="Sheet").select_option("Cup")
    expect(dialog.get_by_role("status")).to_contain_text("No header says what is in this row's 3 cells")
    dialog.get_by_label("The first row is a header").check()
    expect(dialog.get_by_label("Row 1 is a header")).to_be_checked()
    for column, role in {"A: Timu": "team", "B: Mchezaji": "player 1", "C: Mwenzake": "player 2"}.items():
        dialog.get_by_label(column).select_option(role)
    expect(dialog.get_by_role("table", name="To enter")).to_contain_text(f"Owls{NASTY}")
    assert fits(page)
    assert cup.get()["entrants"] == []
    submit(page, "Enter them")
    assert [each["name"] for each in cup.get()["entrants"]] == ["Owls", "Bats"]


def test_a_regular_who_is_added_by_name_is_the_same_player(server, dee, visit):
    regular = RemoteTournament(dee, entrants=0).write("/entrants", {"entrants": [{"players": ["Zoë Müller"]}]})
    cup = RemoteTournament(dee, entrants=0)
    page = visit(server.url, f"/tournaments/{cup.id}/entrants", dee)
    press(page, "Add an entrant")
    page.get_by_role("textbox", name="Name").fill("zoë  müller")
    submit(page, "Enter")
    assert cup.get()["entrants"][0]["players"][0]["id"] == regular["people"][0]["player"]


@pytest.mark.parametrize(
    ("system", "says", "returns"), [("swiss", "return for a later", 1), ("round-robin", "This is final", 0)]
)
def test_a_withdrawal_says_what_it_costs_and_return_is_offered_only_if_it_works(
    server, dee, visit, system, says, returns
):
    cup = RemoteTournament(dee, system=system, real=True)
    cup.pair()
    visit.allowed.append("409")  # It is how the server asks for a confirmation.
    page = visit(server.url, f"/tournaments/{cup.id}/entrants", dee)
    press(page, "Withdraw: Player 1a")
    expect(page.get_by_role("dialog")).to_contain_text(says)
    press(page.get_by_role("dialog"), "Withdraw")
    expect(page.get_by_role("dialog", name="Before you go on")).to_contain_text("the game is forfeited")
    submit(page, "Go on")
    expect(page.get_by_text("withdrawn", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="Return")).to_have_count(returns)
