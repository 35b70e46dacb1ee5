"""Dice and shuffles are fair by a chi-squared test, which is sharp enough to catch a plain `byte % n`."""

from collections import Counter
from contextlib import suppress
from math import sqrt
from statistics import NormalDist

import pytest

from decklog.domain.games.tichu.cards import DECK
from decklog.domain.log import chance
from decklog.domain.rules.draw import Draw

SEED = chance.mix("a fixed secret", ["north", "south"])
CARDS = tuple(sorted(DECK))


def surprise(counts, cells, freedom, scale=1.0):
    """The chance that a fair source is as uneven as this, by Wilson and Hilferty's cube root."""
    expected = counts.total() / len(cells)
    statistic = scale * sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, sqrt(variance)).cdf((statistic / freedom) ** (1 / 3))


def dice():
    """Modulo favours four faces by only 43 to 42, so it takes this many throws to show."""
    faces = tuple("123456")
    throws = (Draw(f"throw {n}", faces, (("dice", 30),), replace=True) for n in range(25_000))
    return surprise(Counter(die for throw in throws for die in chance.sample(SEED, throw)), faces, 5)


def shuffles():
    """Every card in every place. Each shuffle fills each row and column once, which the scale allows for."""
    size = len(CARDS)
    deals = (Draw(f"hand {n} deal", CARDS, (("deal", size),)) for n in range(15_000))
    counts = Counter(cell for deal in deals for cell in enumerate(chance.sample(SEED, deal)))
    cells = [(place, card) for place in range(size) for card in CARDS]
    return surprise(counts, cells, (size - 1) ** 2, (size - 1) / size)


@pytest.mark.parametrize("experiment", [dice, shuffles])
def test_our_sampler_passes(experiment):
    assert 0.001 < experiment() < 0.999


@pytest.mark.parametrize("experiment", [dice, shuffles])
def test_a_modulo_biased_sampler_fails(experiment, monkeypatch):
    monkeypatch.setattr(chance, "uniform_below", lambda bound, stream: next(stream) % bound)
    assert experiment() < 1e-6


@pytest.mark.parametrize("bound", [1, 2, 6, 56, 129, 255, 256, 257, 1000])
def test_every_number_below_a_bound_has_exactly_the_same_share_of_the_bytes(bound):
    width = 1 if bound <= 256 else 2
    stream, counts = iter(b"".join(value.to_bytes(width) for value in range(256**width))), Counter()
    with suppress(StopIteration):
        while True:
            counts[chance.uniform_below(bound, stream)] += 1
    assert counts == dict.fromkeys(range(bound), 256**width // bound)
