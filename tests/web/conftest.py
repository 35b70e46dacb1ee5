import pytest

from support.browser import Visitors, chromium
from support.server import Server, director


@pytest.fixture(scope="package")
def browser():
    """It must not outlive this folder's tests: while Playwright runs, no other test can start an event loop."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def server(tmp_path_factory):
    """Each test has its own. The page lists all games and asks about a name that it knows, so none can be shared."""
    with Server(tmp_path_factory.mktemp("server") / "home") as running:
        yield running


@pytest.fixture
def dee(server):
    return director(server)


@pytest.fixture
def visit(browser, server):
    """It takes the server only to end before it, since an open page would report the lost connection."""
    visitors = Visitors(browser)
    yield visitors
    assert visitors.close() == []
