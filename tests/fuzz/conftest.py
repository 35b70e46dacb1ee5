from random import Random
from unittest.mock import patch

import pytest
from hypothesis.internal.conjecture import providers

from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.cli import decklog  # noqa: F401


@pytest.fixture(autouse=True)
def same_examples_in_every_run(monkeypatch):
    """Hypothesis mixes in the constants of whatever modules are loaded, which depends on the tests that ran before."""
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)
    providers.CONSTANTS_CACHE.cache.clear()


@pytest.fixture(scope="module")
def maker(tmp_path_factory):
    """A host that makes the same samples in every run."""
    chance = Random(0).randbytes
    with (
        patch("secrets.token_bytes", chance),
        patch("decklog.services.storage.keys.token_bytes", chance),
        open_host(Settings(tmp_path_factory.mktemp("samples"))) as host,
    ):
        host.clock.now = lambda: 10**12
        yield host
