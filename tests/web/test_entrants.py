"""The director enters people, and corrects what was typed."""

import pytest
from playwright.sync_api import expect

from support.browser import NASTY, PHONE, fits, press, submit
from support.remote_tournament import RemoteTournament
from support.workbooks import xlsx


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


def regulars(dee, *names):
    entrants = [{"players": [name]} for name in names]
    people = RemoteTournament(dee, entrants=0).write("/entrants", {"entrants": entrants})["people"]
    return [each["player"] for each in people]


def ids_in(cup):
    return [entrant["players"][0]["id"] for entrant in cup.get()["entrants"]]


def test_the_director_is_asked_about_a_name_that_is_close_to_a_regulars(server, dee, visit):
    ann, jorg, mia = regulars(dee, "Ann Berg", "Jörg Falk", "Mia Lindt")
    cup = RemoteTournament(dee, entrants=0)
    page = visit(server.url, f"/tournaments/{cup.id}/entrants", dee, viewport=PHONE)
    press(page, "Add an entrant")
    page.get_by_role("textbox", name="Name").fill("Berg, Ann")
    press(page, "Enter")
    page.get_by_label("Who is Berg, Ann?").select_option(ann)
    press(page.get_by_role("dialog", name="Is this a regular?"), "Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Upload a roster")
    file = {"name": "cup.csv", "mimeType": "text/csv", "buffer": b"Name\nJoerg Falk\nMia Lind\n"}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_label("Who is Mia Lind?").select_option("new")
    expect(page.get_by_label("Who is Mia Lind?").locator("[selected]")).to_have_text("A new player")
    page.get_by_label("Who is Joerg Falk?").select_option(jorg)
    expect(page.get_by_role("table", name="To enter")).to_contain_text("Jörg Falk known")
    assert fits(page)
    submit(page, "Enter them")
    *known, newcomer = ids_in(cup)
    assert known == [ann, jorg]
    assert newcomer != mia


def test_players_are_merged_after_a_renaming_and_from_a_players_page(server, dee, visit):
    [kept], [third] = regulars(dee, "Ida Holm"), regulars(dee, "Idchen")
    cup = RemoteTournament(dee, entrants=0)
    cup.write("/entrants", {"entrants": [{"players": ["Ada Hlom"]}]})
    page = visit(server.url, f"/tournaments/{cup.id}/entrants", dee, viewport=PHONE)
    press(page, "Rename: Ada Hlom")
    page.get_by_role("textbox", name="Name").fill("Ida Holm")
    press(page, "Save")
    page.get_by_label("Ida Holm is the same person as").select_option(kept)
    submit(page, "Merge")
    page.get_by_role("link", name="Ida Holm").click()
    press(page, "Merge with another player")
    page.get_by_label("The same person is also").select_option(label="Idchen")
    assert fits(page)
    submit(page, "Merge")
    expect(page.locator("section", has=page.get_by_role("heading", name="Tournaments")).locator("li")).to_have_count(3)
    assert {dee.get(f"/v1/players/{each}").json()["merged_into"] for each in (third, *ids_in(cup))} == {kept}
