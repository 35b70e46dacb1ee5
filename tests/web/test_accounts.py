"""An account is not lost by accident, on a phone in a hall with plain HTTP."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import HALL, PHONE, fits, lose_the_answer, press, submit
from support.server import Caller, RemoteGame, ok


@pytest.fixture
def phone(server, visit):
    return lambda path="/", caller=None: visit(server.url.replace("127.0.0.1", HALL), path, caller, viewport=PHONE)


def is_signed_in(page, player):
    expect(page.locator("#me")).to_have_attribute("href", f"#/players/{player.id}")


def test_the_link_of_another_player_asks_first_and_both_accounts_are_kept(server, phone):
    ann, bob = Caller.sign_up(server.http, "Ann"), Caller.sign_up(server.http, "Bob")
    page = phone(caller=ann)
    for answer, player in (("Stay Ann", ann), ("Switch to Bob", bob)):
        page.evaluate("(token) => location.hash = `#/sign-in?token=${token}`", bob.token)
        press(page, answer)
        expect(page.locator("h1")).to_have_text("Games")
        is_signed_in(page, player)
    page.locator("#me").click()
    press(page, "Switch to Ann")
    is_signed_in(page, ann)


@pytest.mark.parametrize("then", ["try again", "reload"])
def test_a_token_is_replaced_although_the_answer_is_lost(server, phone, visit, then):
    visit.allowed += ["ERR_FAILED", "401"]
    ann = Caller.sign_up(server.http)
    page = phone(f"/players/{ann.id}", ann)
    page.route("**/token", lose_the_answer, times=1)
    press(page, "Replace my token")
    press(page, "Replace")
    expect(page.get_by_role("dialog")).to_contain_text("may or may not have been done")
    assert ann.get("/v1/me").status_code == 401
    if then == "reload":
        page.reload()
    else:
        submit(page, "Replace")
    press(page, "Keep my sign-in link")
    token = re.search(r"token=(\w+)", page.get_by_role("dialog").get_by_role("textbox").input_value())[1]
    assert ok(Caller(server.http, token).get("/v1/me"))["id"] == ann.id


def test_a_newcomer_is_held_to_a_clear_name_and_keeps_a_link_that_signs_them_in_again(server, phone, visit):
    visit.allowed += ["ERR_FAILED", "409", "422"]
    Caller.sign_up(server.http, "Nina")
    page = phone()
    for name, words in (("\u200b", "Nobody could see"), ("heuristic", "for a bot"), ("nina", "Another player is")):
        page.get_by_label("Your name").fill(name)
        press(page, "Continue")
        expect(page.get_by_text(words)).to_be_visible()
    submit(page, "Cancel")
    page.route("**/players", lose_the_answer, times=1)
    page.get_by_label("Your name").fill("Nina Newcomer")
    press(page, "Continue")
    expect(page.get_by_text("may or may not have been done")).to_be_visible()
    press(page, "Continue")
    expect(page.get_by_text("Safari does so after seven days")).to_be_visible()
    assert fits(page)
    press(page, "Keep my sign-in link")
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    submit(page, "I have kept it")
    expect(page.get_by_text("Safari")).to_have_count(0)

    for pasted in (link, f"\u201c{re.search('token=(.+)&', link)[1]}\u201d"):
        other = phone()
        press(other, "I have a link or a token")
        other.get_by_label("Your sign-in link or token").fill(pasted)
        submit(other, "Sign in")
        expect(other.locator("#me")).to_have_text("Nina Newcomer")


def test_signing_out_takes_the_hand_from_every_tab(server, phone, visit):
    game = RemoteGame(server.http, "tichu")
    page = phone(f"/players/{game.players[0].id}", game.players[0])
    table = visit.tab(page.context)
    table.goto(f"{page.url.partition('#')[0]}#/games/{game.id}")
    expect(table.locator(".hand .piece")).to_have_count(8)
    press(page, "Sign out")
    submit(page, "Sign out")
    expect(table.locator("#me")).to_be_hidden()
    expect(table.locator("h1")).to_have_text("Tichu")
    expect(table.locator(".hand .piece")).to_have_count(0)


def test_a_lost_answer_to_start_makes_one_table_whose_seat_is_kept_for_the_link(server, phone, visit):
    visit.allowed.append("ERR_FAILED")
    ann, bob = Caller.sign_up(server.http, "Ann"), Caller.sign_up(server.http, "Bob")
    page = phone(caller=ann)
    page.get_by_role("radio", name="Shanghaien").check()
    for route in ("**/v1/games", "**/v1/games/*/seats"):
        page.route(route, lose_the_answer, times=1)
    press(page, "Start")
    expect(page.get_by_text("may or may not have been done")).to_be_visible()
    [made] = ok(ann.get("/v1/games", limit=1))["games"]
    press(page, "Start")
    path = page.get_by_label("Send this link").input_value().partition("#")[2]
    assert path.startswith(f"/games/{made['id']}?")

    guest = phone(f"/games/{made['id']}", bob)
    expect(guest.get_by_text("kept for an invited player")).to_be_visible()
    guest.evaluate("(path) => location.hash = path", path)
    press(guest, "Sit here")
    expect(page.locator(".standing")).to_contain_text("Your turn")


def test_a_list_has_dates_no_score_for_a_loss_on_time_and_grows_in_place(server, phone):
    ann = Caller.sign_up(server.http)
    for _ in range(21):
        ok(ann.request("DELETE", "/v1/games/" + ok(ann.post("/v1/games", {"game": "tichu"}))["id"]))
    RemoteGame(server.http, "shanghaien", clock={"per_move": 0.001})
    page = phone()
    rows = page.locator(".games li")
    expect(rows.first).to_contain_text(re.compile(r"Shanghaien · \d+ \w+ 20\d\d, \d\d:\d\d · won by .* on time"))
    page.get_by_role("button", name="Older games").scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    press(page, "Older games")
    expect(rows.nth(21)).to_be_attached()
    assert page.evaluate("scrollY") >= scrolled > 0
