"""A published site, from the button on the page to a phone that opens it from a folder."""

from zipfile import ZipFile

from playwright.sync_api import expect

from support.browser import NASTY, PHONE, downloaded, fits
from support.remote_tournament import RemoteTournament
from support.server import director, ok


def test_the_site_of_a_season_works_from_a_folder_on_a_phone(server, visit, tmp_path):
    dee, name = director(server), NASTY + "W" * 20
    cup = RemoteTournament(dee, entrants=2)
    ok(dee.request("PUT", f"/v1/players/{cup.teams[1][0].id}/name", {"name": name}))
    [table] = cup.pair()
    cup.resign(table["legs"][0])
    cup.write("/close", {"early": True})
    season = ok(dee.post("/v1/seasons", {"title": name, "game": cup.get()["game"]}))["id"]
    ok(dee.post(f"/v1/seasons/{season}/tournaments", {"tournament": cup.id}))

    page = visit(server.url, f"/seasons/{season}", viewport=PHONE)
    expect(page.get_by_role("link", name="the verifier")).to_have_attribute("href", "/verifier.html")
    ZipFile(downloaded(page, "Download the web site", tmp_path / "site.zip")).extractall(tmp_path / "site")
    page.goto((tmp_path / "site" / "index.html").as_uri())
    expect(page.locator("header")).to_have_css("background-color", "rgb(20, 80, 63)")
    for link in (name, cup.get()["title"], "Round 1", "Standings"):
        assert fits(page) and name in page.inner_text("body")
        page.get_by_role("link", name=link, exact=True).click()
    expect(page.get_by_role("img", name="The places after each round")).to_be_visible()
    assert fits(page)
    page.get_by_role("link", name="The verifier").click()
    page.locator("#files").set_input_files([tmp_path / "site" / name for name in ("bundle.zip", "host.pub")])
    expect(page.locator(".verdict")).to_contain_text("✓ No fault found")
