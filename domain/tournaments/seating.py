"""Seats single players four to a table, with no partner repeated while that can be avoided.

One matching finds the partners and who sits out, and another the opponents. Random weights from the seed part equal
costs, so the result does not depend on the matching library. An audit repeats all this: it must never change.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from hashlib import shake_256
from itertools import combinations, product
from typing import NamedTuple

from msgspec import Struct

Seats = tuple[int, int, int, int]
"""The entrants at one table, by seat. Seats 0 and 2 are partners."""

Pair = tuple[int, int]

_REPEAT = 2**30
"""The cost of a repeated partner, which outweighs all others."""
_WORK, _MOST_TRIES = 20_000, 100
_LOT_BYTES = 6
_PARTNER_COSTS = {3: 0, 2: 1, 1: 2}
"""At one ranked table, by the exclusive or of the partners' places: the first with the fourth is best."""


class Seating(NamedTuple):
    tables: tuple[Seats, ...]
    sitting_out: tuple[int, ...]


class Field(Struct, frozen=True):
    """All that a seating depends on, except the seed. If they are `ranked`, the best of the `players` is first."""

    players: tuple[int, ...]
    earlier: tuple[Seating, ...]
    rounds_left: int
    ranked: bool


class _History:
    """How often players have been partners, have been opponents, and have sat out."""

    def __init__(self, rounds: Sequence[Seating]) -> None:
        tables = [table for each in rounds for table in each.tables]
        self.partnered = Counter(_pair(table[seat], table[seat + 2]) for table in tables for seat in (0, 1))
        self.opposed = Counter(_pair(a, b) for table in tables for a, b in product(table[::2], table[1::2]))
        self.sat_out = Counter(player for each in rounds for player in each.sitting_out)

    def meetings(self, one: Sequence[int], other: Sequence[int]) -> int:
        return sum(self.opposed[_pair(a, b)] ** 2 for a, b in product(one, other))


def seat(field: Field, seed: str) -> Seating:
    """Returns the best of some tries, or the first that is perfect.

    In a small field, one round can leave the later ones no way to avoid a repeat. So each try plays those out too.
    """
    size, history = len(field.players), _History(field.earlier)
    tight = 2 * (len(field.earlier) + field.rounds_left) > size
    ahead = min(field.rounds_left - 1, _WORK // (4 * size**2)) if tight else 0
    tries = 1 if field.ranked and not ahead else min(_MOST_TRIES, _WORK // (size**2 * (1 + ahead)))
    best = None
    for attempt in range(max(1, tries)):
        # A ranked field leaves its order only if that avoids a repeat later.
        by_rank = field.ranked and attempt % 2 == 0
        rounds = [_seat_once(field.players, history, f"{seed} {attempt}", field.ranked, by_rank)]
        for later in range(ahead):
            rounds.append(_seat_once(field.players, _History([*field.earlier, *rounds]), f"{seed} {attempt} {later}"))
        repeats = [repeated_partners([*field.earlier, *rounds[:n]], each) for n, each in enumerate(rounds)]
        meetings = sum(history.meetings(table[::2], table[1::2]) for table in rounds[0].tables)
        cost = sum(repeats), repeats[0], int(not by_rank) if field.ranked else meetings
        if best is None or cost < best[0]:
            best = cost, rounds[0]
        if not any(cost):
            break
    assert best is not None
    return best[1]


def repeated_partners(earlier: Sequence[Seating], seating: Seating) -> int:
    partnered = _History(earlier).partnered
    return sum(partnered[pair] for pair in _History([seating]).partnered)


def sits_out_of_turn(field: Field, sitting_out: Sequence[int]) -> bool:
    sat_out = _History(field.earlier).sat_out
    fewest = sorted(sat_out[player] for player in field.players)[: len(sitting_out)]
    return sorted(sat_out[player] for player in sitting_out) != fewest


def _seat_once(
    players: Sequence[int], history: _History, seed: str, ranked: bool = False, by_rank: bool = False
) -> Seating:
    pairs, sitting_out = _partners(players, history, seed, by_rank)
    if ranked:
        pairs.sort(key=lambda pair: (sum(map(players.index, pair)), players.index(pair[0])))
        meeting = [(first, first + 1) for first in range(0, len(pairs), 2)]
    else:
        meeting = _matching(len(pairs), lambda a, b: history.meetings(pairs[a], pairs[b]), f"{seed} opponents")
    return Seating(tuple((pairs[a][0], pairs[b][0], pairs[a][1], pairs[b][1]) for a, b in meeting), sitting_out)


def _partners(
    players: Sequence[int], history: _History, seed: str, by_rank: bool
) -> tuple[list[Pair], tuple[int, ...]]:
    """Matches each player with a partner, or with one of the places for those who sit out."""
    size, spare = len(players), len(players) % 4
    # By rank, the last of those who have sat out least sit out. Whoever has sat out as often can take their place.
    usual = sorted(range(size), key=lambda index: (history.sat_out[players[index]], -index))[:spare]
    place = [index - sum(out < index for out in usual) for index in range(size)]

    def cost(a: int, b: int) -> int | None:
        if b >= size:
            out = usual[b - size]
            fair = a < size and history.sat_out[players[a]] == history.sat_out[players[out]]
            return by_rank * 10 * abs(a - out) if fair else None
        together = place[a] // 4 == place[b] // 4
        distance = _PARTNER_COSTS.get(place[a] ^ place[b], 3) if together else 10 + (place[a] - place[b]) ** 2
        return _REPEAT * history.partnered.get(_pair(players[a], players[b]), 0) + by_rank * distance

    matched = _matching(size + spare, cost, f"{seed} partners")
    pairs = [(players[a], players[b]) for a, b in matched if b < size]
    return pairs, tuple(players[a] for a, b in matched if b >= size)


def _matching(size: int, cost: Callable[[int, int], int | None], seed: str) -> list[Pair]:
    """Returns the perfect matching of least cost, in order. Two nodes whose cost is None are never matched."""
    from rustworkx import PyGraph, max_weight_matching

    graph, pairs = PyGraph(), list(combinations(range(size), 2))
    # The lots of a whole matching add up to less than one unit of cost.
    unit, ceiling = size << 8 * _LOT_BYTES, 2**100
    costs = ((a, b, cost(a, b), lot) for (a, b), lot in zip(pairs, _lots(seed, len(pairs)), strict=True))
    graph.extend_from_weighted_edge_list([(a, b, ceiling - c * unit - lot) for a, b, c, lot in costs if c is not None])
    return sorted(_pair(*each) for each in max_weight_matching(graph, max_cardinality=True, weight_fn=int))


def _lots(seed: str, count: int) -> Iterator[int]:
    data = shake_256(seed.encode()).digest(count * _LOT_BYTES)
    return (int.from_bytes(data[start : start + _LOT_BYTES]) for start in range(0, len(data), _LOT_BYTES))


def _pair(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)
