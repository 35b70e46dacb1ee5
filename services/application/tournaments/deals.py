"""A duplicate round's deals, for tables with real cards."""

from msgspec import Struct

from ....domain.log.chance import sample
from ....domain.rules.words import worded
from ....domain.tournaments import events as ev
from ....domain.tournaments.boards import board_index, board_of
from ....domain.tournaments.matches import options_of
from ....domain.tournaments.plan import played_game
from ....domain.tournaments.results import Fixture
from ....domain.tournaments.state import Tournament
from ...problems import Problem
from ..model import Player
from ..players.access import require_director
from ..unit_of_work import UnitOfWork
from .process_manager import HostInputs, submit


class BoardDeals(Struct, frozen=True):
    """The deals of one board. Each line is what a draw is for, a colon, and its cards or dice.

    `key` explains the codes of the cards, if they need it.
    """

    board: int
    lines: list[str]
    key: str


def print_deals(uow: UnitOfWork, director: Player, tournament_id: str, round: int) -> list[BoardDeals]:
    """Returns the deals that an online table of each board gets. The look is a step in the tournament's log."""
    require_director(director)
    current = uow.tournament(tournament_id)
    submit(uow, tournament_id, ev.DealsPrinted(director.id, round))
    inputs = HostInputs(uow, tournament_id)
    return [_deals(current, inputs, round, board) for board in range(1, current.plan.boards + 1)]


def _deals(current: Tournament, inputs: HostInputs, round_number: int, board: int) -> BoardDeals:
    game = played_game(current.game, current.plan)
    seed = board_of(current, round_number, board).seed(inputs.secret(board_index(current, round_number, board)))
    opening = game.start(options_of(current, Fixture(round_number, 1, board)))
    draws = game.board_draws(opening, lambda draw: sample(seed, draw))
    if not (lines := [f"{worded(purpose, game.seat_names)}: {' '.join(picks)}" for purpose, picks in draws]):
        raise Problem("conflict", f"The deals of {game.title} cannot be printed ahead of play.")
    return BoardDeals(board, lines, game.tournament_defaults.card_key)
