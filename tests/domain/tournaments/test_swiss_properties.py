"""Random Swiss events, held against a score card that the test keeps by itself."""

from collections import Counter, defaultdict
from functools import cache
from random import Random

import pytest
import rustworkx

from decklog.domain.tournaments import pairing
from decklog.domain.tournaments.results import Fixture
from support.tournaments import Paper, result

BRUTE_FORCE_UP_TO = 12
RESULTS = {"1-0": 9, "0-1": 9, "=": 4, "1-0F": 1, "0-1F": 1, "0-0F": 0.5}


class Arbiter:
    def __init__(self, entrants, rounds, seed):
        self.rng = rng = Random(f"{entrants}/{rounds}/{seed}")
        self.tichu = rng.random() < 0.3
        self.clubs = {entrant: rng.choice((None, 1, 2, 3)) for entrant in range(1, entrants + 1)}
        kind = "tichu" if self.tichu else "shanghaien"
        self.paper = Paper("swiss", entrants, kind, list(self.clubs.values()), rounds=rounds)
        self.paper.seed()
        self.points, self.free_points, self.balance, self.met = defaultdict(float), Counter(), Counter(), Counter()
        self.out, self.leave = set(), {}

    def come_and_go(self):
        rng, paper = self.rng, self.paper
        if rng.random() < 0.2:
            self.clubs[len(self.clubs) + 1] = None
            paper.enter()
        for entrant in self.clubs:
            if entrant not in self.out and rng.random() < 0.06:
                self.leave[entrant] = rng.choice((0, 0.5))
                paper.leave(entrant, bool(self.leave[entrant]))
            if entrant not in self.out and rng.random() < 0.05:
                self.out.add(entrant)
                self.leave.pop(entrant, None)
                paper.withdraw(entrant)
            if entrant in self.out and rng.random() < 0.4:
                self.out.remove(entrant)
                paper.readmit(entrant)

    def field(self):
        playing = self.clubs.keys() - self.out - self.leave.keys()
        return sorted(playing, key=lambda entrant: (-self.points[entrant], entrant))

    def cost(self, field, a, b):
        """With no `b`, of the bye."""
        if b is None:
            return 10**26 * self.free_points[a] + 10**19 * (len(field) - (field.index(a) + 1))
        level = [entrant for entrant in field if self.points[entrant] == self.points[a]]
        h = len(level) // 2 if b in level else 0
        balances = self.balance[a], self.balance[b]
        return (
            10**22 * self.met[frozenset((a, b))]
            + 10**13 * round(2 * (self.points[a] - self.points[b])) ** 2
            + 10**10 * (self.clubs[a] is not None and self.clubs[a] == self.clubs[b])
            + 10**7 * (not self.tichu and (min(balances) > 0 or max(balances) < 0))
            + (abs(field.index(a) - field.index(b)) - h) ** 2
        )

    def least_cost(self, field):
        @cache
        def least(rest):
            options = (self.cost(field, rest[0], b) + least(tuple(c for c in rest[1:] if c != b)) for b in rest[1:])
            return min(options, default=0)

        return least((*field, *[None] * (len(field) % 2)))

    def can_avoid_rematches(self, field, byes_up_to):
        """By a matching with no weights at all."""
        graph = rustworkx.PyGraph()
        nodes = [*field, *[None] * (len(field) % 2)]
        graph.add_nodes_from(nodes)
        for j, b in enumerate(nodes):
            for i, a in enumerate(nodes[:j]):
                if self.free_points[a] <= byes_up_to if b is None else not self.met[frozenset((a, b))]:
                    graph.add_edge(i, j, None)
        return 2 * len(rustworkx.max_weight_matching(graph, max_cardinality=True)) == len(nodes)

    def check(self, field, made):
        tables = self.paper.tables
        assert sorted([*sum(tables, ()), *filter(None, [made.bye])]) == sorted(field)
        byes = self.free_points[made.bye]
        if made.bye:
            assert byes == min(self.free_points[entrant] for entrant in field)
        rematch = any(self.met[frozenset(sides)] for sides in tables)
        assert not (rematch and self.can_avoid_rematches(field, byes))
        assert bool(made.breach) == bool(rematch or byes)
        costs = [self.cost(field, *sides) for sides in tables]
        assert [table.costs.total for table in made.tables] == costs
        if len(field) <= BRUTE_FORCE_UP_TO:
            assert sum(costs) + (self.cost(field, made.bye, None) if made.bye else 0) == self.least_cost(field)

    def play(self, made):
        for entrant, points in self.leave.items():
            self.points[entrant] += points
        self.leave = {}
        if made.bye:
            self.points[made.bye] += 1
            self.free_points[made.bye] += 1
        for table, (a, b) in enumerate(self.paper.tables, 1):
            [written] = self.rng.choices(list(RESULTS), RESULTS.values())
            if written == "1-0F" and self.rng.random() < 0.5:
                self.paper.withdraw(b)
            else:
                self.paper.report(Fixture(made.draft.round, table), written)
            for entrant, halves in zip((a, b), result(written).halves, strict=True):
                self.points[entrant] += halves / 2
                if written.endswith("F") and halves:
                    self.free_points[entrant] += 1
                elif written.endswith("F"):
                    self.out.add(entrant)
            if not written.endswith("F"):
                self.met[frozenset((a, b))] += 1
                self.balance.update({a: 1, b: -1})

    def run(self):
        """Returns how many rounds had to break a hard rule."""
        breaches = 0
        for _ in range(self.paper.t.length):
            self.come_and_go()
            if len(field := self.field()) < 2:
                assert pairing.not_ready(self.paper.t) == "Fewer than two entrants are left to play."
                self.paper.enter()
                self.clubs[len(self.clubs) + 1] = None
                continue
            made = self.paper.pair()
            self.check(field, made)
            self.play(made)
            assert self.paper.points == {entrant: self.points[entrant] for entrant in self.clubs}
            breaches += bool(made.breach)
        return breaches


@pytest.mark.parametrize("entrants", range(2, 65))
def test_no_avoidable_rematch_no_bye_out_of_turn_and_no_point_from_coming_and_going(entrants):
    Arbiter(entrants, min(entrants, 9), seed=0).run()


@pytest.mark.parametrize("entrants", range(2, 11))
def test_a_small_field_is_paired_at_the_least_cost_that_brute_force_finds(entrants):
    for seed in range(12):
        Arbiter(entrants, entrants, seed).run()


@pytest.mark.parametrize("entrants", range(2, 17))
def test_with_more_rounds_than_opponents_each_is_still_paired_and_the_director_is_told(entrants):
    assert Arbiter(entrants, 30, seed=0).run() > 0
