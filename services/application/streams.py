"""A game in the store, as it stands."""

from typing import Literal

from msgspec import Struct

from ...domain.table.table import Table

Status = Literal["open", "running", "paused", "finished", "unfinished"]
Origin = Literal["hosted", "seeded", "import", "fork"]

HIDDEN = "This duplicate board stays shut until its last table has ended."


class StoredGame(Struct, frozen=True):
    """An `imported` game takes no more steps here, finished or not.

    One that is `shut` is on a duplicate board that others have yet to finish: it is for its own seats alone.
    """

    table: Table
    secret: str | None
    imported: bool
    shut: bool = False

    @property
    def status(self) -> Status:
        table = self.table
        if table.closed:
            return "finished"
        if self.imported:
            return "unfinished"
        return "paused" if table.paused else "running" if table.started else "open"

    @property
    def live(self) -> bool:
        return not (self.imported or self.table.closed)

    @property
    def face_up(self) -> bool:
        """Whether anybody may see all of it."""
        return not self.shut and (not self.live or self.table.setup.study)
