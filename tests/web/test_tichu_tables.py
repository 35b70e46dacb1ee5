"""Both Tichu tables, played by pointing. The host shuffles, so every test must hold for any deal."""

import re

import pytest
from playwright.sync_api import expect

from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.browser import NASTY, PHONE, fits
from support.clicking_tichu import click_move, control
from support.secrets import Secrets, cards_in
from support.server import RemoteGame, ok

# Keeps the text of every answer and stream that the page is sent.
EAVESDROP = """
window.heard = [];
const ask = window.fetch;
window.fetch = async (...request) => {
  const response = await ask(...request);
  const keep = new WritableStream({ write: (text) => void heard.push(text) });
  response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(keep).catch(() => {});
  return response;
};
"""


def one_hand(server, kind="tichu", **options):
    return RemoteGame(server.http, kind, options={"hands": 1, **options})


def sit(visit, server, game, seat, **options):
    return visit(server.url, f"/games/{game.id}", game.players[seat], **options)


def shows(page, version):
    expect(page.locator(".table")).to_have_attribute("data-version", str(version))


def make(page, game, move, **how):
    """Makes the move on the page, and waits until it has been accepted."""
    shows(page, game.sight()["version"])
    with page.expect_response("**/moves") as answer:
        click_move(page, move, **how)
    assert answer.value.ok, answer.value.text()
    shows(page, answer.value.json()["version"])
    expect(page.locator(".table")).to_have_attribute("aria-busy", "false")


def hand_of(game, seat):
    return game.sight(seat)["view"]["seats"][seat]["cards"]


def drawn(place):
    return place.locator("[data-card]").evaluate_all("faces => faces.map(face => face.dataset.card)")


def holder(game, card):
    return next(seat for seat in range(4) if card in hand_of(game, seat))


def exchange(game, opener, givers=range(4)):
    """The `opener` ends up with the Mah Jong."""
    for seat in givers:
        hand = hand_of(game, seat)
        gifts = [card for card in hand if len(card) == 2][:3]
        if seat != opener and "mahjong" in hand:
            gifts[(opener - seat) % 4 - 1] = "mahjong"
        ok(game.move(seat, f"give {' '.join(gifts)}"))


def declined(game):
    for seat in range(4):
        ok(game.move(seat, "decline"))
    return game


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
def test_a_hand_is_clicked_to_its_end_while_a_spectator_learns_no_secret(visit, server, kind):
    # Without these two in the deck, there is an exchange, and whatever is drafted can be played on one's first turn.
    game = one_hand(server, kind, **({"enough": 0, "content": 0} if kind == "tichu-booster" else {}))
    ok(game.players[0].request("PUT", f"/v1/players/{game.players[0].id}/name", {"name": NASTY}))
    player, spectator = sit(visit, server, game, 0), visit(server.url, f"/games/{game.id}")
    spectator.add_init_script(EAVESDROP)
    spectator.reload()
    make(player, game, "grand")
    expect(spectator.get_by_role("group", name=NASTY, exact=True)).to_contain_text("Grand Tichu")

    clicked, overheard = set(), set()
    with open_host(Settings(server.home, None)) as host:
        while due := game.next_move():
            seat, move, version = due
            shows(spectator, version)
            heard = spectator.evaluate("() => heard.splice(0).join('')")
            assert Secrets(host, game.id, [each.token for each in game.players]).found_in(heard) == set()
            overheard |= cards_in(heard)
            if seat == 0:
                move = next((each for each in game.sight()["legal"] if each.startswith("boost")), move)
                make(player, game, move)
                clicked.add(move.split()[0])
            else:
                ok(game.move(seat, move))
            if seat == 0 and move.startswith("boost"):
                expect(spectator.get_by_role("group", name="In force")).to_contain_text(f"Played by {NASTY}")

    assert overheard, "the spectator was sent the cards that were played"
    assert clicked >= ({"draft", "give", "boost"} if kind == "tichu-booster" else {"give"})
    for page in (player, spectator):
        expect(page.locator(".middle")).to_contain_text("The game is over")
        expect(page.locator(".total strong")).to_have_text([str(score) for score in game.sight()["scores"][:2]])
        expect(page.locator(".score-sheet")).to_contain_text(
            re.compile(f"{re.escape(NASTY)} (made|lost) a Grand Tichu")
        )


