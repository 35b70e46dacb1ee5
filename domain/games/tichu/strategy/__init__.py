"""The bots' strategy for Tichu."""

from .. import GAME
from .player import TichuStrategy

STRATEGY = TichuStrategy(GAME)
