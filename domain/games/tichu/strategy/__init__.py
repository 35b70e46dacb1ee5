"""How to play Tichu well."""

from .. import GAME
from .player import TichuStrategy

STRATEGY = TichuStrategy(GAME)
