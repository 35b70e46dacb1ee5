"""What a replay needs to know of a whole game before it shows a step."""

from msgspec import Struct

from ....domain.rules.transcript import Lineup
from ....domain.table.game_log import names_at
from ....domain.table.history import History
from ..model import Player
from ..session import ReadSession
from .names import lineups
from .records import warnings_of
from .visibility import is_face_up, viewer_of


class Outline(Struct, frozen=True):
    """The parts of a game, and who sat where.

    `chapters` are the steps that begin round or hand 1, 2 and so on. The first of the `lineups` is at step 0.
    A game that is `face_up` keeps no secrets, and one that is `live` may yet take steps. The cards and dice of
    a `scripted` game are as somebody wrote them down. `warnings` are those of its import. A fork has its parent's
    steps up to `forked_at`.
    """

    chapters: list[int]
    lineups: list[Lineup]
    face_up: bool
    live: bool
    scripted: bool = False
    warnings: list[str] = []
    forked_at: int | None = None


def outline(session: ReadSession, caller: Player | None, game_id: str) -> Outline:
    stored = session.game(game_id)
    viewer_of(session, stored, caller)
    game, who = stored.table.game, lineups(session, stored.table)
    chapters: list[int] = []
    for table in History(session.lines(game_id, upto=stored.table.version)).tables:
        if game.chapter(table.state) > len(chapters):
            chapters.append(table.version)
    changes = sorted({0, *(lineup.step for lineup in who)})
    named = [Lineup(step, tuple(names_at(game, who, step))) for step in changes]
    setup, face_up = stored.table.setup, is_face_up(session, stored)
    forked_at = setup.step - 1 if setup.parent else None
    return Outline(chapters, named, face_up, stored.live, setup.scripted, warnings_of(stored), forked_at)
