"""A hand as it is written down at a real table: `70:30`, or `double Bo, lost tichu Cy, grand Bo`."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, Literal, NamedTuple

from ...rules.hands import Hand, SeatFinder
from ...rules.options import Options
from ...rules.refusal import Refusal, illegal, malformed
from ...rules.words import counted, quoted
from .events import Bid, HandScored
from .house_rules import HouseRules
from .scoring import STAKES, reaches
from .seats import SEAT_NAMES, SEATS, SIDES, side
from .state import State

_CARD_POINTS = range(-25, 126, 5)
_POINTS = re.compile(r"([+-]?[0-9]{1,6}) ?: ?([+-]?[0-9]{1,6})")
_DOUBLE_WIN = re.compile(r"double(?: win)? (.+)", re.IGNORECASE)
_CALL = re.compile(r"(lost )?(grand(?: tichu)?|tichu) (.+)", re.IGNORECASE)
# A name may hold a comma, so a comma parts two items only before a word of the notation.
_NEXT_ITEM = re.compile(r" ?, ?(?=(?:lost|grand|tichu|double)\b|[+-]?[0-9]|$)", re.IGNORECASE)
_EXAMPLES = "as in `70:30`, `30:70, tichu Ann` or `double Bo, lost grand Cy`"
_MOST_HANDS_SEARCHED = 8


class WrittenCall(NamedTuple):
    seat: int
    bid: Bid
    made: bool


class WrittenHand(NamedTuple):
    """`double_win` is the side that won it, and then there are no card points."""

    card_points: tuple[int, int]
    double_win: Literal[0, 1] | None
    calls: tuple[WrittenCall, ...]

    def text(self, names: Sequence[str] = SEAT_NAMES) -> str:
        won = "{}:{}".format(*self.card_points) if self.double_win is None else f"double {names[self.double_win]}"
        calls = (f"{'' if made else 'lost '}{bid} {names[seat]}" for seat, bid, made in sorted(self.calls))
        return ", ".join([won, *calls])

    def scores(self, double_win: int) -> tuple[int, int]:
        won = list(self.card_points)
        if self.double_win is not None:
            won[self.double_win] += double_win
        for seat, bid, made in self.calls:
            won[side(seat)] += STAKES[bid] if made else -STAKES[bid]
        return won[0], won[1]

    def validate(self, grand: bool) -> str | None:
        made = [call.seat for call in self.calls if call.made]
        if self.double_win is None and any(points not in _CARD_POINTS for points in self.card_points):
            return "Card points are multiples of 5, from -25 to 125. Calls and a double win are not part of them."
        if self.double_win is None and sum(self.card_points) != 100:
            return f"Card points add up to 100, and these add up to {sum(self.card_points)}."
        if len({call.seat for call in self.calls}) < len(self.calls):
            return "A player calls at most once in a hand."
        if not grand and any(call.bid == "grand" for call in self.calls):
            return "There is no Grand Tichu under these house rules."
        if len(made) > 1:
            return "Only one call can be made, because only one player goes out first."
        if made and self.double_win not in (None, side(made[0])):
            return "In a double win, only one of the winners can make a call."
        first_out = SEATS if self.double_win is None else SIDES[self.double_win]
        if {call.seat for call in self.calls if not call.made}.issuperset(first_out):
            return "One of these players went out first, so not all of their calls can be lost."
        return None


def parse(text: str, find_seat: SeatFinder, first_side: int = 0) -> WrittenHand | Refusal:
    first, *rest = _NEXT_ITEM.split(" ".join(unicodedata.normalize("NFKC", text).replace("−", "-").split()))
    card_points, double_win, calls = (0, 0), None, []
    if found := _POINTS.fullmatch(first):
        card_points = int(found[1 + first_side]), int(found[2 - first_side])
    elif found := _DOUBLE_WIN.fullmatch(first):
        if isinstance(seat := find_seat(found[1]), Refusal):
            return seat
        double_win = 1 if side(seat) else 0
    else:
        return malformed(f"A hand starts with both sides' card points or a double win, {_EXAMPLES}.")
    for item in filter(None, rest):
        if not (found := _CALL.fullmatch(item)):
            return malformed(f"{quoted(item)} is not a call. Write the hand {_EXAMPLES}.")
        if isinstance(seat := find_seat(found[3]), Refusal):
            return seat
        calls.append(WrittenCall(seat, "tichu" if found[2].lower() == "tichu" else "grand", not found[1]))
    return WrittenHand(card_points, double_win, tuple(calls))


def written(hand: Hand) -> WrittenHand:
    """Returns the parts of a hand that has been read before."""
    parts = parse(hand.written, SEAT_NAMES.index)
    assert not isinstance(parts, Refusal)
    return parts


class TichuHands:
    """The `HandNotation` of both Tichu games. `tichu_state` finds the state of Tichu in that of the game."""

    def __init__(self, tichu_state: Callable[[Any], State]) -> None:
        self._tichu_state = tichu_state

    def read(self, text: str, options: Options, find_seat: SeatFinder, first_side: int = 0) -> Hand | Refusal:
        if isinstance(hand := parse(text, find_seat, first_side), Refusal):
            return hand
        grand, double_win = house_rules(options)
        reason = hand.validate(grand)
        return illegal(reason) if reason else Hand(hand.text(), hand.scores(double_win), hand.double_win)

    def tell(self, hand: Hand, names: Sequence[str]) -> str:
        return written(hand).text(names)

    def played(self, state: Any) -> Sequence[Hand]:
        return [_as_written(scored) for scored in self._tichu_state(state).results]

    def is_over(self, options: Options, hands: int, totals: tuple[int, int]) -> bool:
        most = options["hands"]
        return hands >= most if isinstance(most, int) else reaches(int(options["target"] or 0), totals)

    def validate_totals(self, options: Options, totals: tuple[int, int]) -> str | None:
        if totals[0] % 5 or sum(totals) % 100:
            return "Tichu totals are multiples of 5, and add up to a multiple of 100."
        rules, hands = house_rules(options), options["hands"]
        if isinstance(hands, int):
            possible = _within_reach(totals, hands, *rules)
            return None if possible else f"{counted(hands, 'hand')} cannot give these totals."
        before = ((totals[0] - first, totals[1] - second) for first, second in _outcomes(*rules))
        if all(self.is_over(options, 0, each) for each in before):
            return f"A game to {options['target']} would have ended before it came to these totals."
        return None


def house_rules(options: Options) -> tuple[bool, int]:
    """Returns whether Grand Tichu is allowed, and what a double win gives."""
    usual = HouseRules()
    return options.get("grand", usual.grand) == "yes", int(options.get("double_win") or usual.double_win)


def _as_written(scored: HandScored) -> Hand:
    first = scored.out[0]
    calls = tuple(WrittenCall(seat, bid, seat == first) for seat, bid in enumerate(scored.calls) if bid)
    double_win = (1 if side(first) else 0) if scored.double_win else None
    return Hand(WrittenHand(scored.card_points, double_win, calls).text(), scored.points, double_win)


def _every_hand(grand: bool) -> Iterator[WrittenHand]:
    bids: list[Bid | None] = [None, "tichu", "grand"] if grand else [None, "tichu"]
    for first, called in product(SEATS, product(bids, repeat=len(SEATS))):
        calls = tuple(WrittenCall(seat, bid, seat == first) for seat, bid in enumerate(called) if bid)
        yield WrittenHand((0, 0), 1 if side(first) else 0, calls)
        yield from (WrittenHand((points, 100 - points), None, calls) for points in _CARD_POINTS)


@cache
def _outcomes(grand: bool, double_win: int) -> frozenset[tuple[int, int]]:
    return frozenset(hand.scores(double_win) for hand in _every_hand(grand))


def _within_reach(totals: tuple[int, int], hands: int, grand: bool, double_win: int) -> bool:
    """Searches all ways for a few hands. For many, it only checks that no average hand would be too high or low."""
    outcomes = _outcomes(grand, double_win)
    lowest = min(first for first, _ in outcomes)
    for measure in (min, max, sum):
        if not min(map(measure, outcomes)) * hands <= measure(totals) <= max(map(measure, outcomes)) * hands:
            return False
    if hands > _MOST_HANDS_SEARCHED:
        return True
    # For each sum of both totals, bit n says that side 0 can have 5n points more than its lowest.
    reached = {0: 1}
    for _ in range(hands):
        before, reached = reached, {}
        for (both, bits), (first, second) in product(before.items(), outcomes):
            key = both + first + second
            reached[key] = reached.get(key, 0) | bits << (first - lowest) // 5
    return bool(reached.get(sum(totals), 0) >> (totals[0] - lowest * hands) // 5 & 1)
