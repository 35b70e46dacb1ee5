"""Who may see how much of a game."""

from ....domain.table import referee
from ....domain.table.views import Viewer
from ...problems import Problem, accepted
from ..model import Player
from ..session import ReadSession
from ..streams import StoredGame

HIDDEN = "This duplicate board stays hidden until its last table has ended."


def is_hidden(session: ReadSession, game: StoredGame) -> bool:
    """Whether the game is on a duplicate board that others have yet to finish. It is then for its own seats alone."""
    return game.may_be_hidden and bool(session.store.tournaments.hiding(game.table.id))


def is_face_up(session: ReadSession, game: StoredGame) -> bool:
    """Whether anybody may see all of it."""
    return (not game.live or game.table.setup.study) and not is_hidden(session, game)


def viewer_of(session: ReadSession, game: StoredGame, caller: Player | None, wanted: Viewer = None) -> Viewer:
    """Returns whose view the caller gets: that of its own seat or, once the game is face up, any that it asks for."""
    own = game.table.seat_of(caller and caller.id)
    if is_hidden(session, game) and not (caller and caller.id in (game.table.setup.terms.reserved or ())):
        raise Problem("secret", HIDDEN)
    if wanted is None or wanted == own:
        return own
    if not is_face_up(session, game):
        raise Problem("secret", "While the game runs, each seat's cards are shown to that seat alone.")
    if wanted != "all":
        accepted(referee.no_such_seat(game.table.game, wanted))
    return wanted
