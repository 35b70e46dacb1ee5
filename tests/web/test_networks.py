"""Play on a phone whose network fails, and in many tabs."""

import random

import pytest
from playwright.sync_api import expect

from support.browser import HALL, PHONE, lose_the_answer, press, submit
from support.clicking import click_move
from support.server import RemoteGame, ok, until

# The test ends the page's timeouts itself, with the error of one kind of browser.
TIMEOUTS_BY_HAND = """
const timeouts = [];
AbortSignal.timeout = () => timeouts[timeouts.push(new AbortController()) - 1].signal;
window.timeOut = (name) => timeouts.splice(0).forEach((each) => each.abort(new DOMException("", name)));
"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


def sit(visit, server, game):
    page = visit(server.url, f"/games/{game.id}", game.players[0], viewport=PHONE)
    shows(page, game)
    return page


def shows(page, game):
    expect(page.locator(".table")).to_have_attribute("data-version", str(game.sight()["version"]))


def own_moves(game):
    return [step["move"] for step in ok(game.players[0].get(f"{game.path}/steps")) if step["by"] == 0 and step["move"]]


def test_a_resignation_waits_behind_a_move_that_fails_even_across_a_reload(server, visit):
    visit.allowed.append("ERR_FAILED")
    game = RemoteGame(server.http, "shanghaien")
    page = sit(visit, server, game)
    page.route("**/moves", lambda route: route.abort())
    press(page, "Throw")
    expect(page.get_by_text("Sending…")).to_be_in_viewport()
    press(page, "Resign")
    submit(page, "Resign")
    page.wait_for_function("() => Object.keys(sessionStorage).some((key) => key.includes('resign'))")
    page.reload()
    page.unroute("**/moves")
    expect(page.locator(".standing")).to_contain_text("by resignation")
    assert own_moves(game) == ["throw", "resign"]


@pytest.mark.parametrize("error", ["TimeoutError", "AbortError"])
def test_a_move_that_hangs_is_sent_again(server, visit, error):
    game = RemoteGame(server.http, "shanghaien")
    page = sit(visit, server, game)
    page.evaluate(f"() => {{ {TIMEOUTS_BY_HAND} }}")
    hanging = []
    page.route("**/moves", lambda route: route.continue_() if hanging else hanging.append(route))
    with page.expect_request("**/moves"):
        press(page, "Throw")
    with page.expect_response("**/moves"):
        page.evaluate("(name) => timeOut(name)", error)
    assert own_moves(game) == ["throw"]


def test_a_game_goes_on_over_a_network_that_loses_requests_and_answers(server, visit):
    visit.allowed += ["ERR_FAILED", "503"]
    game, rng, made = RemoteGame(server.http, "jolly-roger"), random.Random(0), []
    page = sit(visit, server, game)
    failures = [lose_the_answer, lambda route: route.abort(), lambda route: route.fulfill(status=503)]
    page.route("**/v1/games/**", lambda route: rng.choice([*failures, *[type(route).continue_] * 3])(route))
    page.evaluate("() => { const wait = setTimeout; setTimeout = (act, ms) => wait(act, ms === 1000 ? 10 : ms) }")
    while len(made) < 6:
        seat, move, _ = game.next_move()
        if seat:
            ok(game.move(seat, move))
        else:
            click_move(page, "jolly-roger", move)
            made.append(move)
        shows(page, game)
        expect(page.get_by_text("Sending…")).to_have_count(0)
    assert own_moves(game) == made


def test_seven_tabs_on_plain_http_share_one_stream_which_outlives_its_tab(server, visit):
    hall, streams = server.url.replace("127.0.0.1", HALL), {}
    games = [RemoteGame(server.http, "shanghaien") for _ in range(3)]
    tabs = [visit(hall, caller=games[0].players[0], viewport=PHONE)]
    tabs += [visit.tab(tabs[0].context) for _ in range(6)]
    for number, tab in enumerate(tabs):
        tab.on("request", lambda request: "/stream" in request.url and streams.update({request: request.frame.page}))
        for ending in ("requestfailed", "requestfinished"):
            tab.on(ending, lambda request: streams.pop(request, None))
        tab.goto(f"{hall}/#/games/{games[number % 3].id}")
        shows(tab, games[number % 3])
    click_move(tabs[6], "shanghaien", "throw")
    expect(tabs[3].locator(".story")).to_contain_text("throws")
    until(lambda: tabs[0].wait_for_timeout(20) or len(streams) == 1)

    tabs[4].evaluate(SET_HIDDEN, True)
    tabs[0].close()
    games[1].play(2)
    shows(tabs[1], games[1])
    tabs[4].evaluate(SET_HIDDEN, False)
    shows(tabs[4], games[1])
    expect(tabs[4].locator(".story li")).to_have_text(tabs[1].locator(".story li").all_text_contents())


def test_the_clocks_stand_still_during_an_outage(server, visit):
    visit.allowed += ["ERR_CONNECTION", "ERR_INCOMPLETE", "ERR_EMPTY_RESPONSE", "ERR_SOCKET_NOT_CONNECTED"]
    page = sit(visit, server, RemoteGame(server.http, "shanghaien", clock={"bank": 600}))
    server.kill()
    expect(page.get_by_text("The connection is lost")).to_be_in_viewport()
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 3600_000 }")
    page.wait_for_event("requestfailed")
    page.wait_for_event("requestfailed")
    assert "0:00" not in page.get_by_role("timer").all_text_contents()
    page.close()
