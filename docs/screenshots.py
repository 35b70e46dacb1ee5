"""Makes the README's pictures again, from seeded games on a store of its own. Run it with `make screenshots`."""

from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

from decklog.domain.bots.bot import take_turn
from decklog.domain.table import referee
from decklog.services.application.games import play, steps
from decklog.services.application.players import accounts
from decklog.services.bootstrap import open_host
from decklog.services.files.bots import find_bot
from decklog.services.problems import accepted
from decklog.services.settings import Settings
from support.browser import Visitors, chromium
from support.server import Caller, Server

IMAGES = Path(__file__).with_name("images")
LARGEST = 200_000
# For each game: its seed, how many moves are made before the first seat's next turn, and the picture's height.
SCENES = {"tichu": ("pictures", 358, 816), "shanghaien": ("pictures", 32, 842)}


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


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, Server(Path(folder, "home")) as server, chromium() as browser:
        visit = Visitors(browser)
        for kind, (seed, moves, height) in SCENES.items():
            game, player = stage(server, kind, seed, moves)
            page = visit(server.url, f"/games/{game}", player, viewport={"width": 1200, "height": height})
            expect(page.locator(".table button").first).to_be_visible()
            expect(page.locator(".story li").first).to_be_visible()
            save(page.screenshot(), IMAGES / f"{kind}.png")
        if errors := visit.close():
            raise SystemExit("\n".join(errors))


if __name__ == "__main__":
    main()
