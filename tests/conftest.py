import gc
from collections import Counter
from contextlib import ExitStack

import pytest

from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.backends import Postgres, Redis
from support.server import Server
from support.shortcuts import new_stores_copied, temporary_files_in_memory


def pytest_configure(config):
    stack = ExitStack()
    stack.enter_context(temporary_files_in_memory())
    config.add_cleanup(stack.close)


def pytest_collection_finish():
    """Or each full collection would go through every test and every module, thousands of times in a run."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter):
    """One line for each thing that is lacking, where pytest would give one for each test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"{count:4} skipped: {reason.removeprefix('Skipped: ')}", yellow=True)


@pytest.fixture(scope="session", autouse=True)
def one_migration(tmp_path_factory):
    with new_stores_copied(tmp_path_factory.mktemp("template")):
        yield


@pytest.fixture
def host(tmp_path):
    with open_host(Settings(tmp_path / "home")) as opened:
        yield opened


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that only add games and players to it."""
    with Server(tmp_path_factory.mktemp("server") / "home") as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    """Shared: a test that crashes it makes its own."""
    with Postgres() as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """Runs the test on each database. None is the SQLite file in the home folder."""
    if request.param == "sqlite":
        yield None
        return
    with request.getfixturevalue("postgres").database() as url:
        yield url
