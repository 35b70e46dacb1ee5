"""Tichu's combinations and the boosters' effects, read a second time. It shares no code with the rules.

It is slow and plain on purpose: it tries every subset of a hand, and every rank for the Phoenix.
"""

from collections import Counter
from functools import cache
from itertools import combinations
from typing import NamedTuple

LETTERS = "23456789TJQKA"
SPECIALS = ("dog", "mahjong", "phoenix", "dragon")
DECK = (*(letter + suit for letter in LETTERS for suit in "gkbr"), *SPECIALS)
NEW_KINDS = ("pothole", "rainbow", "ice-hockey-team")
DRAGON_RANK = 20


class Reading(NamedTuple):
    cards: tuple
    kind: str
    phoenix: int | None
    ranks: tuple
    compared: float
    gap: int | None = None


def rank_of(card):
    """None for the Phoenix."""
    if card in SPECIALS:
        return {"dog": 0, "mahjong": 1, "dragon": DRAGON_RANK}.get(card)
    return LETTERS.index(card[0]) + 2


def subsets(hand):
    return [cards for size in range(1, len(hand) + 1) for cards in combinations(hand, size)]


def _kinds(cards, ranks):
    """Each kind that two or more cards make, with the rank to compare and the place of a gap."""
    size, low, high = len(cards), ranks[0], ranks[-1]
    counts = Counter(ranks)
    shape = sorted(counts.values())
    missing = [rank for rank in range(low, high) if rank not in counts]
    suits = set() if set(cards) & set(SPECIALS) else {card[1] for card in cards}
    long_and_single = size >= 5 and len(counts) == size
    if (shape == [4] and suits) or (long_and_single and not missing and len(suits) == 1):
        yield "bomb", high, None
        return
    if shape in ([2], [3]):
        yield "pair" if size == 2 else "triple", high, None
    if size >= 4 and set(shape) == {2} and not missing:
        yield "stairs", high, None
    if shape == [2, 3]:
        yield "full-house", max(counts, key=counts.get), None
    if long_and_single and not missing:
        yield "straight", high, None
    if long_and_single and len(missing) == 1:
        yield "pothole", high, missing[0] - low
    if size == len(suits) == 4:
        yield "rainbow", low, None
    if size in (5, 6) and len(suits) == 1:
        yield "ice-hockey-team", low, None


@cache
def _of_several(cards):
    if "dog" in cards or "dragon" in cards:
        return []
    found = []
    for phoenix in range(2, 15) if "phoenix" in cards else [None]:
        ranks = tuple(sorted(rank_of(card) or phoenix for card in cards))
        found += [Reading(cards, kind, phoenix, ranks, compared, gap) for kind, compared, gap in _kinds(cards, ranks)]
    return found


def readings(cards, top, boosters):
    """All that the cards can be, whatever they beat."""
    if cards == ("phoenix",):
        under = top.compared if top and top.kind == "single" else 1
        return [Reading(cards, "single", None, (), under + 0.5)]
    if len(cards) == 1:
        return [Reading(cards, "single", None, (rank_of(cards[0]),), rank_of(cards[0]))]
    return [each for each in _of_several(cards) if each.kind not in NEW_KINDS or each.kind in boosters]


def beats(new, top, boosters):
    if new.cards == ("dog",) or (new.cards, top.cards) == (("phoenix",), ("dragon",)):
        return False
    ties = "ties-are-winners" in boosters
    if top.kind == "bomb":
        mine, theirs = (len(new.cards), new.compared), (len(top.cards), top.compared)
        return new.kind == "bomb" and (mine > theirs or (ties and mine == theirs))
    if new.kind == "bomb":
        return True
    same_length = len(new.cards) == len(top.cards) or new.kind == "ice-hockey-team"
    alike = new.kind == top.kind and new.gap == top.gap and same_length
    if alike and (new.compared > top.compared or (ties and new.compared == top.compared)):
        return True
    if "garbage-can" not in boosters or top.cards in (("phoenix",), ("dragon",)):
        return False
    return len(new.cards) > len(top.cards) and not Counter(top.ranks) - Counter(new.ranks)


def turn(hand, top, wish, boosters, on_turn=True):
    """The seat's legal plays, and whether it may pass. `boosters` are those that bind this seat."""
    plays = [each for cards in subsets(hand) for each in readings(cards, top, boosters)]
    if top:
        plays = [each for each in plays if beats(each, top, boosters)]
    bombs = [each for each in plays if top and each.kind == "bomb"]
    if not on_turn:
        return bombs, False
    meeting = [each for each in plays if wish and wish in map(rank_of, each.cards)]
    if meeting and "ignore-the-wish" not in boosters:
        return meeting + bombs, False
    return plays, top is not None


def meant(legal, kind=None, phoenix=None):
    """Which of some cards' legal readings a move means: one of them, "illegal" or "ambiguous"."""
    fitting = [each for each in legal if kind in (None, each.kind) and phoenix in (None, each.phoenix)]
    fitting = [each for each in fitting if each.kind not in NEW_KINDS] or fitting
    if not fitting:
        return "illegal"
    if len({each.kind for each in fitting}) > 1:
        return "ambiguous"
    return max(fitting, key=lambda each: each.phoenix or 0)
