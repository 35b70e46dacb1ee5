"""A director hears what an action destroys, and a player hears of each ruling."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import NASTY, PHONE, fits, press
from support.remote_tournament import RemoteTournament
from support.server import ok
from support.tournament_routes import FIRST_TABLE


def test_real_cards_at_every_table_first_names_the_running_games(server, dee, visit):
    cup = RemoteTournament(dee)
    for table in cup.pair():
        cup.play(table["legs"][0], 2)
    visit.allowed.append("409")
    desk = visit(server.url, f"/tournaments/{cup.id}/desk", dee)
    press(desk, "Real cards at every table")
    warning = desk.get_by_role("dialog", name="Before you go on")
    for answer, real in (("Cancel", False), ("Go on", True)):
        press(desk, "Change")
        expect(warning.get_by_role("listitem")).to_have_text([re.compile("Player .* the running game is aborted")] * 2)
        press(warning, answer)
        expect(
            desk.get_by_role("button", name="Every table online") if real else desk.get_by_text("Nothing was changed")
        ).to_be_visible()
        assert cup.get()["plan"]["real"] is real


def test_a_replay_reaches_both_players_wherever_they_are_and_nobody_else(server, dee, visit):
    cup = RemoteTournament(dee)
    leg = cup.pair()[0]["legs"][0]
    cup.resign(leg)
    pages = [
        visit(server.url, f"/{section}/{leg['game']}", cup.teams[entrant][0], viewport=PHONE)
        for entrant, section in zip(leg["sides"], ("games", "replay"), strict=True)
    ]
    other = visit(server.url, "/", cup.teams[2][0])
    cup.write("/rulings", {"ruling": "replay", "fixture": FIRST_TABLE, "reason": NASTY})
    cup.write("/rulings", {"ruling": "penalty", "entrant": 2, "points": 1, "reason": "Late"})
    for page in pages:
        expect(page.locator("#notices")).to_contain_text(f"Reason: {NASTY}")
        expect(page.get_by_role("main")).to_contain_text("is replayed from the start")
        assert fits(page)
        page.get_by_role("link", name="Go to the game").click()
        expect(page.get_by_role("button", name="I am ready")).to_be_visible()
        expect(page.locator(".game-context")).to_have_text("Cup · Round 1, table 1 · Player 1a against Player 3a")
    expect(other.locator("#notices .notice")).to_have_text([re.compile("penalty of 1.*Late")])
    press(other, "I have read it")
    cup.write("/rulings", {"ruling": "penalty", "entrant": 2, "points": 0, "reason": "Excused"})
    other.reload()
    expect(other.locator("#notices .notice")).to_have_text([re.compile("Excused")])
    assert [each["reason"] for each in ok(cup.teams[2][0].get(f"{cup.path}/rulings"))] == [None, "Late", "Excused"]

    with server.http.stream("GET", "/v1/me/stream", headers=cup.teams[2][0].headers) as old_client:
        lines = old_client.iter_lines()
        assert next(line for line in lines if line.startswith(("data", "event"))).startswith('data: {"id"')


def test_an_award_to_the_loser_shows_on_the_winners_page(server, dee, visit):
    cup = RemoteTournament(dee)
    cup.resign(cup.pair()[0]["legs"][0], seat=1)
    cup.write("/rulings", {"ruling": "award", "fixture": FIRST_TABLE, "winner": 1, "reason": "Marked cards"})
    games = visit(server.url, f"/players/{cup.teams[1][0].id}").locator(".games")
    expect(games).to_contain_text("is awarded 0–1.")
    expect(games).not_to_contain_text("won by")


def test_the_forms_say_that_a_reason_is_public_and_a_replay_suggests_the_disputed_step(server, dee, visit):
    cup = RemoteTournament(dee)
    leg = cup.pair()[0]["legs"][0]
    cup.play(leg, 6)
    player = visit(server.url, f"/replay/{leg['game']}?at=6", cup.teams[1][0])
    press(player, "Dispute this step")
    expect(player.get_by_role("dialog")).to_contain_text("becomes public")
    player.get_by_label("What went wrong?").fill("Misclick")
    press(player, "File the dispute")
    desk = visit(server.url, f"/tournaments/{cup.id}/desk", dee)
    press(desk, "Rule on it")
    desk.locator("select[name=ruling]").select_option("replay")
    expect(desk.get_by_label("From after step")).to_have_value("5")
    expect(desk.get_by_role("dialog")).to_contain_text("becomes public")


def test_a_slip_leads_to_the_tournaments_table_and_not_to_a_casual_game(server, dee, visit):
    cup = RemoteTournament(dee)
    ann, bo = cup.teams[1][0], cup.teams[2][0]
    casual = ok(ann.post("/v1/games", {"game": "shanghaien"}))["id"]
    for player in (ann, bo):
        ok(player.post(f"/v1/games/{casual}/seats"))
    entrant = 1 if ok(ann.get("/v1/me/turns")) else 2
    [game] = [table["legs"][0]["game"] for table in cup.pair() if entrant in table["sides"]]
    phone = visit(server.url, f"/sign-in?token={cup.teams[entrant][0].token}&to=/tournaments/{cup.id}")
    expect(phone).to_have_url(re.compile(f"#/games/{game}$"))


def test_new_codes_tick_nobody_in_mid_round_and_a_replaced_code_is_not_printed(server, dee, visit):
    cup = RemoteTournament(dee)
    cup.pair()
    visit.allowed.append("401")
    desk = visit(server.url, f"/tournaments/{cup.id}/slips", dee)
    press(desk, "New codes for them")
    expect(desk.get_by_role("checkbox", checked=False)).to_have_count(4)
    press(desk, "Tick everybody")
    press(desk, "Make the codes")
    expect(desk.locator(".slips code")).to_have_count(4)
    ok(dee.post(f"/v1/players/{cup.teams[1][0].id}/token"))
    press(desk, "Print")
    expect(desk.locator(".slips code")).to_have_count(3)


@pytest.mark.parametrize(("system", "entrant"), [("swiss", 3), ("knockout", 1)])
def test_whoever_has_the_bye_is_told_so(server, dee, visit, system, entrant):
    cup = RemoteTournament(dee, entrants=3, system=system)
    cup.pair()
    phone = visit(server.url, f"/tournaments/{cup.id}", cup.teams[entrant][0])
    expect(phone.get_by_text("bye in round 1")).to_be_visible()


def test_a_duplicate_projector_shows_match_points_and_not_who_won_the_board(server, dee, visit):
    cup = RemoteTournament(dee, system="duplicate", boards=1, real=True)
    cup.pair()
    for table, score in ((1, 30), (2, 20)):
        cup.write("/reports", {"fixture": {"round": 1, "table": table}, "scores": [score, 10]})
    wall = visit(server.url, f"/tournaments/{cup.id}/projector")
    expect(wall.locator("td.score")).to_have_text(["1–0", "0–1"])
