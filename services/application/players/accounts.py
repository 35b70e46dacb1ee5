"""Players, their names and their tokens. A log holds only their ids."""

import unicodedata
from collections.abc import Iterable
from secrets import token_hex, token_urlsafe

from sqlalchemy import bindparam, insert, select

from ...answers import Credentials
from ...problems import Problem
from ...storage.schema import players
from ..session import PLAYER, Player, ReadSession, Role, hash_token
from ..unit_of_work import UnitOfWork

LONGEST_NAME = 64

_ADD = insert(players).inline()
_BY_ID = PLAYER.where(players.c.id == bindparam("id"))
_NAME = select(players.c.name).where(players.c.id == bindparam("id"))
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


def enrol(uow: UnitOfWork, name: str, role: Role = "player") -> Credentials:
    made = Credentials(token_hex(8), new_token())
    uow.db.run(_ADD, id=made.id, name=clean_name(name), role=role, token_hash=hash_token(made.token))
    return made


def new_token() -> str:
    """The prefix keeps it from looking like a flag on a command line or a formula in a spreadsheet."""
    return "dk" + token_urlsafe(32)


def resident(uow: UnitOfWork, name: str, role: Role) -> Player:
    """The one local player, or the one bot, of this name. It is made on first use."""
    name = clean_name(name)
    player = Player(f"{role}-{hash_token(name)[:10]}", name, role)
    if uow.db.row(_BY_ID, id=player.id) is None:
        uow.db.run(_ADD, id=player.id, name=name, role=role, token_hash=None)
    return player


def find_player(session: ReadSession, player_id: str) -> Player | None:
    row = session.db.row(_BY_ID, id=player_id) if player_id.isprintable() else None
    return Player(*row) if row else None


def names_of(session: ReadSession, ids: Iterable[str | None]) -> list[str | None]:
    """None for an empty seat, or for a player of another host."""
    return [player and session.db.value(_NAME, id=player) for player in ids]
