"""Where the game of a sitting is held: in this machine's store, or at a server."""

from collections.abc import Sequence
from typing import Protocol

from ...domain.rules.game import AnyGame
from ...services.answers import GameSight


class GameConnection(Protocol):
    """`people` are the seats played at this terminal. A `live` venue tells of moves that are made elsewhere."""

    game: AnyGame
    names: Sequence[str]
    people: Sequence[int]
    live: bool

    def catch_up(self) -> None:
        """Takes in what the other seats do. Until the next call or move, the game is shown as it then stood."""

    def moved_on(self, seconds: float | None) -> bool:
        """Waits so long, or for ever, for something to catch up with."""
        ...

    def sight(self, viewer: int | None) -> GameSight:
        """Its `view` is of the game's own type."""
        ...

    def news(self, after: int, viewer: int | None) -> list[tuple[int, str]]:
        """The steps after this one, in words."""
        ...

    def move(self, seat: int, notation: str) -> None:
        """Raises a `Problem`, which is `stale` if the game no longer stands as it was shown."""

    def part(self) -> None:
        """Says how to come back."""
