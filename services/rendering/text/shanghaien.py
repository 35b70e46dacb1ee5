"""Renders Shanghaien: the row, with seat 0's dice above it and seat 1's below, then the crews."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.text import Text

from ....domain.games.shanghaien.material import VALUE_OF
from ....domain.games.shanghaien.view import ShanghaienCard, ShanghaienCrew, ShanghaienSeat, ShanghaienView
from ....domain.rules.words import counted
from .formatting import card, coloured, column, line, short_name

_LABEL = 12
_FACE = 9
_SLOT = _FACE + 2
_SIDE = 34
_NAME = 24


def draw(view: ShanghaienView, names: Sequence[str]) -> list[Text]:
    row = [*_row(view, names), Text()] if view.row else []
    return [_heading(view), Text(), *row, *_holdings(view, names), Text(), _status(view, names)]


def _heading(view: ShanghaienView) -> Text:
    stage = f"Round {view.round} of {view.rounds}" if view.round else "Before the first round"
    return line(Text(stage, "bold"), f" · {counted(view.pile_size, 'card')} in the pile")


def _row(view: ShanghaienView, names: Sequence[str]) -> list[Text]:
    def across(label: Text | str, slots: Iterable[Text | str]) -> Text:
        return line(column(label, _LABEL), *(column(slot, _SLOT, "center") for slot in slots))

    def dice(seat: int) -> Text:
        return across(short_name(names[seat], _LABEL - 1), (_dice_at(each, seat) for each in view.row))

    # A printed trick is too long for one line: "trick-reroll" takes two.
    faces = [each.card.partition("-") for each in view.row]
    leaders = ("-" if each.leader is None else short_name(names[each.leader], _FACE) for each in view.row)
    return [
        dice(0),
        across("", (f"┌{f' {each.number} ' if each.number else '':─^{_FACE}}┐" for each in view.row)),
        across("", (_framed(card(upper)) for upper, _, _ in faces)),
        across("", (_framed(lower) for _, _, lower in faces)),
        across("", (f"└{'─' * _FACE}┘" for _ in view.row)),
        dice(1),
        across("would go to", leaders) if view.end else line("The first die fixes which end is number 1."),
    ]


def _framed(content: Text | str) -> Text:
    return line("│", column(content, _FACE, "center"), "│")


def _dice_at(slot: ShanghaienCard, seat: int) -> str:
    die, count = f"[{slot.number}]", slot.dice[seat]
    return die * count if len(die) * count <= _FACE else f"{count} × {die}"


def _holdings(view: ShanghaienView, names: Sequence[str]) -> list[Text]:
    def across(label: Text | str, sides: Iterable[Text | str]) -> Text:
        return line(column(label, _LABEL), *(column(side, _SIDE) for side in sides))

    rivals = zip(*(seat.crews for seat in view.seats), strict=True)
    manned = [crews for crews in rivals if any(crew.sailors for crew in crews)]
    heads = across("", (short_name(name, _NAME) for name in names))
    heads.stylize("bold")
    return [
        heads,
        across("dice left", (str(seat.dice_left) for seat in view.seats)),
        *(across(coloured(crews[0].colour, crews[0].colour), map(_crew, crews)) for crews in manned),
        across("tricks", map(_tricks, view.seats)),
        across("score", (Text(str(score), "bold") for score in view.scores)),
    ]


def _crew(crew: ShanghaienCrew) -> Text | str:
    if not crew.sailors:
        return "-"
    terms = [str(VALUE_OF[sailor]) for sailor in crew.sailors]
    if crew.jokers:
        terms.append("joker" if crew.jokers == 1 else f"{crew.jokers} jokers")
    total = f"{'+'.join(terms)} = {crew.strength}" if len(terms) > 1 else terms[0]
    return line(coloured(total, crew.colour), f", scores {crew.points}" if crew.points else "")


def _tricks(seat: ShanghaienSeat) -> str:
    held = Counter(trick.removeprefix("trick-") for trick in seat.tricks)
    text = " ".join(kind if count == 1 else f"{kind}×{count}" for kind, count in held.items()) or "-"
    return f"{text} (1 used)" if seat.trick_played else text


def _status(view: ShanghaienView, names: Sequence[str]) -> Text:
    if view.turn is None:
        return line("The game is over." if view.phase == "over" else "The next row is to be dealt.")
    name = short_name(names[view.turn], _NAME)
    if view.throw:
        throw = Text(" ".join(f"[{die}]" for die in view.throw), "bold")
        return line(name, " has thrown ", throw, " and is to place a die.")
    return line(name, " is on turn." if view.phase == "choosing" else " is throwing.")
