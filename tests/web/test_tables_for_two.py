"""Shanghaien and Jolly & Roger, played on the page."""

import random
import time

import pytest
from playwright.sync_api import expect

from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.browser import NASTY, PHONE, fits
from support.clicking import by_keyboard, click_move
from support.secrets import Secrets
from support.server import RemoteGame, ok

VERBS = {"shanghaien": {"throw", "place", "shanghai"}, "jolly-roger": {"split", "pick", "crew", "parrot", "board"}}

# Playwright shows a stream's body only once it has ended, so the page keeps what it hears, and when.
OVERHEAR = """
window.heard = [];
const fetchUnheard = fetch;
window.fetch = async (...request) => {
  const response = await fetchUnheard(...request);
  const chunks = [];
  heard.push(chunks);
  const keep = new WritableStream({ write: (text) => chunks.push([Date.now(), text]) });
  response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(keep).catch(() => {});
  return response;
};
"""
DRAW_IN_A_REPLAY = """async ([kind, sights, names]) => {
  const { openTable } = await import("/static/js/tables/index.js");
  const { element, show } = await openTable(kind);
  return sights.map((sight) => {
    show(sight, names);
    return [element.querySelector(".prompt").textContent, element.querySelectorAll("button").length, element.innerHTML];
  });
}"""


def verb(move):
    return move.split()[0]


def moves_logged(game, seat=0, after=0):
    """The seat's own moves while the game runs, and everybody's after it."""
    return [step["move"] for step in ok(game.players[seat].get(f"{game.path}/steps", after=after)) if step.get("move")]


def heard_before(page, moment):
    return "\n".join("".join(text for at, text in chunks if at < moment) for chunks in page.evaluate("heard"))


@pytest.mark.parametrize("kind", VERBS)
def test_two_browsers_play_a_game_to_its_end_and_hear_no_secret(server, visit, kind):
    game, rng, made = RemoteGame(server.http, kind), random.Random(0), []
    ann = game.players[0]
    ok(ann.request("PUT", f"/v1/players/{ann.id}/name", {"name": NASTY}))
    pages = [visit(server.url, f"/games/{game.id}", player) for player in game.players]
    for seat, page in enumerate(pages):
        page.add_init_script(OVERHEAR)
        page.reload()
        expect(page.locator(".plate bdi")).to_have_text([NASTY, "Player 1"] if seat else ["Player 1", NASTY])

    while not (sight := game.sight())["finished"]:
        seat = sight["awaited"][0]
        expect(pages[seat].locator("section.table")).to_have_attribute("data-version", str(sight["version"]))
        legal = game.sight(seat)["legal"]
        wanted = {"shanghai", *VERBS[kind] - set(map(verb, made))}  # An early call keeps the game short.
        made.append(rng.choice([move for move in legal if verb(move) in wanted] or legal))
        last_move_at = time.time() * 1000
        click_move(pages[seat], kind, made[-1])

    assert moves_logged(game) == made
    assert set(map(verb, made)) >= VERBS[kind]
    with open_host(Settings(server.home, None)) as host:
        secrets = Secrets(host, game.id, [])
    assert secrets.found_in(ann.get(f"{game.path}/record").text) >= {"secret", "salt"}
    for seat, page in enumerate(pages):
        expect(page.locator(".prompt")).to_have_text("The game is over.")
        expect(page.locator(".plate .points").last).to_contain_text(f"{sight['scores'][seat]} point")
        heard = heard_before(page, last_move_at)
        assert "data:" in heard and '"legal"' in heard
        assert secrets.found_in(heard, seat) == set()


@pytest.mark.parametrize(
    ("tricks", "verbs"), [("any", {"reroll", "adjust", "both"}), ("printed", {"joker"})], ids=["any", "printed"]
)
def test_each_dirty_trick_is_spent_by_clicking(server, visit, tricks, verbs):
    unspent = set(verbs)
    for _ in range(10):  # The server throws the dice, so one game may not offer every trick.
        game = RemoteGame(server.http, "shanghaien", options={"tricks": tricks})
        while unspent and (due := game.next_move()):
            seat, any_move, version = due
            if not (move := next((move for move in game.sight(seat)["legal"] if verb(move) in unspent), None)):
                ok(game.move(seat, any_move))
                continue
            page = visit(server.url, f"/games/{game.id}", game.players[seat])
            click_move(page, "shanghaien", move)
            assert moves_logged(game, seat, after=version) == [move]
            unspent.remove(verb(move))
            page.close()
        if not unspent:
            break
    assert unspent == set()


@pytest.mark.parametrize("kind", VERBS)
def test_a_phone_is_played_by_keyboard_alone(server, visit, kind):
    game, made = RemoteGame(server.http, kind), []
    page = visit(server.url, f"/games/{game.id}", game.players[0], viewport=PHONE)
    while len(made) < 6:
        seat, move, _ = game.next_move()
        if seat:
            version = ok(game.move(seat, move))["version"]
            expect(page.locator("section.table")).to_have_attribute("data-version", str(version))
        else:
            click_move(page, kind, move, by_keyboard)
            made.append(move)
        assert fits(page)
    assert moves_logged(game) == made


@pytest.mark.parametrize("kind", VERBS)
def test_a_spectator_and_every_step_of_a_replay_are_drawn_with_nothing_to_click(server, visit, kind):
    game = RemoteGame(server.http, kind).play(5)
    page = visit(server.url, f"/games/{game.id}", viewport=PHONE)
    expect(page.locator(".plate bdi")).to_have_text(["Player 1", "Player 0"])
    expect(page.locator("section.table button")).to_have_count(0)
    last = game.play().sight()["version"]
    expect(page.locator(".prompt")).to_have_text("The game is over.")
    assert fits(page)

    sights = [ok(game.players[at % 2].get(game.path, at=at)) for at in range(last + 1)]
    drawn = page.evaluate(DRAW_IN_A_REPLAY, [kind, sights, ["Ann", "Bob"]])
    assert "about to be" in drawn[0][0]
    assert drawn[-1][0] == "The game is over."
    for prompt, buttons, markup in drawn:
        assert prompt and not buttons
        assert not any(word in markup for word in ("undefined", "null", "NaN", "[object"))
