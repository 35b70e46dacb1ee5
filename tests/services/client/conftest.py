from contextlib import ExitStack

import pytest

from decklog.services.client import Client
from support.proxy import Proxy


@pytest.fixture
def proxy(server):
    with Proxy(server) as running:
        yield running


@pytest.fixture
def player(server):
    """Makes clients that are signed up."""
    with ExitStack() as stack:

        def sign_up(url=server.url, **settings):
            client = stack.enter_context(Client(url, **settings))
            client.sign_up("Ann")
            return client

        yield sign_up


@pytest.fixture
def table(player, proxy):
    """A game of Shanghaien at version 3, and its client on turn, who talks through the proxy."""
    ann, bob = player(proxy.url), player()
    game = ann.create("shanghaien")
    assert (ann.join(game), bob.join(game)) == (0, 1)
    assert (ann.get(game).version, ann.get(game).awaited) == (3, (0,))
    return ann, game
