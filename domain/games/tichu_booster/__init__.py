"""Tichu Booster: Tichu, with a deck of cards that change its rules for a hand."""

from .game import TichuBooster

GAME = TichuBooster()
