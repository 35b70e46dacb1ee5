import pytest

from decklog.services.hosting.host import Host
from decklog.services.settings import Settings
from support.server import Server


@pytest.fixture
def host(tmp_path):
    with Host(Settings(tmp_path / "home")) as opened:
        yield opened


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that only add games and players to it."""
    with Server(tmp_path_factory.mktemp("server") / "home") as running:
        yield running
