"""Pairings that follow from the seeds: the Berger tables and the knockout bracket."""

from .events import Sides
from .matches import knockout
from .state import Tournament


def berger(entrants: int, round_number: int, cycles: int = 1) -> list[tuple[int, int]]:
    """Seeds by table, side 0 first. With an odd number, whoever meets seed `entrants + 1` sits out."""
    last = entrants + entrants % 2
    circle = last - 1
    if round_number > circle:
        return [(second, first) for first, second in berger(entrants, round_number - circle)]
    if cycles == 2 and circle > 1 and round_number >= circle - 1:
        # Or somebody would have one side three times running where the cycles meet.
        round_number = 2 * circle - 1 - round_number
    odd = round_number % 2
    pivot = (round_number + (1 if odd else last)) // 2
    others = [((pivot + k - 1) % circle + 1, (pivot - k - 1) % circle + 1) for k in range(1, last // 2)]
    return [(pivot, last) if odd else (last, pivot), *others]


def bracket(entrants: int) -> list[int]:
    """Seeds in the order in which neighbours meet. Those above `entrants` are byes."""
    order = [1]
    while len(order) < max(2, entrants):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def scheduled(tournament: Tournament, round_number: int) -> tuple[tuple[Sides, ...], int | None]:
    """A round's tables, and who sits out, in any system but Swiss."""
    seeds = tournament.seeds
    by_seed = dict(enumerate(seeds, 1))
    if tournament.plan.system != "knockout":
        pairs = [(by_seed.get(a), by_seed.get(b)) for a, b in berger(len(seeds), round_number, tournament.plan.cycles)]
        sitting_out = next((a or b for a, b in pairs if None in (a, b)), None)
        return tuple(pair for pair in pairs if None not in pair), sitting_out
    if round_number == 1:
        order = [by_seed.get(seed) for seed in bracket(len(seeds))]
    else:
        order = [knockout(tournament, match).winner for match in tournament.rounds[round_number - 2].matches]
    return tuple(better_first(tournament, *pair) for pair in zip(order[::2], order[1::2], strict=True)), None


def better_first(tournament: Tournament, first: int | None, second: int | None) -> Sides:
    if first is None or (second is not None and tournament.seeds.index(second) < tournament.seeds.index(first)):
        return second, first
    return first, second
