"""What a replay needs to know of a whole game before it shows a step."""

from msgspec import Struct

from ...domain.rules.transcript import Lineup
from ...domain.table.history import History
from ...domain.table.logbook import names_at
from ..store import journal
from .names import lineups
from .session import Player, Session
from .sights import viewer_of


class Outline(Struct, frozen=True):
    """`chapters` are the steps that begin round or hand 1, 2 and so on. The first of the `lineups` is at step 0.

    A game that is `face_up` keeps no secrets, and one that is `live` may yet take steps.
    """

    chapters: list[int]
    lineups: list[Lineup]
    face_up: bool
    live: bool


def outline(session: Session, caller: Player | None, game_id: str) -> Outline:
    hosted = session.game(game_id)
    viewer_of(hosted, caller)
    game, who = hosted.table.game, lineups(session, hosted.table)
    chapters: list[int] = []
    for table in History(journal.lines(session.db, game_id, upto=hosted.table.version)).tables:
        if game.chapter(table.state) > len(chapters):
            chapters.append(table.version)
    changes = sorted({0, *(lineup.step for lineup in who)})
    named = [Lineup(step, tuple(names_at(game, who, step))) for step in changes]
    return Outline(chapters, named, hosted.face_up, hosted.live)
