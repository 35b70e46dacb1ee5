import json
import re

from playwright.sync_api import expect

from support.browser import HALL, NASTY, PHONE, fits
from support.clicking import click_move
from support.server import Caller, RemoteGame, ok, until


def start_game(page, name, title="Shanghaien"):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("#me")).to_have_text(name)
    page.get_by_role("radio", name=title).check()


def game_id(page):
    page.wait_for_url(re.compile("#/games/"))
    return page.url.rpartition("/")[2]


def test_two_phones_on_plain_http_meet_by_a_link_add_entropy_and_keep_receipts(server, visit, tmp_path):
    hall, asked = server.url.replace("127.0.0.1", HALL), []
    ann = visit(hall, viewport=PHONE)
    ann.on("request", lambda request: asked.append(request.url))
    assert ann.evaluate("() => [isSecureContext, !!crypto.subtle, !!navigator.clipboard]") == [False] * 3
    start_game(ann, NASTY)
    assert fits(ann)
    ann.get_by_label("Clock").select_option(index=1)
    ann.get_by_role("button", name="Start").click()
    game = game_id(ann)
    ann.get_by_role("button", name="Copy").click()
    expect(ann.locator("#toasts")).to_contain_text(re.compile("Copied|Selected"))

    bob = visit(hall, ann.get_by_label("Send this link").input_value().partition("#")[2], viewport=PHONE)
    bob.get_by_role("button", name="Sit here").click()
    bob.get_by_label("Your name").fill("Bobby")
    bob.keyboard.press("Enter")
    expect(bob.locator(".standing")).to_have_text(f"Waiting for {NASTY}")
    expect(ann.locator(".standing")).to_have_text("Your turn")
    expect(bob.locator(".seats").get_by_role("timer").first).not_to_have_text("10:00")
    expect(bob.get_by_role("timer").last).to_have_text("10:00")
    click_move(ann, "shanghaien", "throw")
    expect(bob.locator(".story")).to_contain_text(f"{NASTY} throws")
    assert fits(ann)

    bob.get_by_role("button", name="Resign").click()
    bob.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(ann.locator(".standing")).to_have_text(f"Won by {NASTY} by resignation.")
    with ann.expect_download() as download:
        ann.get_by_role("button", name="Receipts").click()
    download.value.save_as(tmp_path / "receipts.jsonl")
    key = server.run("key").stdout.strip()
    verdict = json.loads(
        server.run("audit", game, "--key", key, "--receipt", tmp_path / "receipts.jsonl", "--json").stdout
    )
    unsigned = "North (seat 0) and South (seat 1) have joined without a key, so those moves rest on the host's word."
    assert (verdict["ok"], verdict["caveats"]) == (True, [unsigned])
    token = json.loads(ann.evaluate("() => localStorage['decklog.me']"))["token"]
    assert asked
    assert not any(token in url for url in asked)


def test_a_game_against_a_bot_shows_in_the_lobby_as_your_turn(server, visit):
    page = visit(server.url)
    start_game(page, name := f"Lone {NASTY}")
    page.get_by_label("Your opponent").select_option("random")
    page.get_by_role("button", name="Start").click()
    game = game_id(page)
    expect(page.locator(".standing")).to_have_text("Your turn")
    page.get_by_role("link", name="Games").click()
    row = page.get_by_role("listitem").filter(has=page.locator(f'a[href$="{game}"]')).first
    expect(row).to_contain_text(f"{name} against Random bot")
    expect(row).to_contain_text("Your turn")


def moves_in(game):
    return [step["move"] for step in ok(game.players[0].get(f"{game.path}/steps")) if step["move"]]


def test_a_move_whose_answer_is_lost_counts_once_across_a_reload(server, visit):
    visit.allowed.append("ERR_FAILED")
    game, keys = RemoteGame(server.http, "shanghaien"), []
    page = visit(server.url, f"/games/{game.id}", game.players[0])
    page.on("request", lambda request: request.method == "POST" and keys.append(request.headers["idempotency-key"]))
    reloads = []
    page.on("framenavigated", lambda frame: keys and reloads.append(frame))
    page.route("**/moves", lambda route: route.continue_() if reloads else (route.fetch(), route.abort()))
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/moves")):
        page.get_by_role("button", name="Throw").click()
    with page.expect_response("**/moves") as answer:
        page.reload()
    assert answer.value.status == 200
    assert (len(set(keys)), moves_in(game)) == (1, ["throw"])
    expect(page.locator(".refusal")).to_be_empty()


