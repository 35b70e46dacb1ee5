"""Finds the names that would mislead other players. Only a caller who asks for care is held to this."""

import re
import unicodedata

from ....domain.bots.bot import BOTS
from ....domain.rules.words import quoted
from ...problems import Problem
from ..session import ReadSession
from .accounts import clean_name

# Unicode counts these as letters or symbols, but they are drawn as blanks: Hangul fillers and an empty Braille cell.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
_LIKE_A_BOT = re.compile(rf"({'|'.join(BOTS)}|(club|strong|random) bot)( \d+)?", re.IGNORECASE)


def check_name(session: ReadSession, name: str, own_id: str | None = None) -> None:
    """Refuses a name that cannot be seen or that is a bot's, and asks before one that another player has."""
    name = clean_name(name)
    shown = _as_shown(name)
    if not any(unicodedata.category(character)[0] in "LNPS" for character in shown):
        raise Problem("malformed", "Nobody could see this name. Give it at least one letter.")
    if _LIKE_A_BOT.fullmatch(shown):
        raise Problem("malformed", f"Others would take {quoted(shown)} for a bot. Choose another name.")
    for spelling in {name, shown, shown.title(), shown.lower(), shown.upper()}:
        if any(each.id != (own_id and session.kept_id(own_id)) for each in session.store.players.named(spelling)):
            advice = "If that is you, sign in with your link instead. If not, a longer name tells you apart."
            raise Problem("unconfirmed", f"Another player is called {quoted(spelling)} already.\n{advice}")


def _as_shown(name: str) -> str:
    visible = (each for each in name if each not in _BLANKS and unicodedata.category(each) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).split())
