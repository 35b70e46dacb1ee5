"""The fact tables of Jolly & Roger."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from ...rules.facts import Fact, Transition
from .events import CrewJoined, Dealt, GroupPicked, ParrotPlaced, RoundEnded, TileBoarded
from .material import COLOUR_OF, VALUE_OF
from .scoring import treasure_points

Round = Annotated[int, Meta(description="The round, from 1.")]
Tile = Annotated[str, Meta(description="As in `red3`.")]
Strength = Annotated[int, Meta(description="The number on the tile.")]

_ROLES = {CrewJoined: "crew", ParrotPlaced: "parrot", TileBoarded: "board"}


class DealtTile(Fact, frozen=True):
    """Jolly & Roger: one of a round's five tiles."""

    table = "dealt_tiles"
    chapter: Round
    tile: Tile
    colour: Annotated[str, Meta(description="The tile's colour.")]
    strength: Strength


class Split(Fact, frozen=True):
    """Jolly & Roger: a whole round's split and pick. `step` is that of the pick."""

    table = "splits"
    chapter: Round
    seat: Annotated[int, Meta(description="The splitter.")]
    shape: Annotated[str, Meta(description="`4-1` or `3-2`.")]
    picked: Annotated[tuple[str, ...], Meta(description="The tiles that the picker took.")]
    kept: Annotated[tuple[str, ...], Meta(description="The tiles that were left to the splitter.")]
    gain: Annotated[int, Meta(description="How much the splitter's lead grew over the round.")]


class PlayedTile(Fact, frozen=True):
    """Jolly & Roger: a tile that was played."""

    table = "played_tiles"
    chapter: Round
    seat: Annotated[int, Meta(description="The seat that played it.")]
    tile: Tile
    strength: Strength
    role: Annotated[str, Meta(description="`crew`, `parrot` or `board`.")]
    ship: Annotated[str, Meta(description="The colour of the ship at which it was played.")]


class Haul(Fact, frozen=True):
    """Jolly & Roger: what a seat's score is made of after a round."""

    table = "hauls"
    chapter: Round
    seat: Annotated[int, Meta(description="The seat, from 0.")]
    treasure: Annotated[int, Meta(description="Points for all the tiles that it has boarded with.")]
    ships: Annotated[int, Meta(description="Points for the ships on which its captains stand.")]


FACTS = (DealtTile, Split, PlayedTile, Haul)


def rows(game: str, transitions: Sequence[Transition]) -> Iterator[Fact]:
    lead, picks = 0, list[tuple[int, GroupPicked]]()
    for transition in transitions:
        at = game, transition.step, transition.after.round
        for event in transition.events:
            match event:
                case CrewJoined() | ParrotPlaced() | TileBoarded():
                    yield PlayedTile(*at, event.seat, event.tile, VALUE_OF[event.tile], _ROLES[type(event)], event.ship)
                case Dealt():
                    yield from (DealtTile(*at, tile, COLOUR_OF[tile], VALUE_OF[tile]) for tile in event.tiles)
                case GroupPicked():
                    picks.append((transition.step, event))
                case RoundEnded():
                    before, lead = lead, event.scores[0] - event.scores[1]
                    yield _split(game, event.round, *picks.pop(), lead - before)
                    for seat, treasure in enumerate(map(treasure_points, transition.after.treasures)):
                        yield Haul(*at, seat, treasure, event.scores[seat] - treasure)
                case _:
                    pass


def _split(game: str, chapter: int, step: int, pick: GroupPicked, first_seats_gain: int) -> Split:
    splitter = 1 - pick.seat
    small, large = sorted((len(pick.taken), len(pick.left)))
    gain = -first_seats_gain if splitter else first_seats_gain
    return Split(game, step, chapter, splitter, f"{large}-{small}", pick.taken, pick.left, gain)
