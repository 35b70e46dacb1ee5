"""Signed moves and checked receipts on the playing page."""

import re

import pytest
from playwright.sync_api import expect

from decklog.domain.log.notes import Signer, note_text
from support.browser import HALL, PHONE, fits, press, submit
from support.clicking import click_move
from support.server import Caller, HttpsServer, director, ok

FAILED = "A receipt from the host failed its check."
STRANGER = Signer(bytes(32))


class Table:
    """A game of Shanghaien that Ann opens on the page. Bob plays through the API, without a key."""

    def __init__(self, server, visit, url=None, **options):
        self.ann, self.bob = Caller.sign_up(server.http), Caller.sign_up(server.http, "Bob")
        self.page = visit(url or server.url, "/", self.ann, viewport=PHONE, **options)
        self.page.get_by_role("radio", name="Shanghaien").check()
        self.page.get_by_label("Who may join").select_option(label="Anybody")
        press(self.page, "Start")
        self.page.wait_for_url(re.compile("#/games/"))
        self.id = self.page.url.rpartition("/")[2]
        self.path = f"/v1/games/{self.id}"
        ok(self.bob.post(f"{self.path}/seats"))
        expect(self.page.locator(".standing")).to_have_text("Your turn")

    def key(self):
        return ok(self.ann.get(self.path))["keys"][0]

    def steps(self):
        return ok(self.ann.get(f"{self.path}/steps"))

    def happened(self):
        return [event["type"] for step in self.steps() for event in step["events"]]


def shown_key(page):
    page.get_by_text("Your key", exact=True).click()
    return page.get_by_label("This device's public key").input_value()


def resign(page):
    press(page, "Resign")
    submit(page, "Resign")


def test_moves_and_a_resignation_are_signed_with_one_key_across_a_reload(server, visit):
    table = Table(server, visit)
    key = table.key()
    click_move(table.page, "shanghaien", "throw")
    table.page.reload()
    assert shown_key(table.page) == key
    assert fits(table.page)
    resign(table.page)
    expect(table.page.locator(".standing")).to_contain_text("by resignation")
    assert [step["signed"]["text"] for step in table.steps() if step["move"]] == ["throw", "resign"]
    assert "KeyChanged" not in table.happened()
    expect(table.page.locator(".keys")).to_have_count(0)
    readable = """async () => {
      const { privateKey } = await (await import("/static/js/signing/device-key.js")).deviceKey();
      return privateKey.extractable;
    }"""
    assert table.page.evaluate(readable) is False


def test_a_second_device_takes_the_seat_over_by_moving_and_not_by_looking(server, visit):
    table = Table(server, visit)
    first, second = table.key(), visit(server.url, f"/games/{table.id}", table.ann)
    other = shown_key(second)
    assert table.key() == first != other
    press(second, "Throw")
    expect(table.page.locator(".story")).to_contain_text("throws")
    assert table.key() == other
    expect(table.page.get_by_text("Your seat has another key now")).to_be_attached()
    expect(table.page.locator("section.table")).to_have_attribute("data-version", str(table.steps()[-1]["n"]))
    resign(table.page)
    expect(second.locator(".standing")).to_contain_text("by resignation")
    assert (table.key(), table.happened().count("KeyChanged")) == (first, 2)
    for page in (table.page, second):
        expect(page.locator(".keys")).to_have_count(0)


def test_a_phone_in_a_hall_signs_once_it_has_accepted_the_certificate(visit, tmp_path):
    with HttpsServer(tmp_path / "home") as secure:
        table = Table(secure, visit, secure.url.replace("127.0.0.1", HALL), ignore_https_errors=True)
        click_move(table.page, "shanghaien", "throw")
        assert [step["signed"]["text"] for step in table.steps() if step["move"]] == ["throw"]
        table.page.close()


def test_on_plain_http_a_seat_plays_unsigned_and_the_page_says_so(server, visit):
    table = Table(server, visit, server.url.replace("127.0.0.1", HALL))
    expect(table.page.get_by_text("Your moves are not signed. This address is not HTTPS")).to_be_visible()
    click_move(table.page, "shanghaien", "throw")
    assert (table.key(), [step.get("signed") for step in table.steps() if step["move"]]) == (None, [None])


