"""What a replay needs to know of a whole game before it shows a step."""

from msgspec import Struct

from ....domain.rules.transcript import Lineup
from ....domain.table.game_log import names_at
from ....domain.table.history import History
from ...storage import event_store
from ..session import Player, ReadSession
from .names import lineups
from .views import viewer_of


class Outline(Struct, frozen=True):
    """`chapters` are the steps that begin round or hand 1, 2 and so on. The first of the `lineups` is at step 0.

    A game that is `face_up` keeps no secrets, and one that is `live` may yet take steps.
    """

    chapters: list[int]
    lineups: list[Lineup]
    face_up: bool
    live: bool


def outline(session: ReadSession, caller: Player | None, game_id: str) -> Outline:
    stored = session.game(game_id)
    viewer_of(stored, caller)
    game, who = stored.table.game, lineups(session, stored.table)
    chapters: list[int] = []
    for table in History(event_store.lines(session.db, game_id, upto=stored.table.version)).tables:
        if game.chapter(table.state) > len(chapters):
            chapters.append(table.version)
    changes = sorted({0, *(lineup.step for lineup in who)})
    named = [Lineup(step, tuple(names_at(game, who, step))) for step in changes]
    return Outline(chapters, named, stored.face_up, stored.live)
