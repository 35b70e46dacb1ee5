"""Renders Tichu: the score, four hands with their calls, the wish and the open trick."""

from collections.abc import Sequence

from rich.text import Text

from ....domain.games.tichu.cards import LETTER, PHOENIX, SUIT, Cards, a_rank
from ....domain.games.tichu.events import BID_NAMES
from ....domain.games.tichu.house_rules import HouseRules
from ....domain.games.tichu.seats import SEATS, SIDES, others
from ....domain.games.tichu.state import Laid
from ....domain.games.tichu.view import TichuView
from ....domain.rules.words import counted
from .formatting import column, line, short_name

_NAME_WIDTH = 12
_INDENT = " " * (_NAME_WIDTH + 3)
_SUIT_STYLES = {"g": "green", "k": "", "b": "dodger_blue2", "r": "red"}
_PLACES = ("first", "second", "third")


def draw(view: TichuView, names: Sequence[str], awaited: Sequence[int] | None = None) -> list[Text]:
    """Renders the table. A variant passes `awaited` while it waits for one of its own moves."""
    if awaited is None:
        awaited = [seat for seat in SEATS if _is_awaited(view, seat)]
    short = [short_name(name, _NAME_WIDTH) for name in names]
    lines = [_heading(view), *_house_rules(view.house_rules), *_scores(view, short)]
    if view.number:
        lines.append(Text())
        lines += [each for seat in SEATS for each in _seat(view, seat, short, seat in awaited)]
    if view.phase == "playing" or view.trick:
        lines += [Text(), *_table(view, short)]
    return lines


def _heading(view: TichuView) -> Text:
    hand = f"Hand {view.number}" if view.number else "Before the first hand"
    hand += f" of {view.hands_to_play}" if view.hands_to_play else f", playing to {view.target}"
    stage = {"calling": "Grand Tichu?", "exchanging": "the exchange", "scored": "scored"}.get(view.phase)
    stage = "the game is over" if view.finished else stage
    return line(Text(hand, "bold"), f": {stage}" if stage else "")


def _house_rules(rules: HouseRules) -> list[Text]:
    unusual = {
        "no Grand Tichu": rules.grand == "no",
        f"double win {rules.double_win}": rules.double_win != HouseRules().double_win,
        "a last Dragon keeps its trick": rules.last_dragon == "keep",
    }
    named = ", ".join(name for name, in_force in unusual.items() if in_force)
    return [Text(f"House rules: {named}", "dim")] if named else []


def _scores(view: TichuView, names: Sequence[Text]) -> list[Text]:
    last = view.results[-1] if view.results else None
    return [
        line(
            column(line("  ", names[first], " & ", names[second]), 2 * _NAME_WIDTH + 5),
            column(Text(str(view.totals[side]), "bold"), 8, "right"),
            f"  ({last.points[side]:+} in hand {last.number})" if last else "",
        )
        for side, (first, second) in enumerate(SIDES)
    ]


def _seat(view: TichuView, seat: int, names: Sequence[Text], awaited: bool) -> list[Text]:
    shown = view.seats[seat]
    marker = "> " if awaited else "  "
    lines = [line(marker, column(names[seat], _NAME_WIDTH), " ", ", ".join(_notes(view, seat)))]
    if shown.cards:
        lines.append(line(_INDENT, _cards(shown.cards)))
    if shown.unseen:
        lines.append(line(_INDENT, "face down: ", _cards(shown.unseen)))
    if not view.taken:
        for label, gifts in (("to   ", shown.gave), ("from ", shown.got)):
            if gifts:
                pairs = zip(others(seat), gifts, strict=True)
                each = [line(short_name(names[o].plain, 9), " ", _cards((card,))) for o, card in pairs]
                lines.append(line(_INDENT, label, Text(", ").join(each)))
    return lines


def _is_awaited(view: TichuView, seat: int) -> bool:
    if view.phase == "calling":
        return view.seats[seat].call is None
    if view.phase == "exchanging":
        return not view.seats[seat].has_given
    return seat == view.turn


def _notes(view: TichuView, seat: int) -> list[str]:
    shown = view.seats[seat]
    notes = [f"out {_PLACES[view.out.index(seat)]}" if seat in view.out else counted(shown.count, "card")]
    if shown.call == "grand" or shown.call == "tichu":
        notes.append(BID_NAMES[shown.call].upper())
    if any(trick.seat == seat for trick in view.taken):
        notes.append(f"{shown.trick_points} points in tricks")
    if view.phase == "exchanging" and shown.has_given:
        notes.append("has given")
    if shown.has_passed:
        notes.append("passed")
    return notes


def _table(view: TichuView, names: Sequence[Text]) -> list[Text]:
    wish = [Text(f"The wish for {a_rank(view.wish)} is open.", "bold yellow")] if view.wish else []
    if not view.trick:
        return [*wish, Text("The table is empty.")]
    kind = view.trick[-1].combination.kind.replace("-", " ")
    return [*wish, Text(f"On the table ({kind}):"), *(_laid(laid, names) for laid in view.trick)]


def _laid(laid: Laid, names: Sequence[Text]) -> Text:
    played = _cards(laid.combination.cards, laid.combination.phoenix)
    return line("  ", column(names[laid.seat], _NAME_WIDTH), " ", played)


def _cards(cards: Cards, phoenix: int | None = None) -> Text:
    def face(card: str) -> Text:
        if card in SUIT:
            return Text.assemble((card, _SUIT_STYLES[SUIT[card]]))
        stands_for = f"={LETTER[phoenix]}" if phoenix and card == PHOENIX else ""
        return Text.assemble((card + stands_for, "bold magenta"))

    return Text(" ").join(map(face, cards))
