"""Replaying, reviewing, forking and disputing in a browser."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import NASTY, PHONE, fits
from support.data import data
from support.remote_tournament import RemoteTournament
from support.server import Caller, RemoteGame, Server, director, ok, until
from support.signing import SignedGame
from support.tournament_routes import scoresheet


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("replay") / "home") as server:
        yield server


@pytest.fixture(scope="module")
def ended(host):
    game = RemoteGame(host.http, "jolly-roger").play()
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


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_step(page, n):
    expect(page.locator("section.table")).to_have_attribute("data-version", str(n))
    expect(page.locator("[aria-current=step] .n")).to_have_text(str(n))
    expect(page).to_have_url(re.compile(rf"\?at={n}\b"))


def test_a_real_game_is_dropped_stepped_through_and_forked(host, visit):
    ann = Caller.sign_up(host.http, NASTY)
    page = visit(host.url, "/", ann)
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
        expect(page.locator(".replay-told")).to_have_text(steps[n]["told"])
    expect(names).to_have_text(outline["lineups"][-1]["seats"])
    left = set(outline["lineups"][0]["seats"]) - set(outline["lineups"][-1]["seats"])
    first_hand = page.locator(".score-sheet tbody tr").last
    expect(first_hand).to_contain_text(re.compile(f"played by .*{re.escape(min(left))}"))

    page.get_by_role("slider").fill(str(first))
    page.get_by_label("Seen by").select_option("2")
    own = ok(ann.get(f"{path}/steps", seat=2))[first]["told"]
    assert own != steps[first]["told"]
    expect(page.locator(".replay-told")).to_have_text(own)

    step = next(step for step in steps[30:] if step["move"] == "pass")
    page.goto(f"{page.url.partition('?')[0]}?at={step['n']}&seat={step['by']}")
    expect_step(page, step["n"])
    expect(page.get_by_label("Seen by")).to_have_value(str(step["by"]))
    page.get_by_text("What was legal").click()
    expect(page.locator(".replay-legal .played")).to_have_text("pass (played)")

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


def replay_of(host, name):
    content, headers = data("bsw", name).read_bytes(), Caller.sign_up(host.http).headers
    return ok(host.http.post("/v1/imports", content=content, headers=headers))[0]["id"]


def test_a_referee_asks_why_on_a_phone_and_one_seats_view_keeps_the_other_hands(host, visit):
    game = replay_of(host, "plain.tch")
    page = visit(host.url, f"/replay/{game}?at=331", viewport=PHONE)
    expect(page.locator(".felt .on-top")).to_be_in_viewport(ratio=1)
    page.get_by_text("What was legal").click()
    why, listed = page.locator(".replay-why"), page.get_by_role("list", name="Legal moves").get_by_role("button")
    expect(why).to_contain_text("Legal for player02: play 8r.")
    expect(why).to_contain_text("player02 had 13 legal moves.")
    expect(listed).to_have_count(13)
    why.get_by_label("Move", exact=True).fill("play 2r")
    press(page, "Why?")
    expect(why).to_contain_text("Not legal for player02: play 2r. The 2r does not beat the 3r")
    press(page, "play 8b")
    expect(why).to_contain_text("Legal for player02: play 8b.")
    why.get_by_label("Seat").select_option("2")
    expect(why).to_contain_text("Not legal for player.03: play 8b.")
    assert fits(page)

    press(page, "Previous step")
    expect(listed.first).to_have_text("play 3r (played)")
    page.get_by_label("Seen by").select_option(label="player02")
    expect(why.get_by_label("Seat").locator("option")).to_have_text(["player02"])
    expect(why).to_contain_text("player02 had")
    expect(listed).to_have_text(ok(host.http.get(f"/v1/games/{game}", params={"at": 329, "seat": 1}))["legal"])


def test_a_fork_links_to_its_parent_and_leaves_a_call_with_whoever_made_it(host, visit):
    parent, ann = replay_of(host, "plain.tch"), Caller.sign_up(host.http, "Ann")
    fork = ok(ann.post(f"/v1/games/{parent}/forks", {"at": 331}))["id"]
    ok(ann.post(f"/v1/games/{fork}/seats", {"seat": 3}))
    page = visit(host.url, caller=ann, viewport=PHONE)
    for section in ("games", "replay"):
        page.goto(f"{host.url}/#/{section}/{fork}")
        expect(page.locator(".replay-page")).to_have_count(int(section == "replay"))
        expect(page.locator(".score-sheet")).to_contain_text("player04 made a Tichu")
        expect(page.locator(".score-sheet thead")).to_contain_text("Ann")
    page.get_by_text("This is a fork of").get_by_role("link").click()
    expect_step(page, 331)
    assert parent in page.url


def test_an_upload_shows_progress_keeps_its_warning_and_says_that_other_names_are_not_taken(host, visit):
    page, held = visit(host.url, "/", Caller.sign_up(host.http), viewport=PHONE), []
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


def test_a_record_is_downloaded_and_replayed_and_a_forged_one_is_refused(host, ended, visit):
    page = visit(host.url, f"/replay/{ended.id}?at=nonsense&seat=9", ended.players[0])
    expect(page.get_by_text("No fault found")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download the record")
    record = download.value.path().read_text()
    assert record == host.http.get(f"{ended.path}/record").text

    page.goto(f"{host.url}/#/")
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


def test_the_verdicts_on_a_signed_game_and_on_a_scoresheet_do_not_look_alike(host, visit):
    game = SignedGame(host.http, "shanghaien", seats=2)
    ok(director(host).post(f"{game.path}/looks"))
    ok(game.send(0, game.signed(0, "resign")))
    page = visit(host.url, f"/replay/{game.id}", viewport=PHONE)
    for words in ("No fault found", "Each card and die follows", game.devices[1].key, "A director looks at the hidden"):
        expect(page.get_by_role("status").filter(has_text=words)).to_be_visible()
    expect(page.get_by_text("you gave no key")).to_have_count(0)
    assert fits(page)

    sheet = host.http.post("/v1/imports", content=scoresheet("shanghaien"), headers=game.players[0].headers)
    page.goto(f"{host.url}/#/replay/{ok(sheet)[0]['id']}")
    expect(page.get_by_text("Only the rules were checked")).to_be_visible()
    expect(page.get_by_text("No fault found")).to_have_count(0)


def reviewed(host, game):
    """A review takes many seconds of a process that gives way to every other."""
    return ok(host.http.get(f"{game.path}/review", timeout=300))


def test_the_review_leads_to_its_costliest_move_on_a_phone(host, ended, visit):
    page = visit(host.url, f"/replay/{ended.id}", viewport=PHONE)
    expect(page.locator(".replay-scores span").first).to_have_text(NASTY)
    press(page, "Review this game")
    review = reviewed(host, ended)
    lists = page.get_by_role("list", name="Costliest moves of")
    for seat in (0, 1):
        own = [slip for slip in review["slips"] if slip["seat"] == seat]
        buttons = lists.nth(seat).get_by_role("button")
        expect(buttons).to_contain_text([f"Step {slip['step']}:" for slip in own])
        buttons.first.click()
        expect_step(page, own[0]["step"] - 1)
        expect(page.get_by_label("Seen by")).to_have_value(str(seat))
    assert len(page.locator("polyline.mean").get_attribute("points").split()) == len(review["prospects"])
    expect(page.locator(".replay-curve figcaption")).to_contain_text(f"Expected lead of {NASTY}")
    assert fits(page)
    press(page, "Dispute this step")
    expect(page.get_by_role("dialog")).to_contain_text("No director rules on this game")


def test_a_fork_from_a_costly_move_starts_just_before_it_in_its_players_seat(host, ended, visit):
    slip = reviewed(host, ended)["slips"][0]
    ann = Caller.sign_up(host.http)
    page = visit(host.url, f"/replay/{ended.id}?seat={1 - slip['seat']}", ann, viewport=PHONE)
    press(page, "Review this game")
    page.get_by_role("button", name=f"Step {slip['step']}:").click()
    expect_step(page, slip["step"] - 1)
    press(page, "Fork here and play on")
    press(page, "Play on")
    page.wait_for_url(re.compile("#/games/"))
    fork = ok(ann.get(f"/v1/games/{page.url.rpartition('/')[2]}"))
    assert fork["seat"] == slip["seat"]
    assert {slip["move"], slip["better"]} <= set(fork["legal"])


def test_a_player_disputes_a_step_of_a_running_game_and_sees_only_its_own_cards(host, visit):
    cup = RemoteTournament(director(host), "tichu", 2, {"hands": 1}, rounds=1)
    leg = cup.pair()[0]["legs"][0]
    last, player = cup.play(leg, 6)["version"], cup.teams[leg["sides"][0]][0]
    page = visit(host.url, f"/replay/{leg['game']}?seat=all", player)
    expect_step(page, last)
    told = [step["told"] or "…" for step in ok(player.get(f"/v1/games/{leg['game']}/steps"))]
    expect(page.locator(".replay-moves .n + span")).to_have_text(told)
    expect(page.get_by_label("Seen by")).to_have_count(0)

    press(page, "Previous step")
    expect_step(page, last - 1)
    press(page, "Dispute this step")
    page.get_by_label("What went wrong?").fill(NASTY)
    press(page, "File the dispute")
    expect(page.get_by_text("Dispute 1 is filed")).to_be_visible()
    [filed] = cup.get("/disputes")
    assert (filed["game"], filed["step"], filed["reason"]) == (leg["game"], last - 1, NASTY)


def test_a_long_request_shows_its_progress_outlasts_a_lost_poll_and_gets_its_answer(host, ended, visit):
    """The job's routes are played here, so that each stage lasts until the page has shown it."""
    visit.allowed.append("ERR_FAILED")
    job, preferences, polls = {"id": "j", "status": "queued", "done": 0, "total": 0}, [], []
    page = visit(host.url, caller=ended.players[0])

    def start(route):
        preferences.append(route.request.headers["prefer"])
        route.fulfill(status=202, json=job)

    def poll(route):
        polls.append(route)
        route.abort() if len(polls) == 1 else route.fulfill(json=job)

    page.route("**/audit", start)
    page.route("**/jobs/j", poll)
    page.route("**/jobs/j/answer", lambda route: route.fulfill(json=ok(host.http.get(f"{ended.path}/audit"))))
    page.goto(f"{host.url}/#/replay/{ended.id}")
    bar = page.get_by_role("progressbar", name="Auditing the game")
    expect(page.locator("#toasts")).to_contain_text("Auditing the game: waiting for the server…")
    job |= {"status": "running", "done": 3, "total": 4}
    expect(bar).to_have_js_property("position", 0.75)
    job["status"] = "ended"
    expect(page.get_by_text("No fault found.")).to_be_visible()
    expect(bar).to_have_count(0)
    assert preferences == ["respond-async"]
