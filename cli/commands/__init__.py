"""A module for each command or family of commands. `main.py` lists them.

`decklog --help` imports them all, so each imports the store, and whatever else is slow, inside its function.
"""
