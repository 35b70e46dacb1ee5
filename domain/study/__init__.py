"""Tools for examining a game afterwards: legality, differences, reviews and disputes."""
