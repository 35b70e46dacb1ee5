import pytest

from support.browser import Visitors, chromium


@pytest.fixture(scope="package")
def browser():
    """It must not outlive this folder's tests: while Playwright runs, no other test can start an event loop."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    visitors = Visitors(browser)
    yield visitors
    assert visitors.close() == []
