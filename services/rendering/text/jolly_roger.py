"""Renders Jolly & Roger: the four ships, with seat 0 to their left and seat 1 to their right, then the tiles."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap

from rich.text import Text

from ....domain.games.jolly_roger.material import VALUE_OF
from ....domain.games.jolly_roger.view import JollyRogerShip, JollyRogerView
from ....domain.rules.words import counted
from .formatting import WIDTH, cards, coloured, column, line, short_name

_SIDE = 30
_SHIP = WIDTH - 2 * _SIDE
_HULL = _SHIP - 4
_NAME = 20


def draw(view: JollyRogerView, names: Sequence[str]) -> list[Text]:
    short = [short_name(name, _NAME) for name in names]
    heads = _columns(short[0], "", short[1])
    heads.stylize("bold")
    return [
        _heading(view),
        Text(),
        heads,
        *(part for ship in view.ships for part in _ship(ship)),
        *_treasures(view),
        _columns(Text(str(view.scores[0]), "bold"), "score", Text(str(view.scores[1]), "bold")),
        Text(),
        *_tiles(view, short),
    ]


def _columns(left: Text | str, middle: Text | str, right: Text | str) -> Text:
    return line(column(left, _SIDE, "right"), column(middle, _SHIP, "center"), column(right, _SIDE))


def _heading(view: JollyRogerView) -> Text:
    stage = f"Round {view.round} of {view.rounds}" if view.round else "Before the first round"
    return line(Text(stage, "bold"), f" · {counted(view.undrawn, 'tile')} not drawn")


def _ship(ship: JollyRogerShip) -> list[Text]:
    hull = (
        f"┌{f' {ship.colour} ({ship.worth}) ':─^{_HULL}}┐",
        f"│{ship.strengths[0]:>{_HULL // 2 - 2}} vs {ship.strengths[1]:<{_HULL // 2 - 2}}│",
        f"╲{'_' * _HULL}╱",
    )
    sides = zip(_side(ship, 0), hull, _side(ship, 1), strict=True)
    return [_columns(left, coloured(plank, ship.colour), right) for left, plank, right in sides]


def _side(ship: JollyRogerShip, seat: int) -> tuple[Text | str, ...]:
    values = " ".join(str(VALUE_OF[tile]) for tile in ship.crews[seat])
    parrots = len(ship.parrots[seat])
    return (
        Text("CAPTAIN", "bold") if ship.captain == seat else "",
        line("crew ", coloured(values, ship.colour)) if values else "",
        counted(parrots, "parrot") if parrots else "",
    )


def _treasures(view: JollyRogerView) -> list[Text]:
    left, right = ([cards(row.split()) for row in wrap(" ".join(tiles), _SIDE)] for tiles in view.treasures)
    return [
        _columns(str(view.treasure_points[0]), "treasure", str(view.treasure_points[1])),
        *(_columns(one, "", other) for one, other in zip_longest(left, right, fillvalue="")),
    ]


def _tiles(view: JollyRogerView, names: Sequence[Text]) -> list[Text]:
    if view.turn is None:
        return [line("The game is over." if view.phase == "over" else "The next tiles are to be dealt.")]
    mover, other = view.turn, 1 - view.turn
    if view.phase == "splitting":
        return [line(names[mover], " is to split ", cards(view.offer))]
    if view.phase == "picking":
        groups = (line(f"  {number}: ", cards(group)) for number, group in enumerate(view.groups, 1))
        return [line(names[mover], " is to pick a group"), *groups]
    waiting = [line(names[other], " then plays ", cards(view.hands[other]))] if view.hands[other] else []
    return [line(names[mover], " is to play ", cards(view.hands[mover])), *waiting]