def test_a_phone_is_played_by_keyboard_alone(visit, server):
    game = one_hand(server)
    page = sit(visit, server, game, 0, viewport=PHONE)

    def by_keyboard(target):
        expect(target).to_be_enabled()
        page.keyboard.press("Shift")  # After another key, Enter is no repeat.
        for _ in range(100):
            if target.evaluate("control => control === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    make(page, game, "decline", press=by_keyboard)
    for seat in (1, 2, 3):
        ok(game.move(seat, "decline"))
    make(page, game, "tichu", press=by_keyboard)
    gifts = [card for card in hand_of(game, 0) if len(card) == 2][:3]
    make(page, game, f"give {' '.join(gifts)}", press=by_keyboard)
    assert game.sight()["view"]["seats"][0]["gave"] == gifts

    exchange(game, 0, givers=(1, 2, 3))
    shows(page, game.sight()["version"])
    boxes = [card.bounding_box() for card in page.locator(".hand button").all()]
    assert len(boxes) == 14
    assert min(box["width"] for box in boxes) >= 44
    assert fits(page)
    make(page, game, "play mahjong wish T", press=by_keyboard)
    expect(page.locator(".wish")).to_have_text("Wish: 10")
    assert fits(page)


def with_a_choice_for_the_phoenix(server):
    """A game, its opener, and a lead whose Phoenix is lower than it could be. Nearly every deal has one."""
    for _ in range(10):
        game = declined(one_hand(server))
        exchange(game, seat := holder(game, "phoenix"))
        by_cards = {}
        for move in game.sight(seat)["legal"]:
            if (named := re.search(r"phoenix=(.)", move)) and "mahjong" not in move:
                by_cards.setdefault(move.replace(named[0], ""), {})["23456789TJQKA".index(named[1]) + 2] = move
        for ranks in by_cards.values():
            if len(ranks) > 1:
                return game, seat, min(ranks.items())
    pytest.fail("no deal gave the Phoenix a choice")


def test_a_refusal_shows_its_rule_and_the_phoenix_takes_the_rank_that_is_named(visit, server):
    game, seat, (rank, lead) = with_a_choice_for_the_phoenix(server)
    page = sit(visit, server, game, seat)
    visit.allowed.append("422")
    click_move(page, "play mahjong phoenix")
    expect(page.locator(".refusal")).to_contain_text("is no combination.")
    assert drawn(page.locator(".refusal")) == ["mahjong", "phoenix"]

    ok(game.move((seat + 1) % 4, "tichu"))
    shows(page, game.sight()["version"])
    assert drawn(page.locator('.hand [aria-pressed="true"]')) == ["mahjong", "phoenix"]

    make(page, game, lead)
    assert game.sight()["view"]["trick"][-1]["combination"]["phoenix"] == rank
    expect(page.locator(".middle")).to_contain_text("with the Phoenix as")
    expect(page.locator('.hand [aria-pressed="true"]')).to_have_count(0)


def test_a_bomb_is_thrown_out_of_turn_with_one_tap(visit, server):
    # Each of the others gives seat 0 a card of a rank that all four hold, so deal until there is one.
    games = (declined(one_hand(server)) for _ in range(50))
    game, hands, rank = next(
        (game, hands, rank)
        for game in games
        for hands in [[hand_of(game, seat) for seat in range(4)]]
        for rank in "23456789TJQKA"
        if all(any(card[0] == rank for card in hand) for hand in hands) and "mahjong" not in hands[0] + hands[3]
    )
    for seat, hand in enumerate(hands):
        gifts = [card for card in hand if len(card) == 2 and card[0] != rank][:3]
        if seat:
            gifts[3 - seat] = next(card for card in hand if card[0] == rank)
        ok(game.move(seat, f"give {' '.join(gifts)}"))
    page = sit(visit, server, game, 0)
    ok(game.move(holder(game, "mahjong"), "play mahjong"))
    expect(control(page, "play")).to_contain_text("Bomb!")
    bomb = drawn(control(page, "play"))
    assert f"play {' '.join(bomb)}" in game.sight()["legal"]
    control(page, "play").click()
    expect(page.locator(".on-top.bomb")).to_be_visible()
    assert drawn(page.locator(".on-top.bomb")) == bomb


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
def test_every_step_is_drawn_with_all_hands_face_up_and_nothing_to_click(visit, server, kind):
    game = one_hand(server, kind)
    ok(game.move(1, "grand"))
    last = game.play().sight()["version"]
    sights = [ok(game.players[0].get(game.path, seat="all", at=step)) for step in range(last + 1)]
    page = visit(server.url, viewport=PHONE)
    pictures = page.evaluate(
        """async (sights) => {
          const { element, show } = await (await import("/static/js/tables/index.js")).openTable(sights[0].game);
          document.body.append(element);
          return sights.map((sight) => {
            show(sight, ["N", "E", "S", "W"]);
            const cards = (name) => [...element.querySelectorAll(`.place[aria-label=${name}] [data-card]`)];
            return {
              cards: [..."NESW"].map((name) => cards(name).map((face) => face.dataset.card)),
              buttons: element.querySelectorAll("button").length,
              fits: document.documentElement.scrollWidth <= innerWidth,
            };
          });
        }""",
        sights,
    )
    for sight, picture in zip(sights, pictures, strict=True):
        seats = sight["view"].get("tichu", sight["view"])["seats"]
        cards = [seat["cards"] + seat["unseen"] + seat["gave"] + seat["got"] for seat in seats]
        assert picture == {"cards": cards, "buttons": 0, "fits": True}
