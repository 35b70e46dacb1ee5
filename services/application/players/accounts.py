"""Creates and finds players. A log holds only their ids."""

import unicodedata
from secrets import token_hex, token_urlsafe

from ....domain.rules.words import listed, quoted
from ...answers import Credentials
from ...problems import Problem
from ..model import Player, Role
from ..session import ReadSession, hash_token
from ..unit_of_work import UnitOfWork
from .candidates import described

LONGEST_NAME = 64

_MOST_SHOWN = 5
_BIDI_CONTROLS = ("LRE", "RLE", "PDF", "LRO", "RLO", "LRI", "RLI", "FSI", "PDI")


def clean_name(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise Problem("malformed", f"A name has 1 to {LONGEST_NAME} characters.")
    for character in name:
        category, direction = unicodedata.category(character), unicodedata.bidirectional(character)
        if category in ("Cc", "Cs", "Zl", "Zp") or direction in _BIDI_CONTROLS:
            raise Problem("malformed", "A name cannot hold control characters.")
    return name


def enrol(uow: UnitOfWork, name: str, role: Role = "player", token: str | None = None) -> Credentials:
    """Creates a player who has a token."""
    player, token = uow.remember_player(Player(token_hex(8), clean_name(name), role)), token or new_token()
    uow.defer(lambda store: store.players.add(player, hash_token(token)))
    return Credentials(player.id, token)


def new_token() -> str:
    """The prefix keeps it from looking like a flag on a command line or a formula in a spreadsheet."""
    return "dk" + token_urlsafe(32)


def host_player(uow: UnitOfWork, name: str, role: Role) -> Player:
    """Returns the one local player, or the one bot, of this name. It is created on first use, and has no token."""
    name = clean_name(name)
    player = Player(f"{role}-{hash_token(name)[:10]}", name, role)
    if not uow.find_player(player.id) and not uow.guarded(lambda store: store.players.get(player.id), player.id):
        uow.remember_player(player)
        uow.defer(lambda store: store.players.add(player, None))
    return player


def identify(session: ReadSession, wanted: str) -> Player | None:
    """Finds a player by id, or by a name that only one has. An id wins, since anybody can take one as a name."""
    if player := session.find_player(wanted):
        return player
    found = session.store.players.named(wanted) if wanted and wanted.isprintable() else []
    if len(found) > 1:
        choices = listed(map(str, described(session, found[:_MOST_SHOWN])), "or")
        raise Problem("ambiguous", f"More than one player is called {quoted(wanted)}. Give an id, as in {choices}.")
    return found[0] if found else None
