"""A tournament's day, in the browsers of its director, its entrants and its visitors."""

import re

import segno
from playwright.sync_api import expect

from support.browser import HALL, NASTY, PHONE, downloaded, fits, open_tab, press, submit
from support.remote_tournament import RemoteTournament
from support.server import Caller, ok
from support.tournament_routes import scoresheet

DARK_MODULES = """(code) => {
    const path = code.querySelector("path"), size = code.viewBox.baseVal.width;
    const line = (y) => Array.from({ length: size }, (_, x) => +path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)));
    return Array.from({ length: size }, (_, y) => line(y));
}"""


def cup_of(dee, entrants=4, **terms):
    """Its first entrant has a name that looks like markup."""
    cup = RemoteTournament(dee, entrants=entrants, **terms)
    ok(dee.request("PUT", f"/v1/players/{cup.teams[1][0].id}/name", {"name": NASTY}))
    return cup


def upload(page, text):
    file = {"name": "roster.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("dialog").get_by_text("Reading…")).to_have_count(0)


def leader(page):
    return page.get_by_role("table", name="Standings").locator("tbody tr").first


def test_a_director_runs_an_event_from_its_roster_to_a_bundle_that_audits(server, dee, visit, tmp_path):
    page = visit(server.url, "/tournaments", dee, viewport=PHONE)
    press(page, "New tournament")
    page.get_by_label("Title").fill(NASTY)
    page.locator("select[name=game]").select_option("shanghaien")
    page.get_by_label("Rounds").fill("1")
    submit(page, "Create")
    press(page, "Upload a roster")
    upload(page, f"Name;Club\n{NASTY};Hafen\nZoë Müller;Kiel\n")
    submit(page, "Enter them")
    expect(page.get_by_role("list", name="Entrants")).to_contain_text(NASTY)
    assert fits(page)

    open_tab(page, "Director")
    press(page, "Pair round 1")
    expect(page.get_by_role("table", name="Preview")).to_contain_text(NASTY)
    submit(page, "Publish")
    expect(page.get_by_text("Absent:")).to_contain_text("Zoë Müller")
    assert fits(page)
    press(page, "Real cards: Round 1, table 1")
    submit(page, "Use real cards")

    visit.allowed.append("409")
    for action, hers, winner in (("Enter result", "24", NASTY), ("Correct", "42", "Zoë Müller")):
        open_tab(page, "Pairings")
        press(page, f"{action}: Round 1, table 1")
        page.get_by_label(f"Score of {NASTY}").fill("31")
        page.get_by_label("Score of Zoë").fill(hers)
        submit(page, "Save the result", warned=action == "Correct")
        expect(page.get_by_role("list", name="Pairings")).to_contain_text(hers)
        assert fits(page)
        open_tab(page, "Standings")
        expect(leader(page)).to_contain_text(winner)
        expect(leader(page)).to_contain_text("reported")
        assert fits(page)

    open_tab(page, "Crosstable")
    expect(page.get_by_role("table", name="Crosstable")).to_contain_text(f"{NASTY}1:0*")
    assert NASTY in server.http.get(page.get_by_role("link", name="CSV").get_attribute("href")).text
    open_tab(page, "Director")
    press(page, "Close the tournament")
    submit(page, "Close for good")
    expect(page.get_by_text("The tournament is closed")).to_be_visible()
    receipts = downloaded(page, "Download your receipts", tmp_path / "receipts.jsonl")

    visitor = visit(server.url, "/tournaments", viewport=PHONE)
    expect(visitor.get_by_role("link", name=NASTY)).to_be_visible()
    expect(visitor.get_by_text("decklog player add NAME --director")).to_be_visible()
    assert fits(visitor)
    visitor.get_by_role("link", name=NASTY).click()
    bundle = downloaded(visitor, "Download the bundle", tmp_path / "cup.zip")
    key = downloaded(visitor, "Download the host's key", tmp_path / "host.pub")
    assert fits(visitor)
    audit = server.run("audit", bundle, "--key", key, "--receipt", receipts)
    assert audit.returncode == 0, audit.stdout + audit.stderr


def test_those_entered_elsewhere_get_slips_at_once_and_whoever_is_left_out_keeps_their_code(server, dee, visit):
    cup = RemoteTournament(dee, entrants=3)
    ok(dee.post(f"/v1/tournaments/{cup.id}/bots", {"bots": ["random"]}))
    desk = visit(server.url, f"/tournaments/{cup.id}/slips", dee, viewport=PHONE)
    press(desk, "New codes for them")
    people = desk.get_by_role("dialog").get_by_role("checkbox")
    expect(people).to_have_count(3)
    people.first.uncheck()
    submit(desk, "Make the codes")
    expect(desk.locator(".slips code")).to_have_count(2)
    assert [cup.teams[n][0].get("/v1/me").status_code for n in (1, 2, 3)] == [200, 401, 401]


def test_an_entrant_checks_in_from_a_slip_and_lands_at_their_table(server, dee, visit):
    cup = RemoteTournament(dee, entrants=1)
    desk = visit(server.url, f"/tournaments/{cup.id}", dee)
    press(desk, "Add an entrant")
    desk.get_by_role("textbox", name="Name").fill(NASTY)
    submit(desk, "Enter")
    desk.get_by_role("link", name="Print the slips").click()
    expect(desk.get_by_text("Phones cannot reach")).to_be_visible()
    hall = f"http://{HALL}:{server.port}"
    press(desk, "Change the address")
    desk.get_by_label("Where phones find").fill(hall)
    submit(desk, "Use it")
    expect(desk.get_by_text("Phones cannot reach")).to_have_count(0)
    link = desk.locator(".slips code").inner_text()
    drawn = desk.get_by_role("img", name=f"The code of {NASTY}").evaluate(DARK_MODULES)
    assert drawn == [list(row) for row in segno.make_qr(link, error="m").matrix_iter(border=4)]

    phone = visit(hall, link.removeprefix(f"{hall}/#"), viewport=PHONE)
    press(phone, "Check in")
    expect(phone.get_by_text("You are checked in")).to_be_visible()
    assert re.fullmatch("[0-9a-f]{32}", cup.get("/steps")[-1]["events"][0]["entropy"])
    game = cup.pair()[0]["legs"][0]["game"]
    expect(phone.get_by_role("link", name="Go to your table")).to_have_attribute("href", f"#/games/{game}")
    assert fits(phone)

    visit.allowed.append("401")
    open_tab(desk, "Entrants")
    press(desk, f"New code: {NASTY}")
    submit(desk, "Make the codes")
    expect(desk.locator(".slips code")).not_to_have_text(link)
    phone.goto(desk.locator(".slips code").inner_text())
    expect(phone.get_by_role("button", name="I am ready")).to_be_visible()
    assert phone.url.endswith(f"#/games/{game}")
    ok(dee.request("PUT", f"/v1/tournaments/{cup.id}/real", {"real": True}))
    phone.get_by_role("link", name="Back to the tournament").click()
    expect(phone.get_by_text("with real cards")).to_be_visible()


def test_a_ruling_changes_a_visitors_standings_and_news_does_not_wipe_its_reason(server, dee, visit, tmp_path):
    cup = cup_of(dee)
    first = cup.pair()[0]["legs"][0]
    loser = cup.teams[1][0]
    cup.resign(first, cup.ready(first).index(loser))
    visitor = visit(server.url, f"/tournaments/{cup.id}/standings")
    expect(leader(visitor)).to_contain_text("Player")
    desk = visit(server.url, f"/tournaments/{cup.id}/desk", dee)
    expect(desk.get_by_text("1 table is still out")).to_be_visible()

    cup.write("/disputes", {"game": first["game"], "step": 2, "reason": f"Misclick {NASTY}"}, by=loser)
    expect(desk.locator("blockquote")).to_have_text(f"Misclick {NASTY}")
    expect(desk.get_by_role("link", name="See step 2")).to_have_attribute("href", re.compile(first["game"]))
    assert "Misclick" in downloaded(desk, "Download the case", tmp_path / "case.html").read_text()
    press(desk, "Rule on it")
    desk.locator("select[name=ruling]").select_option("award")
    desk.locator("select[name=winner]").select_option(label=NASTY)
    desk.get_by_label("Reason").fill("Agreed by both")
    cup.write("/rulings", {"ruling": "award", "fixture": {"round": 1, "table": 2}, "winner": "draw", "reason": "Late"})
    expect(desk.get_by_text("Round 1 is complete")).to_be_attached()
    visit.allowed.append("409")
    submit(desk, "Make the ruling", warned=True)

    expect(leader(visitor)).to_contain_text(NASTY)
    open_tab(desk, "Disputes")
    expect(desk.get_by_text("Agreed by both")).to_be_visible()
    desk.get_by_role("link", name="See step 2").click()
    expect(desk.get_by_role("slider")).to_have_value("2")


def test_a_rematch_by_hand_is_published_only_anyway_and_can_be_paused_and_taken_back(server, dee, visit):
    cup = cup_of(dee, rounds=2)
    tables = cup.pair()
    for table in tables:
        cup.resign(table["legs"][0])
    page = visit(server.url, f"/tournaments/{cup.id}/desk", dee)
    press(page, "Pair by hand")
    page.get_by_label("A table on each line").fill("\n".join("{} {}".format(*table["sides"]) for table in tables))
    press(page, "Preview")
    expect(page.get_by_role("table", name="Preview")).to_contain_text("rematches 1")
    page.get_by_label("Publish it anyway").check()
    submit(page, "Publish")
    press(page, "Pause")
    expect(page.get_by_text("Every table is paused")).to_be_visible()
    press(page, "Resume")
    expect(page.get_by_text("2 tables are still out")).to_be_visible()
    press(page, "Unpair")
    submit(page, "Unpair")
    assert cup.get()["round"] == 1

    open_tab(page, "Entrants")
    for action, verb, state in (("Sit out", "Grant leave", "on leave"), ("Withdraw", "Withdraw", "withdrawn")):
        press(page, f"{action}: {NASTY}")
        submit(page, verb)
        expect(page.get_by_text(state, exact=True)).to_be_visible()
        press(page, f"Return: {NASTY}")
        expect(page.get_by_text(state, exact=True)).to_have_count(0)


def test_a_duplicate_rounds_deals_are_printed_alone(server, dee, visit):
    cup = cup_of(dee, kind="tichu", system="duplicate", boards=2, real=True)
    cup.pair()
    page = visit(server.url, f"/tournaments/{cup.id}/desk", dee)
    press(page, "Print the deals")
    submit(page, "Show them")
    page.emulate_media(media="print")
    expect(page.locator(".deal").last).to_contain_text(cup.write("/rounds/1/deals")["boards"][1]["lines"][0])
    expect(page.locator(".deal").last).to_contain_text("k (sword, black)")
    expect(page.get_by_role("list", name="Unfinished tables")).to_be_hidden()


def test_the_bracket_and_the_projector_follow_a_knockout(server, dee, visit):
    cup = cup_of(dee, entrants=3, system="knockout")
    leg = cup.pair()[1]["legs"][0]
    page = visit(server.url, f"/tournaments/{cup.id}/crosstable", viewport=PHONE)
    final = page.get_by_role("region", name="Final", exact=True)
    expect(final).to_contain_text(f"{NASTY}to be decided")
    assert fits(page)
    open_tab(page, "Pairings")
    page.get_by_role("link", name="By name").click()
    expect(page.get_by_role("table", name="Pairings")).to_contain_text(NASTY)

    page.get_by_role("link", name="Projector").click()
    expect(page.locator(".projector")).to_contain_text(NASTY)
    expect(page.locator("a:visible, button:visible")).to_have_count(0)
    cup.resign(leg)
    winner = cup.tables(1)[1]["winner"]
    expect(final).to_contain_text(f"{NASTY}Player {winner}a")


def test_each_other_ruling_is_made_from_its_form(server, dee, visit):
    cup = cup_of(dee, entrants=2, kind="tichu")
    cup.ready(cup.pair()[0]["legs"][0])
    Caller.sign_up(server.http, "A reserve")
    page = visit(server.url, f"/tournaments/{cup.id}/desk", dee)
    visit.allowed.append("409")
    for ruling in ("time", "pause", "resume", "replay", "penalty", "substitute", "disqualify"):
        before = cup.get()["version"]
        press(page, "Make a ruling")
        page.locator("select[name=ruling]").select_option(ruling)
        if ruling == "penalty":
            page.get_by_label("Points").fill("0.5")
        if ruling == "substitute":
            page.locator("select[name=coming]").select_option(label="A reserve")
        page.get_by_label("Reason").fill("As the rules say")
        submit(page, "Make the ruling", warned=ruling in ("replay", "disqualify"))
        assert cup.get("/steps", after=before)[0]["events"][0]["ruling"]["ruling"] == ruling


def test_a_scoresheet_gives_a_real_tables_result_and_bots_are_entered(server, dee, visit):
    cup = cup_of(dee, entrants=2, real=True)
    page = visit(server.url, f"/tournaments/{cup.id}", dee)
    press(page, "Add bots")
    page.get_by_label("How many").fill("2")
    submit(page, "Enter")
    expect(page.get_by_role("heading", name="4 entrants")).to_be_visible()
    cup.pair()
    open_tab(page, "Pairings")
    press(page, "Scoresheet: Round 1, table 1")
    upload(page, scoresheet("jolly-roger").decode())
    submit(page, "Attach")
    leg = cup.tables(1)[0]["legs"][0]
    assert leg["status"] == "ended"
    expect(page.get_by_role("link", name=leg["told"])).to_have_attribute("href", f"#/replay/{leg['game']}")
