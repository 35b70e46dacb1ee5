"""Helpers that return a changed copy of a tuple, for use in frozen states."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(items: tuple[T, ...], taken: Iterable[T]) -> tuple[T, ...]:
    """Returns the items that are left, in the same order. Each taken item removes only one equal item."""
    left = list(items)
    for item in taken:
        left.remove(item)
    return tuple(left)
