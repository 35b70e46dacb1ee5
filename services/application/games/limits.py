"""How many tables one player may have open, and how many bots may sit at them."""

from ...problems import Problem
from ...settings import Limits
from ..model import Player
from ..unit_of_work import UnitOfWork


def check_open_tables(uow: UnitOfWork, creator: Player, most: Limits) -> None:
    if uow.guarded(lambda store: store.lobby.open_tables_of(creator.id) >= most.open_tables, creator.id):
        raise Problem("conflict", f"You have {most.open_tables} tables that wait for players. Cancel one first.")


def check_bot_seats(uow: UnitOfWork, game_id: str, most: Limits) -> None:
    """A bot counts against the player who opened its table, until the game ends."""
    creator = uow.game(game_id).metadata.creator
    if creator and uow.guarded(lambda store: store.lobby.bot_seats_of(creator) >= most.bot_seats, creator):
        detail = f"Bots already have {most.bot_seats} seats at the tables of the player who opened this one."
        raise Problem("conflict", f"{detail} End one of those games first.")
