"""Jolly & Roger as actions and observations. A split is the tiles of its first group, and any other move one action."""

from ...rules.encoding import DONE, RIVALS, Encoding, Feature, Spelling, Values, seen_from
from .material import COLOUR_OF, COLOURS, ROUNDS
from .moves import ALL_BUT_SPLITS, Move, Split
from .view import JollyRogerView

_TILES = tuple(COLOUR_OF)


class JollyRogerEncoding(Encoding):
    version = 0
    actions = (*map(str, ALL_BUT_SPLITS), *_TILES, DONE)
    features = (
        Feature("holder_keeps_tied_ship"),
        Feature("round", range(1, ROUNDS + 1)),
        Feature("phase", ("splitting", "picking", "playing", "over")),
        Feature("turn", (*RIVALS, None)),
        Feature("splitter", RIVALS),
        Feature("offer", _TILES),
        Feature("begun", _TILES),
        Feature("group", (1, 2), _TILES),
        Feature("hand", RIVALS, _TILES),
        Feature("played", _TILES),
        Feature("strength", RIVALS, COLOURS, scale=10),
        Feature("captain", COLOURS, (*RIVALS, None)),
        Feature("treasure", RIVALS, scale=50),
        Feature("score", RIVALS, scale=50),
    )

    def spell(self, move: Move, seat: int) -> Spelling:
        return (*move.first, DONE) if isinstance(move, Split) else (str(move),)

    def observe(self, view: JollyRogerView, seat: int, begun: Spelling) -> Values:
        role = seen_from(seat, RIVALS)
        yield ("holder_keeps_tied_ship",), view.holder_keeps_tied_ship
        yield ("round", view.round), 1
        yield ("phase", view.phase), 1
        yield ("turn", role[view.turn]), 1
        yield ("splitter", role[view.splitter]), 1
        for tile in view.offer:
            yield ("offer", tile), 1
        for tile in begun:
            yield ("begun", tile), 1
        for number, group in enumerate(view.groups, 1):
            for tile in group:
                yield ("group", number, tile), 1
        for ship in view.ships:
            yield ("captain", ship.colour, role[ship.captain]), 1
        for other, hand in enumerate(view.hands):
            played = view.treasures[other]
            for ship in view.ships:
                played += ship.crews[other] + ship.parrots[other]
                yield ("strength", role[other], ship.colour), ship.strengths[other]
            for tile in played:
                yield ("played", tile), 1
            for tile in hand:
                yield ("hand", role[other], tile), 1
            yield ("treasure", role[other]), view.treasure_points[other]
            yield ("score", role[other]), view.scores[other]


ENCODING = JollyRogerEncoding()
