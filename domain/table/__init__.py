"""Runs any game in a log. A table adds seats, randomness, clocks and a director to the game's own rules."""
