"""Connects the play loop to a game, in the local store or at a server."""

from collections.abc import Sequence
from typing import Protocol

from ...domain.rules.game import AnyGame
from ...services.answers import GameSight


class GameConnection(Protocol):
    """What the play loop needs from a game, wherever it is stored.

    `own_seats` are played by people at this terminal. A `live` connection also receives moves that are made elsewhere.
    """

    game: AnyGame
    names: Sequence[str]
    own_seats: Sequence[int]
    live: bool

    def catch_up(self) -> None:
        """Takes in the other seats' moves. `sight` shows that state until the next call or move."""

    def wait_for_step(self, seconds: float | None) -> bool:
        """Waits for a new step, and says whether one came. With None it waits without a limit."""
        ...

    def sight(self, viewer: int | None) -> GameSight:
        """Returns the game as this viewer sees it. Its `view` has the game's own view type."""
        ...

    def steps_after(self, after: int, viewer: int | None) -> list[tuple[int, str]]:
        """Returns the number and description of each step after this one."""
        ...

    def move(self, seat: int, notation: str) -> None:
        """Makes a move, or raises a `Problem`. Its code is `stale` if the game has changed since it was shown."""

    def print_resume_hint(self) -> None:
        """Prints how to come back to this game."""
