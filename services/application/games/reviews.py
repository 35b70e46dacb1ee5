"""Reviews a stored game one piece at a time, so that a server can stop between two pieces."""

from ....domain.study.review import Review
from ....domain.table.table import Table
from ...files.studies import STEPS_AT_ONCE, ReviewPiece
from ..host import Host


def review_next(host: Host, game_id: str, before: Table | None, last: int) -> tuple[Review, Table]:
    """Reviews the steps that follow a table, up to step `last` at most. Returns the table after them too."""
    after = before.version if before else -1
    piece = ReviewPiece(
        before, host.read(lambda session: session.lines(game_id, after, min(after + STEPS_AT_ONCE, last)))
    )
    return piece.review(), piece.after()
