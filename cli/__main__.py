"""`python -m decklog.cli`, for where the `decklog` script is not on the path."""

from .main import main

main()
