"""Jolly & Roger: one pirate splits the tiles, and the other picks."""

from .game import JollyRoger

GAME = JollyRoger()
