"""The statistics, and a player's page."""

import csv
import re

import pytest
from playwright.sync_api import expect

from support.browser import NASTY, PHONE, fits
from support.cli import Decklog
from support.server import Caller, RemoteGame, Server, ok
from support.tournament_routes import scoresheet

SPLITS = "Splits of 4-1 against splits of 3-2"


@pytest.fixture
def veteran(server):
    """Has played one game to its end, and resigned another."""
    player, rival = RemoteGame(server.http, "jolly-roger").play().players
    ok(player.request("PUT", f"/v1/players/{player.id}/name", {"name": NASTY}))
    path = f"/v1/games/{ok(player.post('/v1/games', {'game': 'jolly-roger'}))['id']}"
    for each in (player, rival):
        ok(each.post(f"{path}/seats", {}))
    ok(player.post(f"{path}/moves", {"move": "resign"}))
    return player


def press(page, opener, verb):
    page.get_by_role("button", name=opener).click()
    page.get_by_role("dialog").get_by_role("button", name=verb).click()
    expect(page.locator("dialog")).to_have_count(0)


def test_a_chart_and_its_csv_hold_the_servers_figures(server, veteran, visit):
    page = visit(server.url, "/stats?game=jolly-roger", viewport=PHONE)
    page.get_by_role("heading", name=SPLITS).click()
    figures = ok(veteran.get("/v1/stats/split-shapes", game="jolly-roger"))["rows"]
    rows = page.get_by_role("table", name=SPLITS).locator("tbody tr")
    expect(rows).to_have_count(len(figures))
    for row, figure in zip(rows.all(), figures, strict=True):
        *_, value, low, high, n = map(float, re.findall(r"[\d.]+", row.inner_text()))
        assert [value, low, high] == pytest.approx([100 * figure[key] for key in ("value", "low", "high")], abs=0.051)
        assert n == figure["n"]
    widths = [float(row.locator("rect").get_attribute("width").rstrip("%")) for row in rows.all()]
    assert [width / sum(widths) for width in widths] == pytest.approx([each["value"] for each in figures], abs=0.001)
    with page.expect_download() as download:
        page.get_by_role("link", name=f"{SPLITS}, as CSV").click()
    saved = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [int(row["n"]) for row in saved] == [figure["n"] for figure in figures]
    expect(page.get_by_role("table", name="Jolly & Roger ratings").get_by_role("link", name=NASTY)).to_be_visible()
    assert fits(page)


def test_filters_are_kept_in_the_link_and_a_wrong_one_is_explained(server, veteran, visit):
    page = visit(server.url, "/stats")
    expect(page.get_by_role("table", name=SPLITS)).to_be_visible()
    page.locator("[name=bots]").select_option("true")
    expect(page).to_have_url(f"{server.url}/#/stats?bots=true")
    page.reload()
    expect(page.get_by_text("No game that has ended fits")).to_be_visible()
    expect(page.locator("[name=bots]")).to_have_value("true")
    visit.allowed.append("422")
    page.locator("[name=since]").fill("2025-02-02")
    page.locator("[name=until]").fill("2025-02-01")
    expect(page.get_by_text("is after the last")).to_be_visible()


def test_a_players_page_has_ratings_games_and_statistics(server, veteran, visit):
    page = visit(server.url, f"/players/{veteran.id}", viewport=PHONE)
    expect(page.locator("h1")).to_have_text(NASTY)
    latest = f"{ok(veteran.get(f'/v1/players/{veteran.id}/ratings', game='jolly-roger'))[-1]['rating']:.1f}"
    expect(page.get_by_role("img", name=f"to {latest.replace('-', '−')} after 2 games")).to_be_visible()
    expect(page.locator(".games li")).to_have_count(2)
    page.get_by_role("heading", name="Games won against each opponent").click()
    expect(page.get_by_role("table", name="Games won against each opponent")).to_contain_text("Player 1")
    expect(page.get_by_text("Your account")).to_have_count(0)
    assert fits(page)


