"""Changed copies of the tuples that frozen states are made of."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(items: tuple[T, ...], taken: Iterable[T]) -> tuple[T, ...]:
    """What is left, in the same order. Of equal items, only as many go as are taken."""
    left = list(items)
    for item in taken:
        left.remove(item)
    return tuple(left)
