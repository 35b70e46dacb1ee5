"""Tichu: two partnerships race to shed their cards in ever higher combinations."""

from .game import Tichu

GAME = Tichu()
