"""axe-core finds nothing serious on any screen of a phone, in light colours or in dark."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from decklog.domain.games.registry import all_games
from support.browser import PHONE
from support.remote_tournament import RemoteTournament
from support.server import RemoteGame, ok, short

SERIOUS = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`))"""


@pytest.fixture
def season(dee):
    """The ids of a season, and of its one tournament, which is closed."""
    cup = RemoteTournament(dee, entrants=2)
    cup.play(cup.pair()[0]["legs"][0])
    cup.write("/close", {"early": True})
    made = ok(dee.post("/v1/seasons", {"title": "Winter", "game": cup.get()["game"]}))["id"]
    ok(dee.post(f"/v1/seasons/{made}/tournaments", {"tournament": cup.id}))
    return made, cup


class Checker:
    """Walks through screens, and collects what is found on all of them."""

    def __init__(self, visit, url):
        self._visit, self._url, self.found = visit, url, {}

    def sign_in(self, caller):
        self.page = self._visit(self._url, caller=caller, viewport=PHONE)

    def check(self):
        if self.page.evaluate("() => !window.axe"):
            self.page.evaluate(AXE_SCRIPT)
        for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
            self.page.emulate_media(color_scheme=scheme)
            for finding in self.page.evaluate(SERIOUS, options):
                self.found.setdefault(finding, f"{self.page.url} ({scheme})")

    def screen(self, path, *dialogs, shows="h1"):
        """Checks a screen once it `shows` an element, and then the dialog that each of these buttons opens."""
        self.page.evaluate("() => document.getElementById('page').replaceChildren()")
        self.page.evaluate(
            "(path) => location.hash === path ? dispatchEvent(new Event('hashchange')) : location.hash = path",
            f"#{path}",
        )
        expect(self.page.locator(f"main {shows}").first).to_be_attached()
        self.check()
        for label in dialogs:
            self.page.get_by_role("button", name=label).first.click()
            expect(self.page.get_by_role("dialog")).to_be_visible()
            self.check()
            self.page.keyboard.press("Escape")


@pytest.fixture
def checker(visit, server):
    return Checker(visit, server.url)


def assert_clean(checker):
    assert not checker.found, "\n".join(f"{where} {finding}" for finding, where in checker.found.items())


def test_the_lobby_a_players_page_and_the_statistics(checker, dee, season):
    player = season[1].teams[1][0]
    checker.sign_in(None)
    checker.screen("/", "I have a link or a token")
    checker.screen("/stats", shows="svg")
    checker.sign_in(player)
    checker.screen(f"/players/{player.id}", "Sign out", shows="svg")
    checker.screen(f"/sign-in?token={dee.token}")
    checker.screen("/games/" + ok(player.post("/v1/games", {"game": "tichu"}))["id"])
    assert_clean(checker)


@pytest.mark.parametrize("kind", [game.id for game in all_games()])
def test_a_table_and_its_replay(server, checker, kind):
    game = RemoteGame(server.http, kind, options=short(kind), clock={"bank": 3600}).play(14)
    seat, *_ = game.next_move()
    # The last step may be a deal, at which nobody played.
    played = max(step["n"] for step in ok(game.players[seat].get(f"/v1/games/{game.id}/steps")) if step["move"])
    checker.sign_in(game.players[seat])
    checker.screen(f"/games/{game.id}", "Rules", shows=".table button")
    ok(game.move(seat, "resign"))
    checker.screen(f"/games/{game.id}", shows=".story li")
    checker.screen(f"/replay/{game.id}?at={played}", shows=".table")
    checker.page.get_by_text("What was legal").click()
    expect(checker.page.locator(".replay-legal .played")).to_be_visible()
    checker.check()
    assert_clean(checker)


def test_a_tournament_and_a_season(checker, dee, season):
    cup = RemoteTournament(dee, "tichu", 2, {"hands": 4}, real=True)
    checker.sign_in(dee)
    checker.screen("/tournaments", "New tournament")
    for tab in ("entrants", "slips"):
        checker.screen(f"/tournaments/{cup.id}/{tab}")
    cup.pair()
    checker.screen(f"/tournaments/{cup.id}/desk", "Enter result")
    for tab in ("pairings", "sheets", "disputes", "projector"):
        checker.screen(f"/tournaments/{cup.id}/{tab}")
    for tab in ("standings", "crosstable"):
        checker.screen(f"/tournaments/{season[1].id}/{tab}")
    checker.screen("/seasons", "New season")
    checker.screen(f"/seasons/{season[0]}")
    checker.sign_in(cup.teams[1][0])
    checker.screen(f"/tournaments/{cup.id}/pad", "Enter hand 1")
    assert_clean(checker)


def test_a_published_site_and_the_verifier(server, checker, season, tmp_path):
    answer = server.http.get(f"/v1/seasons/{season[0]}/site")
    assert answer.is_success, answer.text
    ZipFile(BytesIO(answer.content)).extractall(site := tmp_path / "site")
    checker.sign_in(None)
    for file in sorted(site.rglob("*.html"), key=lambda file: file.name == "verifier.html"):
        checker.page.goto(file.as_uri())
        checker.check()
    checker.page.locator("#files").set_input_files([site / "bundle.zip", site / "host.pub"])
    expect(checker.page.locator(".verdict")).to_contain_text("No fault found")
    checker.check()
    assert_clean(checker)

    checker.page.evaluate("() => document.body.append(document.createElement('button'))")
    checker.check()
    assert [finding.partition(":")[0] for finding in checker.found] == ["button-name"]
