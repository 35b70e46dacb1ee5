"""Shanghaien: two captains throw dice for the sailors in a tavern."""

from .game import Shanghaien

GAME = Shanghaien()
