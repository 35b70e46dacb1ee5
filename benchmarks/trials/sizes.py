"""The same work at two sizes."""

from collections.abc import Callable, Iterable
from statistics import median
from time import perf_counter
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Growth(NamedTuple):
    work: str
    small: float
    large: float


def milliseconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return (perf_counter() - began) * 1000


def in_turn(work: str, measure: Callable[[T], float], small: T, large: T, times: int) -> Growth:
    """Medians. The sizes take turns, so that a machine whose speed drifts is fair to both."""
    pairs = [(measure(small), measure(large)) for _ in range(times)]
    return Growth(work, *map(median, zip(*pairs, strict=True)))


def print_table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    heads = list(heads)
    print(f"| {' | '.join(heads)} |\n|---{'|--:' * (len(heads) - 1)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def print_growth(heads: tuple[str, str, str], rows: Iterable[Growth], decimals: int) -> None:
    cells = ((work, f"{a:,.{decimals}f}", f"{b:,.{decimals}f}", f"{b / a:.2f}") for work, a, b in rows)
    print_table((*heads, "Ratio"), cells)


def ratio(ours: list[float], theirs: list[float]) -> str:
    """Taken within each round, and shown as the median (lowest–highest)."""
    ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
    return f"{median(ratios):.2f}× ({min(ratios):.2f}–{max(ratios):.2f})"
