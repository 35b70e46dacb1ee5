"""Finds the Swiss pairing of least total cost, as a maximum-weight matching. `formats/swiss.py` has the format."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

Pair = tuple[int, int]

REPEATED_BYE, REMATCH, HIGH_BYE, POINTS, CLUB, BALANCE = 10**26, 10**22, 10**19, 10**13, 10**10, 10**7
_CEILING = 10**28


class Contender(Struct, frozen=True):
    """What the pairing needs to know about one entrant.

    `level` is its score in half points, or the number of its score group. `sides` has its side in each round, or None
    if it had no game.
    """

    entrant: int
    level: int
    club: int | None
    byes: int
    met: tuple[int, ...]
    sides: tuple[int | None, ...]

    @property
    def balance(self) -> int:
        """Returns how many more games it has played on side 0 than on side 1."""
        return self.sides.count(0) - self.sides.count(1)


class Costs(Struct, frozen=True):
    """The costs of one table or of the bye, from the heaviest to the lightest."""

    earlier_byes: int = 0
    rematches: int = 0
    above_last: int = 0
    points: int = 0
    club: int = 0
    balance: int = 0
    distance: int = 0

    @property
    def total(self) -> int:
        return (
            self.earlier_byes * REPEATED_BYE
            + self.rematches * REMATCH
            + self.above_last * HIGH_BYE
            + self.points * POINTS
            + self.club * CLUB
            + self.balance * BALANCE
            + self.distance
        )


class Field(Struct, frozen=True):
    """The entrants to pair, ordered by points and then by seed. A pairing depends on nothing else."""

    contenders: tuple[Contender, ...]
    sides_matter: bool


class Pricing:
    """Computes the costs of tables and byes. `table` and `bye` take positions in the field, from 0."""

    def __init__(self, field: Field) -> None:
        self._all = field.contenders
        self._group = Counter(each.level for each in self._all)
        self._balance = [each.balance if field.sides_matter else 0 for each in self._all]
        self.position = {each.entrant: index for index, each in enumerate(self._all)}

    def table(self, first: int, second: int) -> Costs:
        a, b = self._all[first], self._all[second]
        ideal = self._group[a.level] // 2 if a.level == b.level else 0
        club = int(a.club is not None and a.club == b.club)
        balance = int(self._balance[first] * self._balance[second] > 0)
        distance = (abs(first - second) - ideal) ** 2
        return Costs(0, a.met.count(b.entrant), 0, (a.level - b.level) ** 2, club, balance, distance)

    def bye(self, position: int) -> Costs:
        return Costs(self._all[position].byes, 0, len(self._all) - 1 - position)

    def of(self, tables: Sequence[Pair], bye: int | None) -> list[Costs]:
        """Returns the costs of each table and then of the bye. It takes entrant numbers, not positions."""
        costs = [self.table(self.position[a], self.position[b]) for a, b in tables]
        return costs if bye is None else [*costs, self.bye(self.position[bye])]


def total_cost(field: Field, tables: Sequence[Pair], bye: int | None) -> int:
    return sum(costs.total for costs in Pricing(field).of(tables, bye))


def cheapest(field: Field) -> tuple[tuple[Pair, ...], int | None]:
    """Returns the tables in order and the bye of a least-cost pairing.

    It holds the GIL while it works, so a server calls it in another process.
    """
    from rustworkx import PyGraph, max_weight_matching

    price, size = Pricing(field), len(field.contenders)
    edges = [(a, b, _CEILING - price.table(a, b).total) for a in range(size) for b in range(a + 1, size)]
    if size % 2:
        edges += [(a, size, _CEILING - price.bye(a).total) for a in range(size)]
    graph = PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    entrants = [each.entrant for each in field.contenders]
    matching = [sorted(pair) for pair in max_weight_matching(graph, max_cardinality=True, weight_fn=int)]
    bye = next((entrants[a] for a, b in matching if b == size), None)
    return arranged(field, [(entrants[a], entrants[b]) for a, b in matching if b < size]), bye


def arranged(field: Field, pairs: Sequence[Pair]) -> tuple[Pair, ...]:
    """Puts the pairs in table order, each with side 0 first."""
    position = Pricing(field).position
    tables = []
    for number, places in enumerate(sorted(sorted(map(position.__getitem__, pair)) for pair in pairs), 1):
        better, worse = (field.contenders[place] for place in places)
        first, second = (better, worse) if _takes_side_0(better, worse, number) else (worse, better)
        tables.append((first.entrant, second.entrant))
    return tuple(tables)


def _takes_side_0(better: Contender, worse: Contender, table: int) -> bool:
    if better.balance != worse.balance:
        return better.balance < worse.balance
    for own, other in reversed(list(zip(better.sides, worse.sides, strict=True))):
        if own is not None and other is not None and own != other:
            return own == 1
    return table % 2 == 1
