"""The interface by which a game is put into numbers, for a program that learns to play it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

from .game import AnyGame

Spelling = tuple[str, ...]
"""The names of the actions that make one move, in order."""

Key = tuple[object, ...]
"""The place of one number in an observation: a feature's name, and a label from each of its axes."""

Values = Iterator[tuple[Key, float]]

DONE, WAIT = "done", "wait"
RIVALS = ("own", "rival")


class Feature:
    """A block of an observation, with a number for each combination of labels. Its values are divided by `scale`."""

    def __init__(self, name: str, *axes: Iterable[object], scale: int = 1) -> None:
        self.keys: list[Key] = list(product([name], *axes))
        self.scale = scale


class Encoding(ABC):
    """A game's actions and observations.

    Trained models rely on the order and the meaning of `actions` and `features`, so a change needs a new `version`.
    """

    version: int
    actions: Sequence[str]
    features: Sequence[Feature]

    def name(self, game: AnyGame) -> str:
        return f"{game.id.replace('-', '_')}_v{self.version}"

    def moves(self, game: AnyGame, state: Any, seat: int) -> Iterable[Any]:
        """Returns every legal move."""
        return game.all_legal(state, seat)

    def spell(self, move: Any, seat: int) -> Spelling:
        """Returns the actions that make a move. No spelling may be the start of another."""
        return (str(move),)

    def interjecting(self, game: AnyGame, state: Any) -> Sequence[int]:
        """Returns the seats that might have a move out of turn, as far as a spectator can tell."""
        return ()

    @abstractmethod
    def observe(self, view: Any, seat: int, begun: Spelling) -> Values:
        """Yields what a seat knows, given its view and the start of its move. Values with the same key are added."""


@cache
def seen_from(seat: int, roles: tuple[str, ...]) -> Mapping[int | None, str | None]:
    """Names each seat by its role for this one, so that one model can play in any seat."""
    return {None: None} | {(seat + offset) % len(roles): role for offset, role in enumerate(roles)}
