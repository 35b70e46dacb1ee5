"""Runs `python -m decklog.cli`, for use when the `decklog` script is not on the path."""

from .main import main

main()
