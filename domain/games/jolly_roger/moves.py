"""The moves, and their notation."""

from msgspec import Struct

from ...rules.refusal import Refusal, malformed
from ...rules.words import listed, quoted
from .material import COLOUR_OF, COLOURS, Tiles


class Split(Struct, frozen=True, gc=False):
    """Splits the tiles into two groups. Each group is sorted, so that one move has only one notation."""

    first: Tiles
    second: Tiles

    def __str__(self) -> str:
        return " ".join(("split", *self.first, "/", *self.second))


class Pick(Struct, frozen=True, gc=False):
    group: int

    def __str__(self) -> str:
        return f"pick {self.group}"


class Crew(Struct, frozen=True, gc=False):
    tile: str

    def __str__(self) -> str:
        return f"crew {self.tile}"


class Parrot(Struct, frozen=True, gc=False):
    tile: str
    ship: str

    def __str__(self) -> str:
        return f"parrot {self.tile} {self.ship}"


class Board(Struct, frozen=True, gc=False):
    tile: str

    def __str__(self) -> str:
        return f"board {self.tile}"


Play = Crew | Parrot | Board
Move = Split | Pick | Play

PICKS = (Pick(1), Pick(2))

ALL_BUT_SPLITS: tuple[Move, ...] = (
    *PICKS,
    *map(Crew, COLOUR_OF),
    *map(Board, COLOUR_OF),
    *(Parrot(tile, ship) for tile in COLOUR_OF for ship in COLOURS),
)
_BY_NOTATION = {str(move): move for move in ALL_BUT_SPLITS}
_TILES = frozenset(COLOUR_OF)
_A_TILE = f"A tile is a colour ({listed(COLOURS, 'or')}) and a value from 1 to 5."
_USAGE = {
    "split": f"Name two groups of tiles, as in 'split red5 blue1 / green2 green2 yellow4'. {_A_TILE}",
    "pick": "Write 'pick 1' or 'pick 2'.",
    "crew": f"Name one tile, as in 'crew red5'. {_A_TILE}",
    "parrot": f"Name a tile and a ship, as in 'parrot red5 blue'. {_A_TILE}",
    "board": f"Name one tile, as in 'board red5'. {_A_TILE}",
}


def parse(text: str) -> Move | Refusal:
    if move := _BY_NOTATION.get(text):
        return move
    verb, *rest = text.lower().replace("/", " / ").split() or [""]
    move = _split(rest) if verb == "split" else _BY_NOTATION.get(" ".join((verb, *rest)))
    if move:
        return move
    advice = _USAGE.get(verb) or f"A move starts with {listed(_USAGE, 'or')}."
    return malformed(f"{quoted(text.strip())} is not a move. {advice}")


def _split(words: list[str]) -> Split | None:
    if "/" not in words:
        return None
    slash = words.index("/")
    first, second = sorted(words[:slash]), sorted(words[slash + 1 :])
    if not _TILES.issuperset(first + second):
        return None
    return Split(tuple(first), tuple(second))
