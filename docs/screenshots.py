"""Makes the manual's pictures again, from seeded games on a store of its own. Run it with `make screenshots`."""

from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

from decklog.cli import club_tour
from decklog.domain.bots.bot import take_turn
from decklog.domain.table import referee
from decklog.services.application.games import play, steps
from decklog.services.application.players import accounts
from decklog.services.bootstrap import open_host
from decklog.services.files.bots import find_bot
from decklog.services.problems import accepted
from decklog.services.settings import Settings
from support.browser import PHONE, Visitors, chromium
from support.cli import Decklog
from support.remote_tournament import RemoteTournament
from support.server import Caller, Server, director

IMAGES = Path(__file__).with_name("images")
LARGEST = 200_000
WINDOW = {"width": 900, "height": 720}
# For each table: its game, its seed, how many moves are made before the first seat's next turn, and the picture's size.
SCENES = {
    "tichu": ("tichu", "pictures", 358, {"width": 1200, "height": 816}),
    "shanghaien": ("shanghaien", "pictures", 32, {"width": 1200, "height": 842}),
    "phone": ("tichu", "pictures", 358, PHONE),
}


def stage(server: Server, kind: str, seed: str, moves: int) -> tuple[str, Caller]:
    """A game that bots have played up to a turn of the first seat, and that seat's player."""
    with open_host(Settings(server.home)) as host:
        writer = play.new_game(kind, {}, host.clock.now(), seed=seed)
        seated = [host.write(partial(accounts.enrol, name=name)) for name in writer.table.game.seat_names]
        for seat, player in enumerate(seated):
            writer.enter(accepted(referee.join(writer.table, seat, player.id, None)))
        bots, rng = {seat: find_bot("heuristic") for seat in range(len(seated))}, Random(seed)
        while (entry := take_turn(bots, writer.table, rng)) and (moves > 0 or entry.by != 0):
            writer.enter(entry)
            moves -= 1
        table = host.write(partial(steps.save_new, writer=writer))
    return table.id, Caller(server.http, seated[0].token, seated[0].id)


def save(screenshot: bytes, file: Path) -> None:
    """With a palette, which makes it a fraction of the size."""
    picture = Image.open(BytesIO(screenshot)).convert("RGB")
    picture.quantize(method=Image.Quantize.MEDIANCUT, kmeans=1).save(file, optimize=True)
    size = file.stat().st_size
    print(f"{file}: {size:,} bytes")
    if size > LARGEST:
        raise SystemExit(f"A picture may have {LARGEST:,} bytes.")


def picture_tables(server: Server, visit: Visitors) -> None:
    for name, (kind, seed, moves, viewport) in SCENES.items():
        game, player = stage(server, kind, seed, moves)
        page = visit(server.url, f"/games/{game}", player, viewport=viewport)
        expect(page.locator(".table button").first).to_be_visible()
        expect(page.locator(".story li").first).to_be_attached()
        save(page.screenshot(), IMAGES / f"{name}.png")


def picture_score_pad(server: Server, visit: Visitors) -> None:
    cup = RemoteTournament(director(server), "tichu", 0, {"hands": 4}, system="individual", real=True)
    cup.admit(cup.write("/entrants", {"entrants": [{"players": [name]} for name in ("Ada", "Ben", "Eva", "Jan")]}))
    cup.pair()
    fixture = {"round": 1, "table": 1}
    player = cup.people[cup.get("/pad", **fixture)["seats"][0]["id"]]
    for number, hand in enumerate(("70:30", "30:70, tichu North", "double East, lost tichu South"), 1):
        cup.write("/pad/hands", {"fixture": fixture, "number": number, "hand": hand}, by=player)
    page = visit(server.url, f"/tournaments/{cup.id}", player, viewport=PHONE)
    page.get_by_role("button", name="Enter hand 4").scroll_into_view_if_needed()
    save(page.screenshot(), IMAGES / "score-pad.png")


def picture_season(server: Server, visit: Visitors, site: Path) -> None:
    """The demo's season: its published site, the verifier's verdict on it, and its statistics."""
    decklog = Decklog(server.home)
    for title in club_tour.EVENINGS:
        for arguments in club_tour.evening(title):
            decklog(*arguments)
    decklog("season", "new", "tichu", club_tour.SEASON, "--places", "10,8,6,5,4,3,2,1", "--best", "2")
    decklog("season", "add", club_tour.SEASON, *club_tour.EVENINGS)
    decklog("publish", club_tour.SEASON, "-o", site)

    page = visit.blank(viewport={"width": 900, "height": 866})
    page.goto((site / "index.html").as_uri())
    save(page.screenshot(), IMAGES / "site.png")

    page = visit.blank(viewport=WINDOW)
    page.goto((site / "verifier.html").as_uri())
    page.locator("#files").set_input_files([site / "bundle.zip", site / "host.pub"])
    expect(page.locator(".verdict")).to_contain_text("✓ No fault found")
    save(page.screenshot(), IMAGES / "verifier.png")

    page = visit(server.url, "/stats?game=tichu", viewport=WINDOW)
    expect(page.locator("tbody rect").first).to_be_attached()
    page.locator(".game-statistics").first.evaluate("(section) => section.scrollIntoView()")
    save(page.screenshot(), IMAGES / "statistics.png")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, Server(Path(folder, "home")) as server, chromium() as browser:
        visit = Visitors(browser)
        picture_season(server, visit, Path(folder, "site"))
        picture_score_pad(server, visit)
        picture_tables(server, visit)
        if errors := visit.close():
            raise SystemExit("\n".join(errors))


if __name__ == "__main__":
    main()
