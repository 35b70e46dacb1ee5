"""A newcomer on a phone: rules, tips, hints and results, and taps that count exactly once."""

import re

import pytest
from playwright.sync_api import expect

from support import clicking_tichu
from support.browser import NOTATION, fits, press
from support.clicking_tichu import control
from support.server import Caller, RemoteGame, ok

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}


def sit(visit, server, game, seat=0):
    page = visit(server.url, f"/games/{game.id}", game.players[seat], **PHONE)
    shows(page, game)
    return page


def shows(page, game):
    expect(page.locator("section.table")).to_have_attribute("data-version", str(game.sight()["version"]))


def play_until(game, reached):
    while not reached(game.sight()["view"]):
        game.play(1)
    return game


def all_in_sight(*locators):
    for each in locators:
        expect(each).to_be_in_viewport(ratio=0.99)


def totals(page):
    """The last row of the result, once the rows above it have been found to add up to it."""
    rows = page.locator(".result :is(tbody, tfoot) tr").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('td')].map(cell => Number(cell.textContent)))"
    )
    assert [sum(column) for column in zip(*rows[:-1], strict=True)] == rows[-1]
    return rows[-1]


@pytest.mark.parametrize("kind", ["shanghaien", "jolly-roger", "tichu", "tichu-booster"])
def test_a_first_game_against_bots_has_rules_tips_and_hints_in_the_games_words(server, visit, kind):
    ann = Caller.sign_up(server.http, "Ann")
    made = ok(ann.post("/v1/games", {"game": kind, "clock": {"bank": 600}}))
    path = f"/v1/games/{made['id']}"
    ok(ann.post(f"{path}/seats", {"seat": 0}))
    while None in ok(ann.get(path))["players"]:
        ok(ann.post(f"{path}/bots", {"bot": "heuristic"}))
    page = visit(server.url, f"/games/{made['id']}", ann, **PHONE)
    expect(page.locator(".advice")).to_contain_text("Tip: ")
    expect(page.locator(".story")).to_contain_text("is dealt")
    expect(page.locator(".seats")).to_contain_text("Club bot 3" if "tichu" in kind else "Club bot")
    all_in_sight(page.locator(".standing"), page.get_by_role("timer").first, *page.locator(".table button").all())

    press(page, "Rules")
    expect(page.get_by_role("dialog").locator(".inline").first).to_be_visible()
    assert NOTATION.findall(page.locator("body").inner_text()) == []
    page.get_by_label("Explain each choice").uncheck()
    page.keyboard.press("Escape")
    expect(page.locator(".advice")).to_be_empty()

    press(page, "Hint")
    expect(page.locator(".advice")).to_contain_text(re.compile("Hint: (Throw the|Make the groups|Call|Do not call)"))
    assert fits(page)


def test_a_name_that_looks_like_a_card_stays_a_name_and_people_get_no_hint(server, visit):
    game = RemoteGame(server.http, "jolly-roger")
    ok(game.players[0].request("PUT", f"/v1/players/{game.players[0].id}/name", {"name": "red5 (*"}))
    page = sit(visit, server, game)
    dealt = page.locator(".story li").first
    expect(dealt).to_contain_text("red5 (* splits.")
    expect(dealt.get_by_role("img")).to_have_count(5)
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)


@pytest.mark.parametrize("kind", ["shanghaien", "jolly-roger", "tichu"])
def test_a_result_adds_up_and_stays_until_it_is_read(server, visit, kind):
    game = RemoteGame(server.http, kind, options={"hands": 2} if kind == "tichu" else {})
    last = 2 if kind == "tichu" else 8
    page = sit(visit, server, game, 1)
    play_until(game, lambda view: view.get("round", view.get("number")) == last)
    shows(page, game)
    expect(page.locator(".result h2")).to_contain_text(f" {last - 1} is over")
    if kind == "shanghaien":
        expect(page.locator(".result .won")).to_have_count(6)
    assert totals(page) == game.sight()["scores"][1::-1]
    all_in_sight(page.locator(".result h2"), page.get_by_role("button", name="Continue"))
    press(page, "Continue")
    expect(page.locator("section.table:focus-within")).to_be_visible()
    expect(page.locator(".result")).to_be_hidden()

    shows(page, game.play())
    all_in_sight(page.get_by_role("heading", name="The final score"))
    assert totals(page) == game.sight()["scores"][1::-1]
    assert NOTATION.findall(page.locator("main").inner_text()) == []


@pytest.mark.parametrize("how", ["finger", "key"])
def test_a_double_tap_is_one_move(server, visit, how):
    game = RemoteGame(server.http, "jolly-roger")
    tiles = game.sight()["view"]["offer"]
    ok(game.move(0, f"split {tiles[0]} / {' '.join(tiles[1:])}"))
    ok(game.move(1, "pick 2"))
    page = sit(visit, server, game, 1)
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # However slow this machine is, the second tap comes at once.
    parrot, sent = page.get_by_role("button", name="Parrot on the red ship"), []
    page.on("request", lambda request: request.url.endswith("/moves") and sent.append(request))
    tap = parrot.tap if how == "finger" else lambda: parrot.press("Enter")
    idle = page.locator("section.table[aria-busy=false]")
    parrot.scroll_into_view_if_needed()
    box = parrot.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    twice = (
        (lambda: page.touchscreen.tap(*spot)) if how == "finger" else tap
    )  # The finger stays, wherever the button goes.

    twice()
    expect(idle.locator(".perch")).to_have_count(1)
    twice()
    expect(idle.locator(".perch")).to_have_count(1)
    assert len(sent) == 1
    page.clock.run_for(1000)
    tap()
    expect(idle.locator(".perch")).to_have_count(2)


def test_a_click_the_focus_and_the_gifts_outlast_any_move_and_a_call_is_confirmed(server, visit):
    game = RemoteGame(server.http, "tichu")
    for seat in range(4):
        ok(game.move(seat, "decline"))
    page = sit(visit, server, game)
    gifts = game.sight()["view"]["seats"][0]["cards"][:3]
    for other, card in enumerate(gifts, 1):
        control(page, card).hover()
        page.mouse.down()
        ok(game.move(other, "tichu"))
        shows(page, game)
        page.mouse.up()
        expect(control(page, card)).to_have_attribute("aria-pressed", "true")
        expect(control(page, card)).to_be_focused()

    control(page, "tichu").click()
    page.keyboard.press("Escape")
    assert game.sight()["view"]["seats"][0]["call"] == "decline"
    clicking_tichu.click_move(page, "tichu")
    expect(page.locator(".near .call")).to_have_text("Tichu")
    expect(page.locator(".gift [data-card]")).to_have_count(3)


def test_a_booster_the_clock_and_a_lost_connection_are_in_sight(server, visit):
    visit.allowed.append("ERR_FAILED")
    game = RemoteGame(server.http, "tichu-booster", options={"enough": 0, "content": 0}, clock={"bank": 600})
    ok(game.move(0, "grand"))
    while not any(move.startswith("boost") for move in game.sight()["legal"]):
        game.play(1)
    page = sit(visit, server, game)
    page.route("**/v1/stream*", lambda route: route.abort())
    page.reload()
    always = page.locator(".standing"), page.get_by_role("timer").first, page.get_by_text("The connection is lost")
    all_in_sight(*always, page.get_by_text("Play it", exact=True).first, *page.locator(".table button").all())
    page.get_by_role("heading", name="So far").scroll_into_view_if_needed()
    all_in_sight(*always)