def test_on_plain_http_a_seat_with_a_key_is_told_what_to_do(server, visit):
    table = Table(server, visit)
    page = visit(server.url.replace("127.0.0.1", HALL), f"/games/{table.id}", table.ann)
    expect(page.locator(".keys")).to_contain_text("Play on your other device")
    press(page, "Throw")
    expect(page.locator(".refusal")).to_contain_text("You cannot sign a move in this browser")


@pytest.mark.parametrize(
    ("old", "new", "by_host", "reason"),
    [
        ("move throw", "move throw", False, "The host's key has not signed it."),
        ("move throw", "move resign", True, "Its move is resign, not throw."),
        ("seat 0", "seat 1", True, "Its seat is 1, not 0."),
        (r"hash \w+", f"hash {'0' * 64}", True, "The host has given two hashes for step 4."),
    ],
)
def test_a_forged_receipt_is_told_at_once_and_nothing_more_is_signed_unasked(server, visit, old, new, by_host, reason):
    visit.allowed.append(FAILED)
    table = Table(server, visit)
    host = Signer.parse((server.home / "signing.key").read_text())
    signer = host if by_host else Signer(bytes(32), host.verifier.name)

    def forge(route):
        answer = route.fetch().json()
        route.fulfill(json=answer | {"receipt": signer.sign(re.sub(old, new, note_text(answer["receipt"])))})

    table.page.route("**/moves", forge, times=1)
    press(table.page, "Throw")
    expect(table.page.locator(".keys")).to_contain_text(f"{FAILED} {reason}")
    table.page.reload()
    resign(table.page)
    expect(table.page.locator(".refusal")).to_contain_text("Your move was not sent")
    press(table.page, "Play on anyway")
    resign(table.page)
    expect(table.page.locator(".standing")).to_contain_text("by resignation")


def test_a_changed_key_of_the_host_is_named_until_the_player_trusts_it(server, visit):
    table = Table(server, visit)
    [key] = ok(server.http.get("/v1/keys"))["keys"]
    table.page.evaluate("key => localStorage['decklog.host-key'] = JSON.stringify(key)", str(STRANGER.verifier))
    table.page.reload()
    expect(table.page.locator(".keys")).to_contain_text(f"It was {STRANGER.verifier}, and it is now {key}.")
    assert fits(table.page)
    press(table.page, "Trust the new key")
    click_move(table.page, "shanghaien", "throw")
    expect(table.page.locator(".keys")).to_have_count(0)


def test_a_move_is_the_same_in_the_rules_own_spelling_and_in_no_other(server, visit):
    same = """async (pairs) => {
      const { ReceiptChecker } = await import("/static/js/signing/receipt-checker.js");
      return pairs.map(([move, logged], id) => {
        const checker = new ReceiptChecker(id);
        const note = `decklog receipt v1\\nid ${id}\\nseat 0\\nmove ${logged}\\n\\n`;
        checker.checkMove(note, 0, { move, expected_version: null });
        return checker.fault === null;
      });
    }"""
    cases = {
        ("play phoenix 5r", "play 5r phoenix=5"): True,
        ("play 5r 5g wish 7", "play 5g 5r as pair wish 7"): True,
        ("split red2 blue1 / red1", "split blue1 red2 / red1"): True,
        ("play 5r phoenix=6", "play 5r phoenix=4"): False,
        ("play mahjong", "play mahjong wish 7"): False,
        ("play 5r", "play 5r 5g"): False,
        ("give 2r 3r 4r", "give 3r 2r 4r"): False,
        ("split red2 blue1 / red1", "split red2 / blue1 red1"): False,
    }
    visit.allowed.append(FAILED)
    assert visit(server.url).evaluate(same, [list(pair) for pair in cases]) == list(cases.values())


def test_a_new_tournament_is_signed_even_if_it_begins_with_real_cards(server, visit):
    dee = director(server)
    page = visit(server.url, "/", dee)
    for real in (False, True):
        page.goto(f"{server.url}/#/tournaments")
        press(page, "New tournament")
        page.get_by_label("Title").fill("Cup")
        page.get_by_label("Real cards at every table").set_checked(real)
        submit(page, "Create")
        page.wait_for_url(re.compile("/entrants"))
        plan = ok(dee.get(f"/v1/tournaments/{page.url.split('/')[-2]}"))["plan"]
        assert (plan["real"], plan.get("signed", False)) == (real, True)
