"""Shanghaien as actions and observations. Each move is one action."""

from ...rules.encoding import RIVALS, Encoding, Feature, Spelling, Values, seen_from
from .material import COLOUR_OF, COLOURS, DICE_PER_SEAT, ENDS, FACES, ROUNDS, TRICKS, VALUE_OF
from .moves import EVERY_MOVE
from .view import ShanghaienSeat, ShanghaienView


class ShanghaienEncoding(Encoding):
    version = 0
    actions = tuple(map(str, EVERY_MOVE))
    features = (
        Feature("printed_tricks"),
        Feature("alternate_starter"),
        Feature("round", range(1, ROUNDS + 1)),
        Feature("turn", (*RIVALS, None)),
        Feature("caller", (*RIVALS, None)),
        Feature("end", (*ENDS, None)),
        Feature("throw", FACES),
        Feature("row_colour", FACES, COLOURS),
        Feature("row_value", FACES, scale=4),
        Feature("row_trick", FACES, TRICKS),
        Feature("row_leader", FACES, (*RIVALS, None)),
        Feature("dice", RIVALS, FACES),
        Feature("dice_left", RIVALS, scale=DICE_PER_SEAT),
        Feature("trick_played", RIVALS),
        Feature("cards", RIVALS, (*COLOUR_OF, *TRICKS)),
        Feature("strength", RIVALS, COLOURS, scale=10),
        Feature("points", RIVALS, COLOURS, scale=10),
        Feature("score", RIVALS, scale=50),
        Feature("discarded", (*COLOUR_OF, *TRICKS)),
    )

    def observe(self, view: ShanghaienView, seat: int, begun: Spelling) -> Values:
        role = seen_from(seat, RIVALS)
        yield ("printed_tricks",), view.printed_tricks
        yield ("alternate_starter",), view.alternate_starter
        yield ("round", view.round), 1
        yield ("turn", role[view.turn]), 1
        yield ("caller", role[view.caller]), 1
        yield ("end", view.end), 1
        for die in view.throw:
            yield ("throw", die), 1
        for place, shown in enumerate(view.row, 1):
            number = shown.number or place
            if shown.card in TRICKS:
                yield ("row_trick", number, shown.card), 1
            else:
                yield ("row_colour", number, COLOUR_OF[shown.card]), 1
                yield ("row_value", number), VALUE_OF[shown.card]
            yield ("row_leader", number, role[shown.leader]), 1
        for other, player in enumerate(view.seats):
            yield from _player(player, role[other])
            yield ("score", role[other]), view.scores[other]
        for card in view.discarded:
            yield ("discarded", card), 1


def _player(player: ShanghaienSeat, role: str | None) -> Values:
    for die in player.placed:
        yield ("dice", role, die), 1
    yield ("dice_left", role), player.dice_left
    yield ("trick_played", role), player.trick_played
    for card in player.tricks:
        yield ("cards", role, card), 1
    for crew in player.crews:
        if crew.strength:
            yield ("strength", role, crew.colour), crew.strength
            yield ("points", role, crew.colour), crew.points
            for card in crew.sailors:
                yield ("cards", role, card), 1


ENCODING = ShanghaienEncoding()
