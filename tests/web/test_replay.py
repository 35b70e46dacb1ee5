"""Replaying, reviewing, forking and disputing in a browser."""

import re

import pytest
from playwright.sync_api import expect

from decklog.domain.games.registry import game_ids
from support.browser import NASTY, NOTATION, PHONE, fits, press
from support.data import data
from support.remote_tournament import RemoteTournament
from support.secrets import cards_in
from support.server import Caller, RemoteGame, director, ok, short, until
from support.signing import SignedGame
from support.tournament_routes import scoresheet


@pytest.fixture
def ended(server):
    game = RemoteGame(server.http, "jolly-roger").play()
    ok(game.players[0].request("PUT", f"/v1/players/{game.players[0].id}/name", {"name": NASTY}))
    return game


def drop(page, name, text):
    script = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    expect(page.locator("h1")).to_be_visible()
    page.evaluate(script, [name, text])


def cards_drawn(place):
    return place.locator("[data-card]").evaluate_all("faces => faces.map(face => face.dataset.card)")


def expect_step(page, n):
    expect(page.locator("section.table")).to_have_attribute("data-version", str(n))
    expect(page.locator("[aria-current=step] .n")).to_have_text(str(n))
    expect(page).to_have_url(re.compile(rf"\?at={n}\b"))


def test_a_real_game_is_dropped_stepped_through_and_forked(server, visit):
    ann = Caller.sign_up(server.http, NASTY)
    page = visit(server.url, "/", ann)
    drop(page, "real.tch", data("bsw", "player-replaced.tch").read_text("utf-8"))
    page.wait_for_url(re.compile(r"#/replay/\w+\?at="))
    path = "/v1/games/" + re.search(r"replay/(\w+)", page.url)[1]
    outline, steps = ok(ann.get(f"{path}/outline")), ok(ann.get(f"{path}/steps"))
    first, second = outline["chapters"][:2]
    expect(page.get_by_text("only the rules can be checked")).to_be_visible()
    names = page.locator(".replay-scores span")
    expect(names).to_have_text(outline["lineups"][0]["seats"])
    keys = {"ArrowRight": first + 1, "Shift+ArrowRight": second, "ArrowLeft": second - 1, "Home": 0}
    for key, n in (keys | {"End": len(steps) - 1}).items():
        page.keyboard.press(key)
        expect_step(page, n)
        assert set(cards_drawn(page.locator(".replay-told"))) == cards_in(steps[n]["told"])
    expect(names).to_have_text(outline["lineups"][-1]["seats"])
    left = set(outline["lineups"][0]["seats"]) - set(outline["lineups"][-1]["seats"])
    first_hand = page.locator(".score-sheet tbody tr").last
    expect(first_hand).to_contain_text(re.compile(f"played by .*{re.escape(min(left))}"))

    page.get_by_role("slider").fill(str(first))
    page.get_by_label("Seen by").select_option("2")
    own = ok(ann.get(f"{path}/steps", seat=2))[first]["told"]
    assert cards_in(own) < cards_in(steps[first]["told"])
    expect(page.locator(".replay-told [data-card]")).to_have_count(len(cards_in(own)))
    assert set(cards_drawn(page.locator(".replay-told"))) == cards_in(own)

    step = next(step for step in steps[30:] if step["move"] == "pass")
    page.goto(f"{page.url.partition('?')[0]}?at={step['n']}&seat={step['by']}")
    expect_step(page, step["n"])
    expect(page.get_by_label("Seen by")).to_have_value(str(step["by"]))
    page.get_by_text("What was legal").click()
    expect(page.locator(".replay-legal .played")).to_have_text("Pass. (played)")

    press(page, "Previous step")
    expect_step(page, step["n"] - 1)
    press(page, "Fork here and play on")
    press(page, "Play on")
    page.wait_for_url(re.compile("#/games/"))
    fork = f"/v1/games/{page.url.rpartition('/')[2]}"
    start = ok(ann.get(fork))
    assert (start["parent"], start["seat"]) == (path.rpartition("/")[2], step["by"])
    press(page, "Pass")
    until(lambda: any(s["by"] == step["by"] for s in ok(ann.get(f"{fork}/steps", after=start["version"]))))


def replay_of(server, name):
    content, headers = data("bsw", name).read_bytes(), Caller.sign_up(server.http).headers
    return ok(server.http.post("/v1/imports", content=content, headers=headers))[0]["id"]


