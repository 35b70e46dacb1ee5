import pytest

from decklog.domain.table.terms import Clock, Terms
from decklog.services.application import directing
from decklog.services.application.games import forks, play
from decklog.services.application.players import access
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.cli import Decklog
from support.games import finished, log_of, play_on, started

SHEET = "game: shanghaien\nplayers: Ann, Bob\n\ndeal red1 trick blue4 grey3 red3 cyan2\nAnn: throw\ndice 2 5\n"


@pytest.fixture
def host(tmp_path, database_url):
    with open_host(Settings(tmp_path / "home", database_url)) as opened:
        yield opened


@pytest.fixture
def decklog(host):
    return Decklog(host.settings.home, host.settings.database_url)


@pytest.fixture
def stocked(host, decklog, tmp_path):
    """A game of every origin and status, by name, and more than fit one batch."""
    elsewhere, record, sheet = Decklog(tmp_path / "elsewhere"), tmp_path / "record", tmp_path / "sheet"
    elsewhere("export", elsewhere.simulated("shanghaien"), "-o", record)
    sheet.write_text(SHEET)
    ids = {
        "hosted": finished(host),
        "seeded": finished(host, "tichu", seed="1"),
        "clocked": started(host, terms=Terms(Clock(600_000))),
        "paused": started(host, terms=Terms(Clock(600_000))),
        "record": decklog("import", record, "--json").line["id"],
        "sheet": decklog("import", sheet, "--json").line["id"],
    }
    play_on(host, ids["clocked"], 5)
    host.write(lambda uow: directing.act(uow, access.operator(uow), ids["paused"], "pause"))
    parent = log_of(host, ids["hosted"])
    ids["fork"] = host.write(lambda uow: forks.fork(uow, parent, 10, keep_draws=True)).id
    return ids | host.write(lambda uow: {f"open {n}": play.create(uow, "tichu", {}).id for n in range(30)})
