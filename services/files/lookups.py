"""Resolves what a user typed to a step or a seat of a game."""

from collections.abc import Sequence

from ...domain.formats.names import name_key
from ...domain.rules.game import AnyGame
from ...domain.rules.words import listed, quoted
from ...domain.table.game_log import GameLog
from ...domain.table.table import Table
from ..problems import Problem


def check_step(table: Table, at: int) -> None:
    if not 0 <= at <= table.version:
        raise Problem("malformed", f"There is no step {at}: the game has steps 0 to {table.version}.")


def find_seat(game: AnyGame, wanted: str, names: Sequence[str], *former: Sequence[str]) -> int:
    """Finds a seat by number, by its player's name, by a name in the `former` lineups, or by the seat's own name."""
    key = name_key(wanted)
    for labels in ([str(seat) for seat in range(game.seats)], names, *former, game.seat_names):
        matches = [seat for seat, label in enumerate(labels) if label and name_key(label) == key]
        if len(matches) == 1:
            return matches[0]
    seats = listed(f"{seat} ({name})" for seat, name in enumerate(names))
    raise Problem("malformed", f"There is no seat {quoted(wanted)}. The seats are {seats}.")


def seat_at(game_log: GameLog, at: int, wanted: str) -> int:
    """Finds a seat in a log. A name means the seat that the player had at step `at`, or else at any other step."""
    return find_seat(game_log.table.game, wanted, game_log.names(at), *(lineup.seats for lineup in game_log.lineups))


def split_move(text: str) -> tuple[str, str]:
    """Reads `SEAT: MOVE`. A name may hold a colon; notation never does."""
    seat, _, move = (part.strip() for part in text.rpartition(":"))
    if not seat or not move:
        raise Problem("malformed", f"A move is written 'SEAT: MOVE', not {quoted(text)}.")
    return seat, move
