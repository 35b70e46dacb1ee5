"""Splits a hand into few combinations, and estimates how hard it is to play them all.

A combination's *burden* is the leads that it needs minus the leads that it wins: 1 for a Two, -1 for the Dragon.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ..cards import ACE, DECK, PHOENIX, RANK, RANKS, Cards, points, without
from ..combination import Combination
from ..holding import Holding
from ..kinds import BOMB

Counts = tuple[int, ...]
"""How many cards there are of each rank, from the Dog to the Dragon."""

_BURDENS = {
    "single": (1.3, 0.5, 1.0, 0.97, 0.93, 0.88, 0.82, 0.75, 0.68, 0.6, 0.5, 0.38, 0.22, -0.05, -0.7, -1.05),
    "pair": (0, 0, 1.0, 0.97, 0.92, 0.86, 0.8, 0.72, 0.62, 0.5, 0.36, 0.18, -0.08, -0.45, -0.9),
}
_POINTS = {RANK[card]: points([card]) for card in DECK if card in RANK}
_SHORTEST_STRAIGHT = 5


class Group(NamedTuple):
    """A combination without its suits. It beats a lower one of the same `shape`, which is its kind and size."""

    burden: float
    shape: str
    height: float
    points: int
    ranks: tuple[int, ...]


class HandPlan(NamedTuple):
    """A hand split into combinations, with their total burden."""

    burden: float
    groups: tuple[Group, ...]


@cache
def group(kind: str, ranks: tuple[int, ...]) -> Group:
    """Makes a group. It is compared by the last of its `ranks`."""
    rank, size = ranks[-1], len(ranks)
    worth = sum(_POINTS[each] for each in ranks)
    if kind == BOMB.name:
        return Group(-1.2, kind, 100 * size + rank, worth, ranks)
    if kind in _BURDENS:
        weight = _BURDENS[kind][rank]
    elif kind in ("triple", "full-house"):
        weight = 0.95 - 0.1 * rank
    else:
        weight = max(0.0, 1.25 - 0.055 * rank - 0.08 * size)
    return Group(weight, f"{kind} {size}", rank, worth, ranks)


def group_of(combination: Combination) -> Group:
    cards = combination.cards
    if combination.kind == BOMB.name:
        return group(BOMB.name, tuple(combination.ranks))
    return Group(0, f"{combination.kind} {len(cards)}", combination.height, points(cards), tuple(combination.ranks))


LONE_DOG = group("single", (0,))
LONE_PHOENIX = Group(-0.95, LONE_DOG.shape, ACE + 0.5, points([PHOENIX]), (ACE,))


def rank_counts(cards: Cards) -> Counts:
    counts = [0] * (ACE + 2)
    for card in cards:
        if card != PHOENIX:
            counts[RANK[card]] += 1
    return tuple(counts)


@lru_cache(maxsize=4096)
def plan(hand: Cards) -> HandPlan:
    """Returns the split with the least burden that keeps every bomb whole."""
    if len(hand) >= 4 and (bombs := BOMB.find(Holding(hand), None)):
        return _with(group_of(bombs[-1]), plan(without(hand, bombs[-1].cards)))
    return min(_with_phoenix(rank_counts(hand))) if PHOENIX in hand else _split(rank_counts(hand))


def _with(first: Group, rest: HandPlan) -> HandPlan:
    return HandPlan(first.burden + rest.burden, (first, *rest.groups))


def _with_phoenix(counts: Counts) -> Iterator[HandPlan]:
    plain = _split(counts)
    yield _with(LONE_PHOENIX, plain)
    held = sum([1 << rank for rank in range(1, ACE + 1) if counts[rank]])
    useful = [rank for rank in RANKS if not counts[rank] and _in_a_straight(held | 1 << rank, rank)]
    if len(plain.groups) <= 3:
        useful += [rank for rank in RANKS if 0 < counts[rank] < 3]
    for rank in useful:
        burden, groups = _split((*counts[:rank], counts[rank] + 1, *counts[rank + 1 :]))
        for place, each in enumerate(groups):
            if rank in each.ranks and len(each.ranks) > 1:
                helped = each._replace(points=each.points - _POINTS[rank] + LONE_PHOENIX.points)
                yield HandPlan(burden, (*groups[:place], helped, *groups[place + 1 :]))
                break


def _in_a_straight(held: int, rank: int) -> bool:
    starts = held & held >> 1 & held >> 2 & held >> 3 & held >> 4
    return bool(starts << 4 >> rank & 0b11111)


@lru_cache(maxsize=16384)
def _split(counts: Counts) -> HandPlan:
    best = _in_sets(counts)
    for low, end in _straights(counts):
        rest = (*counts[:low], *[count - 1 for count in counts[low:end]], *counts[end:])
        best = min(best, _with(group("straight", tuple(range(low, end))), _split(rest)))
    return best


def _straights(counts: Counts) -> Iterator[tuple[int, int]]:
    """Yields the start and stop of each straight to try: a whole run, or one shortened to keep a set or an Ace."""
    start = 1
    for stop in range(1, ACE + 2):
        if stop <= ACE and counts[stop]:
            continue
        for low in range(start, stop - _SHORTEST_STRAIGHT + 1):
            if low == start or counts[low - 1] > 1:
                for end in range(low + _SHORTEST_STRAIGHT, stop + 1):
                    if end in (stop, ACE) or counts[end] > 1:
                        yield low, end
        start = stop + 1


def _in_sets(counts: Counts) -> HandPlan:
    """Splits a hand without using straights. Aces stay single, since each wins a trick, unless only Aces are left."""
    groups: list[Group] = []
    pairs: list[tuple[int, ...]] = []
    triples: list[tuple[int, ...]] = []
    for rank, count in enumerate(counts):
        if not count:
            continue
        if count == 1 or (rank == ACE and sum(counts) > count):
            groups += [group("single", (rank,))] * count
        elif count > 2:
            triples.append((rank,) * count)
        elif pairs and rank - 1 in pairs[-1]:
            pairs[-1] += (rank, rank)
        else:
            pairs.append((rank, rank))
    for ranks in pairs:
        if len(ranks) > 2:
            groups.append(group("stairs", ranks))
        elif triples and group("pair", ranks).burden > 0:
            groups.append(group("full-house", ranks + triples.pop(0)))
        else:
            groups.append(group("pair", ranks))
    groups += [group("triple", ranks) for ranks in triples]
    return HandPlan(sum([each.burden for each in groups]), tuple(groups))
