"""Reviews a stored game one piece at a time, so that a server can stop between two pieces, and keeps the review."""

from contextlib import suppress

from msgspec import json

from ....domain.study.review import Review, Survey
from ....domain.table.table import Table
from ...files.studies import STEPS_AT_ONCE, ReviewPiece
from ...problems import Problem
from ..checksums import checked, with_checksum
from ..host import Host
from ..session import ReadSession


def review_next(host: Host, game_id: str, before: Table | None, last: int) -> tuple[Survey, Table]:
    """Surveys the steps that follow a table, up to step `last` at most. Returns the table after them too."""
    after = before.version if before else -1
    piece = ReviewPiece(
        before, host.read(lambda session: session.lines(game_id, after, min(after + STEPS_AT_ONCE, last)))
    )
    return piece.survey(), piece.after()


def kept_review(session: ReadSession, last: Table) -> bytes | None:
    """Returns the review as JSON, if this code has made one of the game as it is now."""
    data = session.store.reviews.get(last.id)
    return data and checked(last.head, data)


def keep_review(host: Host, last: Table, review: Review) -> None:
    """Stores a review that was made with the usual effort. If the store cannot be written, it is made again later."""
    data = with_checksum(last.head, json.encode(review))
    with suppress(Problem), host.store.writing(f"review {last.id}") as transaction:
        transaction.reviews.put(last.id, data)
