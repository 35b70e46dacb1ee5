import pytest

from support.browser import Visitors, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    visitors = Visitors(browser)
    yield visitors
    assert visitors.close() == []
