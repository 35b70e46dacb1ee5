"""A bot's suggestion for a person who plays against bots."""

from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from ....domain.bots.bot import BOTS
from ....domain.rules.game import AnyGame
from ...problems import Problem
from ..model import Player
from ..session import ReadSession


class Hint(Struct, frozen=True):
    """The move that the `search` bot would make in the caller's seat, after step `version`."""

    move: str
    version: int


class HintQuestion(NamedTuple):
    """All that the bot is told. It holds no state, so a hint cannot betray a hidden card."""

    game: AnyGame
    view: Any
    seat: int
    legal: list[Any]
    version: int

    def answer(self) -> Hint:
        """The seed is fixed, so that asking twice gives the same hint."""
        move = BOTS["search"].choose(self.game, self.view, self.seat, self.legal, Random(self.version))
        return Hint(str(move), self.version)


def hint_question(session: ReadSession, caller: Player, game_id: str) -> HintQuestion:
    stored = session.game(game_id)
    table, game = stored.table, stored.table.game
    if (seat := table.seat_of(caller.id)) is None:
        raise Problem("forbidden", "Only a player at this table can ask for a hint.")
    if table.setup.terms.tournament:
        raise Problem("forbidden", "There are no hints in a tournament.")
    if not table.running:
        raise Problem("conflict", "There are hints only while the game is being played.")
    if len(stored.server_bots) < game.seats - 1:
        raise Problem("forbidden", "There are hints only when bots have all the other seats.")
    if seat not in table.awaited:
        raise Problem("conflict", "It is not your turn.")
    return HintQuestion(game, game.view(table.state, seat), seat, list(game.legal(table.state, seat)), table.version)
