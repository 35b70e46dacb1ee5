import pytest

from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings


@pytest.fixture
def host(tmp_path, database_url):
    """Every test of the store runs on both databases."""
    with open_host(Settings(tmp_path / "home", database_url)) as opened:
        yield opened