def test_a_move_made_while_the_server_is_down_arrives_once_it_is_back(server, visit):
    visit.allowed += ["ERR_CONNECTION", "ERR_INCOMPLETE", "ERR_EMPTY_RESPONSE", "ERR_SOCKET_NOT_CONNECTED"]
    game = RemoteGame(server.http, "shanghaien")
    page = visit(server.url, f"/games/{game.id}", game.players[0])
    expect(page.locator(".story li")).to_have_count(4)
    server.kill()
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    page.get_by_role("button", name="Throw").click()
    server.start()
    expect(page.locator(".story li")).to_have_count(6)
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    assert until(lambda: moves_in(game)) == ["throw"]
    page.close()


def test_a_replaced_token_signs_the_visitor_out(server, visit):
    visit.allowed.append("401")
    ann = Caller.sign_up(server.http)
    page = visit(server.url, caller=ann)
    ok(ann.post(f"/v1/players/{ann.id}/token"))
    expect(page.get_by_role("heading", name="Welcome")).to_be_visible()


def test_an_unknown_page_says_so(server, visit):
    expect(visit(server.url, "/constructor").get_by_text("There is no such page.")).to_be_visible()
    assert (
        server.http.get("/static/../page.py").status_code
        == server.http.get("/static/%2e%2e/page.py").status_code
        == 404
    )


def test_a_guest_leaves_a_waiting_table_and_its_creator_cancels_it(server, visit):
    ann = visit(server.url, viewport=PHONE)
    start_game(ann, "Annika", "Tichu Booster")
    ann.get_by_label("Who may join").select_option(label="Anybody")
    ann.get_by_role("button", name="Start").click()
    game = game_id(ann)
    bob = visit(server.url, f"/games/{game}", Caller.sign_up(server.http, "Bob"))
    bob.get_by_role("button", name="Sit here").first.click()
    expect(ann.locator(".seats")).to_contain_text("Bob")
    expect(bob.get_by_role("button", name="Leave the table")).to_be_visible()
    expect(bob.get_by_role("button", name="Cancel the table")).to_have_count(0)
    bob.get_by_role("button", name="Leave the table").click()
    expect(bob.get_by_role("button", name="Sit here")).to_have_count(3)
    expect(ann.locator(".seats")).not_to_contain_text("Bob")
    assert fits(ann)

    ann.get_by_role("button", name="Cancel the table").click()
    ann.get_by_role("dialog").get_by_role("button", name="Cancel the table").click()
    for page in (ann, bob):
        expect(page.locator(".standing")).to_have_text("The table was cancelled before its start.")
    bob.get_by_role("link", name="Games").click()
    row = bob.get_by_role("listitem").filter(has=bob.locator(f'a[href$="{game}"]'))
    expect(row.locator(".badge")).to_have_text("cancelled")
    row.get_by_role("link").click()
    expect(bob.get_by_text("The game never started.")).to_be_visible()
    bob.keyboard.press("End")
    expect(bob.locator(".ending")).to_have_text("The table was cancelled before its start.")


def test_house_rules_are_chosen_in_the_lobby_and_named_at_the_table(server, visit):
    page = visit(server.url, viewport=PHONE)
    start_game(page, "Annette", re.compile(r"Tichu\s*4"))
    for seat in (1, 2, 3):
        page.locator(f'[name="seat.{seat}"]').select_option("heuristic")
    page.get_by_text("Options", exact=True).click()
    for label, value in (("grand", "no"), ("double win", "100"), ("last dragon", "keep")):
        page.get_by_label(label).select_option(value)
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".house-rules")).to_have_text(re.compile("no Grand Tichu; .* scores 100; .* keeps its trick"))
    expect(page.get_by_role("button", name="Give")).to_be_visible()
    expect(page.locator(".hand .piece")).to_have_count(14)
    expect(page.get_by_role("button", name="Grand")).to_have_count(0)
    assert fits(page)
