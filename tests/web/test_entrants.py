"""The director enters people, and corrects what was typed."""

import pytest
from playwright.sync_api import expect

from support.browser import NASTY, PHONE, fits
from support.remote_tournament import RemoteTournament
from support.server import Server, director


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("entrants") / "home") as running:
        yield running


@pytest.fixture(scope="module")
def dee(server):
    return director(server)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def submit(page, verb):
    press(page.get_by_role("dialog"), verb)
    expect(page.get_by_role("dialog")).to_have_count(0)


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
