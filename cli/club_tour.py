"""The club whose season ends the demo: three evenings of Tichu with real cards."""

from collections.abc import Iterator
from random import Random

SEASON = "Spring league"
EVENINGS = {
    "March": ("Ada", "Ben", "Chiara", "Dev", "Eva", "Finn", "Grace", "Hugo"),
    "April": ("Ada", "Ben", "Chiara", "Eva", "Finn", "Grace", "Hugo", "Ines", "Zoë"),
    "May": ("Ben", "Chiara", "Dev", "Eva", "Grace", "Hugo", "Ines", "Zoë"),
}

_ROUNDS, _TABLES, _HANDS_A_ROUND = 3, 2, 4
_HANDS = (
    *(f"{points}:{100 - points}" for points in range(20, 90, 15)),
    "65:35, tichu North",
    "25:75, tichu East",
    "40:60, lost tichu South",
    "10:90, grand West",
    "double North",
    "double East, lost tichu South",
)


def evening(title: str) -> Iterator[tuple[str, ...]]:
    """Yields the commands with which the director would run it."""
    rng, options = Random(title), f"hands={_HANDS_A_ROUND},scoring=victory-points,rounds={_ROUNDS}"
    yield "tournament", "new", "tichu", title, "--format", "individual", "--real", "--option", options
    yield "tournament", "enter", title, *(f"--name={name}" for name in EVENINGS[title])
    for _ in range(_ROUNDS):
        yield "tournament", "pair", title
        for table in range(1, _TABLES + 1):
            hands = rng.sample(_HANDS, _HANDS_A_ROUND)
            yield "tournament", "report", title, str(table), *(f"--hand={hand}" for hand in hands)
    yield "tournament", "close", title
