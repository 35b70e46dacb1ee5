"""Bots. Each is given a seat's view and its legal moves, and nothing else of the game."""