def test_all_games_are_short_on_a_phone_link_to_players_and_say_what_a_date_left_out(server, veteran, visit):
    sheet = scoresheet("shanghaien").replace(b"North", b"Ann")
    ok(server.http.post("/v1/imports", content=sheet, headers=veteran.headers))
    page = visit(server.url, "/stats", viewport=PHONE)
    expect(page.locator(".game-statistics > summary")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollHeight") <= PHONE["height"]
    page.get_by_role("heading", name="Jolly & Roger").click()
    own = page.get_by_role("table", name="Jolly & Roger: Games won", exact=True).get_by_role("link", name=NASTY)
    expect(own).to_have_attribute("href", f"#/players/{veteran.id}")
    page.get_by_role("heading", name="Shanghaien").click()
    page.get_by_role("table", name="Shanghaien: Games won", exact=True).get_by_role("link", name="Ann").click()
    expect(page.get_by_label("Player")).to_have_value("import:Ann")
    page.goto(f"{server.url}/#/stats?since=2020-01-01")
    expect(page.get_by_text("The filters leave out 1 of 3 games. Imported")).to_be_visible()


def test_a_players_page_counts_written_hands_and_names_an_amended_evening(tmp_path, visit):
    decklog = Decklog(tmp_path / "home")
    (tmp_path / "roster.txt").write_text("Ann\nBo\nCy\nDi\n")
    decklog("tournament", "new", "tichu", NASTY, "--format", "individual", "--rounds", 1, "--option", "hands=1")
    for command, *rest in [
        ("real",),
        ("enter", tmp_path / "roster.txt"),
        ("pair",),
        ("report", 1, "--hand", "70:30"),
        ("close",),
        ("amend", "--reason", "A call was forgotten."),
        ("report", 1, "--hand", "70:30, tichu Ann"),
        ("close",),
    ]:
        decklog("tournament", command, NASTY, *rest)
    ann = decklog("sql", "SELECT player FROM players WHERE name = 'Ann'", "--json").line["player"]
    with Server(tmp_path / "home") as served:
        page = visit(served.url, f"/players/{ann}", viewport=PHONE)
        page.get_by_role("heading", name="Calls that are won").click()
        expect(page.get_by_role("table", name="Calls that are won")).to_contain_text("100")
        expect(page.get_by_text("was amended after its close").get_by_role("link")).to_have_text(NASTY)
        assert fits(page)


def test_a_player_renames_erases_moves_to_another_device_and_signs_out(server, visit):
    player = Caller.sign_up(server.http)
    page = visit(server.url, f"/players/{player.id}", player)
    page.get_by_role("button", name="Rename").click()
    page.get_by_role("textbox", name="Your name").fill(NASTY)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(NASTY)
    expect(page.locator("#me")).to_have_text(NASTY)

    press(page, "Erase my name", "Erase")
    expect(page.locator("h1")).to_have_text("Unnamed player")
    expect(page.get_by_text("They begin with the first game")).to_be_visible()
    assert ok(player.get("/v1/me"))["name"] == ""

    press(page, "Replace my token", "Replace")
    assert player.get("/v1/me").status_code == 401
    page.get_by_role("button", name="Use another device").click()
    link = page.get_by_label("Your sign-in link").input_value()
    page.keyboard.press("Escape")
    other = visit(server.url, link.partition("#")[2])
    expect(other.locator("#me")).to_have_attribute("href", f"#/players/{player.id}")

    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("dialog")).to_contain_text("the only way back")
    page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(page.locator("#me")).to_be_hidden()
    expect(page.get_by_text("Your account")).to_have_count(0)


def test_an_unknown_player_gets_a_calm_message(server, visit):
    visit.allowed.append("404")
    expect(visit(server.url, "/players/nobody").locator("h1")).to_have_text("No page for this player")