def test_a_referee_asks_why_on_a_phone_and_one_seats_view_keeps_the_other_hands(server, visit):
    game = replay_of(server, "plain.tch")
    page = visit(server.url, f"/replay/{game}?at=331", viewport=PHONE)
    expect(page.locator(".felt .on-top")).to_be_in_viewport(ratio=1)
    expect(page.locator(".replay-told")).to_match_aria_snapshot('- text: player02 plays the\n- img "8 of stars"')
    page.get_by_text("What was legal").click()
    why, listed = page.locator(".replay-why"), page.get_by_role("list", name="Legal moves").get_by_role("button")
    answer = why.get_by_role("status")
    expect(answer).to_match_aria_snapshot('- text: "for player02: Play"\n- img "8 of stars"')
    expect(why).to_contain_text("player02 had 13 legal moves.")
    expect(listed).to_have_count(13)
    why.get_by_label("Move", exact=True).fill("play 2r")
    press(page, "Why?")
    expect(why).to_contain_text("Not legal for player02: play 2r. The 2r does not beat the 3r")
    press(page, "Play 8 of pagodas .")
    expect(answer).to_contain_text("Legal for player02: Play")
    assert cards_drawn(answer)[0] == "8b"
    why.get_by_label("Seat").select_option("2")
    expect(why).to_contain_text("Not legal for player.03: play 8b.")
    assert fits(page)

    press(page, "Previous step")
    expect(listed.first).to_have_accessible_name("Play 3 of stars . (played)")
    page.get_by_label("Seen by").select_option(label="player02")
    expect(why.get_by_label("Seat").locator("option")).to_have_text(["player02"])
    expect(why).to_contain_text("player02 had")
    legal = ok(server.http.get(f"/v1/games/{game}", params={"at": 329, "seat": 1}))["legal"]
    assert listed.evaluate_all("buttons => buttons.map(button => button.parentElement.dataset.key)") == legal


@pytest.mark.parametrize("kind", game_ids())
def test_each_kind_of_move_is_shown_in_the_games_words(server, visit, kind):
    game = RemoteGame(server.http, kind, options=short(kind))
    if kind == "tichu-booster":
        ok(game.move(0, "grand"))
    steps = ok(server.http.get(f"{game.play().path}/steps", params={"seat": "all"}))
    page = visit(server.url, f"/replay/{game.id}", viewport=PHONE)
    page.get_by_text("What was legal").click()
    for step in {step["move"].split()[0]: step for step in steps if step["move"]}.values():
        page.get_by_role("slider").fill(str(step["n"]))
        expect_step(page, step["n"])
        expect(page.locator(".replay-legal .played")).to_have_text(re.compile(r"^[A-Z].*\. \(played\)"))
        expect(page.locator(".replay-why")).to_contain_text(f"Legal for Player {step['by']}: ")
        assert NOTATION.findall(" ".join(page.locator(".replay-timeline, .replay-why").all_inner_texts())) == []
        assert fits(page)
    assert NOTATION.findall(page.locator(".replay-moves").inner_text()) == []
    assert page.locator(".replay-moves").get_by_role("img").count() > 30


def test_a_replay_names_bots_and_options_as_the_lobby_does_and_finds_a_move_by_its_cards(server, visit):
    ann = Caller.sign_up(server.http)
    path = "/games/" + ok(ann.post("/v1/games", {"game": "tichu", "options": {"grand": "no"}}))["id"]
    ok(ann.post(f"/v1{path}/seats", {"seat": 0}))
    for _ in range(3):
        ok(ann.post(f"/v1{path}/bots", {"bot": "random"}))
    page = visit(server.url, path.replace("games", "replay"), ann, viewport=PHONE)
    expect(page.locator(".replay-scores span")).to_have_text(["Ann", "Random bot 1", "Random bot 2", "Random bot 3"])
    expect(page.locator(".replay-moves")).to_contain_text("The table is opened. Grand Tichu: Not allowed.")
    assert NOTATION.findall(page.locator(".replay-moves").inner_text()) == []

    page.get_by_text("What was legal").click()
    page.get_by_label("When").select_option("after")
    card = page.locator(".replay-legal [data-card]").last
    name, notation = card.get_attribute("aria-label"), card.get_attribute("data-card")
    page.get_by_label("Find a move").fill(name)
    gifts = page.locator(".replay-legal li[data-key]")
    expect(gifts.filter(has_not=page.locator(f'[data-card="{notation}"]'))).to_have_count(0)
    expect(gifts).to_have_count(40)

    press(page, "Link to this step")
    expect(page.get_by_role("dialog").get_by_role("button")).to_have_text(["Copy", "Close"])


