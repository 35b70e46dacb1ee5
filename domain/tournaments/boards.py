"""Finds a duplicate board among a tournament's commitments."""

from ..log.canonical import canonical, digest
from ..table.terms import Board
from .state import Tournament


def board_index(tournament: Tournament, round_number: int, board: int) -> int:
    """Returns the board's position among the boards of all rounds, from 0."""
    return (round_number - 1) * tournament.plan.boards + board - 1


def board_of(tournament: Tournament, round_number: int, board: int) -> Board:
    commitment = tournament.commitments[board_index(tournament, round_number, board)]
    return Board(commitment, digest(canonical(tournament.entropy)))
