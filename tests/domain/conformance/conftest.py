import pytest

from support.cli import decklog  # noqa: F401
from support.conformance.playthroughs import GAMES, VARIANTS, playthrough


@pytest.fixture(params=GAMES, ids=lambda game: game.id)
def game(request):
    return request.param


@pytest.fixture(params=VARIANTS, ids=str)
def variant(request):
    return request.param


@pytest.fixture
def steps(variant):
    return playthrough(variant)