def test_a_fork_links_to_its_parent_and_leaves_a_call_with_whoever_made_it(server, visit):
    parent, ann = replay_of(server, "plain.tch"), Caller.sign_up(server.http, "Ann")
    fork = ok(ann.post(f"/v1/games/{parent}/forks", {"at": 331}))["id"]
    ok(ann.post(f"/v1/games/{fork}/seats", {"seat": 3}))
    page = visit(server.url, caller=ann, viewport=PHONE)
    for section in ("games", "replay"):
        page.goto(f"{server.url}/#/{section}/{fork}")
        expect(page.locator(".replay-page")).to_have_count(int(section == "replay"))
        expect(page.locator(".score-sheet")).to_contain_text("player04 made a Tichu")
        expect(page.locator(".score-sheet thead")).to_contain_text("Ann")
    page.get_by_text("This is a fork of").get_by_role("link").click()
    expect_step(page, 331)
    assert parent in page.url


def test_an_upload_shows_progress_keeps_its_warning_and_says_that_other_names_are_not_taken(server, visit):
    page, held = visit(server.url, "/", Caller.sign_up(server.http), viewport=PHONE), []
    log = data("bsw", "site-misscores.tch").read_text("utf-8")
    page.route("**/imports?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/imports?*"):
        drop(page, "real.tch", log)
    expect(page.get_by_role("progressbar", name="Uploading real.tch")).to_be_visible()
    held[0].continue_()
    page.wait_for_url(re.compile("#/replay/"))
    page.reload()
    expect(page.get_by_role("list", name="Warnings")).to_contain_text("The site scores hand 13")
    drop(page, "corrected.tch", log.replace("player30", "Ann"))
    expect(page.get_by_role("dialog")).to_contain_text("already stored with other names")


