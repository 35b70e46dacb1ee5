"""Keeps the seats of a private table for those who have its invitation. That is a secret, so it is not in the log."""

from hmac import compare_digest
from secrets import token_hex

from ...problems import Problem
from ..model import Player
from ..session import ReadSession
from ..streams import StoredGame
from ..unit_of_work import UnitOfWork

_LABEL = "invitation", ""


def issue(uow: UnitOfWork, game_id: str) -> None:
    invitation = token_hex(8)
    uow.defer(lambda store: store.labels.put(game_id, *_LABEL, invitation, None))


def invitation_to(session: ReadSession, game: StoredGame) -> str | None:
    """Returns None unless the table is private and still waits for players."""
    label = session.store.labels.of(game.table.id).get(_LABEL) if game.table.waiting else None
    return label[0] if label else None


def may_invite(game: StoredGame, player: Player | None) -> bool:
    return player is not None and player.id in (game.metadata.creator, *game.table.players)


def check(session: ReadSession, game: StoredGame, player: Player, shown: str | None) -> None:
    """Refuses a person who has not been invited."""
    invitation = invitation_to(session, game)
    if invitation and not may_invite(game, player) and not compare_digest(invitation.encode(), (shown or "").encode()):
        raise Problem("forbidden", "This table is private. Ask one of its players for the link to it.")
