"""A progress bar on standard error, when that is a terminal or a notebook."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Self, TypeVar

T = TypeVar("T")

_CELLS = 30


class Progress:
    """Shows a progress bar. `count` returns the number of items, and is called only if the bar is shown."""

    def __init__(self, label: str, count: Callable[[], int]) -> None:
        self._label = label
        self._total = count() if _is_watched() else 0
        self._done = 0
        self._drawn = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._erase()

    def track(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self._draw()
            yield item
            self._done += 1

    def advance(self, items: int) -> None:
        self._done += items
        self._draw()

    def update(self, done: int, total: int) -> None:
        """Sets the bar directly, for work that counts its own items."""
        self._done, self._total = done, total if _is_watched() else 0
        self._draw()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Hides the bar while the block prints, since both may go to the same terminal."""
        self._erase()
        yield
        sys.stdout.flush()
        self._draw()

    def _draw(self) -> None:
        if self._total:
            filled = "#" * min(_CELLS, _CELLS * self._done // self._total)
            bar = f"{self._label} [{filled:.<{_CELLS}}] {self._done}/{self._total}"
            print(f"\r{bar}", end="", file=sys.stderr, flush=True)
            self._drawn = len(bar)

    def _erase(self) -> None:
        if self._drawn:
            print(f"\r{' ' * self._drawn}\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0


def _is_watched() -> bool:
    return sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")