def test_a_record_is_downloaded_and_replayed_and_a_forged_one_is_refused(server, ended, visit):
    page = visit(server.url, f"/replay/{ended.id}?at=nonsense&seat=9", ended.players[0])
    expect(page.get_by_text("No fault found")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download the record")
    record = download.value.path().read_text()
    assert record == server.http.get(f"{ended.path}/record").text

    page.goto(f"{server.url}/#/")
    expect(page.get_by_role("button", name="Choose a file")).to_be_visible()
    lines = record.splitlines(keepends=True)
    n = next(n for n, line in enumerate(lines) if '"move":"' in line)
    lines[n] = re.sub('"move":"[^"]*"', '"move":"cheat"', lines[n])
    drop(page, NASTY, "".join(lines))
    expect(page.get_by_role("dialog")).to_contain_text(f"{NASTY}Step {n} is at fault. The record fails its audit.")
    press(page, "Close")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file")
    chooser.value.set_files(download.value.path())
    page.wait_for_url(re.compile(f"#/replay/{ended.id}"))


def test_the_verdicts_on_a_signed_game_and_on_a_scoresheet_do_not_look_alike(server, visit):
    game = SignedGame(server.http, "shanghaien", seats=2)
    ok(director(server).post(f"{game.path}/looks"))
    ok(game.send(0, game.signed(0, "resign")))
    page = visit(server.url, f"/replay/{game.id}", viewport=PHONE)
    for words in ("No fault found", "Each card and die follows", game.devices[1].key, "A director looks at the hidden"):
        expect(page.get_by_role("status").filter(has_text=words)).to_be_visible()
    expect(page.get_by_text("you gave no key")).to_have_count(0)
    assert fits(page)

    sheet = server.http.post("/v1/imports", content=scoresheet("shanghaien"), headers=game.players[0].headers)
    page.goto(f"{server.url}/#/replay/{ok(sheet)[0]['id']}")
    expect(page.get_by_text("Only the rules were checked")).to_be_visible()
    expect(page.get_by_text("No fault found")).to_have_count(0)


def test_the_review_leads_to_a_costly_move_and_a_fork_starts_just_before_it(server, ended, visit):
    ann = Caller.sign_up(server.http)
    page = visit(server.url, f"/replay/{ended.id}", ann, viewport=PHONE)
    expect(page.locator(".replay-scores span").first).to_have_text(NASTY)
    press(page, "Review this game")
    review = ok(server.http.get(f"{ended.path}/review", timeout=300))  # Its process gives way to every other.
    lists = page.get_by_role("list", name="Costliest moves of")
    for seat in (0, 1):
        own = [slip for slip in review["slips"] if slip["seat"] == seat]
        buttons = lists.nth(seat).get_by_role("button")
        expect(buttons).to_contain_text([f"Step {slip['step']}:" for slip in own])
        assert NOTATION.findall(lists.nth(seat).inner_text()) == []
        expect(buttons.first.get_by_role("img").first).to_be_visible()
        buttons.first.click()
        expect_step(page, own[0]["step"] - 1)
        expect(page.get_by_label("Seen by")).to_have_value(str(seat))
    assert len(page.locator("polyline.mean").get_attribute("points").split()) == len(review["prospects"])
    expect(page.locator(".replay-curve figcaption")).to_contain_text(f"Expected lead of {NASTY}")
    assert fits(page)
    press(page, "Dispute this step")
    expect(page.get_by_role("dialog")).to_contain_text("No director rules on this game")
    press(page, "Close")

    press(page, "Fork here and play on")
    press(page, "Play on")
    page.wait_for_url(re.compile("#/games/"))
    fork = ok(ann.get(f"/v1/games/{page.url.rpartition('/')[2]}"))
    assert fork["seat"] == 1
    assert {own[0]["move"], own[0]["better"]} <= set(fork["legal"])


def test_a_player_disputes_a_step_of_a_running_game_and_sees_only_its_own_cards(server, visit):
    cup = RemoteTournament(director(server), "tichu", 2, {"hands": 1}, rounds=1)
    leg = cup.pair()[0]["legs"][0]
    last, player = cup.play(leg, 6)["version"], cup.teams[leg["sides"][0]][0]
    page = visit(server.url, f"/replay/{leg['game']}?seat=all", player)
    expect_step(page, last)
    told = [step["told"] for step in ok(player.get(f"/v1/games/{leg['game']}/steps"))]
    expect(page.locator(".replay-moves .n")).to_have_count(len(told))
    assert set(cards_drawn(page.locator(".replay-moves"))) == cards_in(" ".join(told))
    expect(page.get_by_label("Seen by")).to_have_count(0)

    press(page, "Previous step")
    expect_step(page, last - 1)
    press(page, "Dispute this step")
    page.get_by_label("What went wrong?").fill(NASTY)
    press(page, "File the dispute")
    expect(page.get_by_text("Dispute 1 is filed")).to_be_visible()
    [filed] = cup.get("/disputes")
    assert (filed["game"], filed["step"], filed["reason"]) == (leg["game"], last - 1, NASTY)


def test_a_long_request_shows_its_progress_outlasts_a_lost_poll_and_gets_its_answer(server, ended, visit):
    """The job's routes are played here, so that each stage lasts until the page has shown it."""
    visit.allowed.append("ERR_FAILED")
    job, preferences, polls = {"id": "j", "status": "queued", "done": 0, "total": 0}, [], []
    page = visit(server.url, caller=ended.players[0])

    def start(route):
        preferences.append(route.request.headers["prefer"])
        route.fulfill(status=202, json=job)

    def poll(route):
        polls.append(route)
        route.abort() if len(polls) == 1 else route.fulfill(json=job)

    page.route("**/audit", start)
    page.route("**/jobs/j", poll)
    page.route("**/jobs/j/answer", lambda route: route.fulfill(json=ok(server.http.get(f"{ended.path}/audit"))))
    page.goto(f"{server.url}/#/replay/{ended.id}")
    bar = page.get_by_role("progressbar", name="Auditing the game")
    expect(page.locator("#toasts")).to_contain_text("Auditing the game: waiting for the server…")
    job |= {"status": "running", "done": 3, "total": 4}
    expect(bar).to_have_js_property("position", 0.75)
    job["status"] = "ended"
    expect(page.get_by_text("No fault found.")).to_be_visible()
    expect(bar).to_have_count(0)
    assert preferences == ["respond-async"]
