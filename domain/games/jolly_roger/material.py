"""The ships and the pirate tiles."""

ROUNDS = 8
TILES_PER_ROUND = 5
PARROT_STRENGTH = 1

# The most valuable ship is first. A tied game is decided in this order.
WORTH_OF = {"red": 9, "blue": 7, "yellow": 5, "green": 3}
COLOURS = tuple(WORTH_OF)
SHIP_INDEX = {colour: ship_index for ship_index, colour in enumerate(COLOURS)}

_COPIES_BY_VALUE = {
    "red": (3, 2, 1, 1, 1),
    "blue": (4, 2, 2, 1, 1),
    "yellow": (4, 3, 2, 2, 1),
    "green": (4, 3, 2, 2, 2),
}
TILES = tuple(
    sorted(
        f"{colour}{value}"
        for colour, counts in _COPIES_BY_VALUE.items()
        for value, copies in enumerate(counts, 1)
        for _ in range(copies)
    )
)
COLOUR_OF = {tile: tile[:-1] for tile in TILES}
VALUE_OF = {tile: int(tile[-1]) for tile in TILES}

Tiles = tuple[str, ...]
