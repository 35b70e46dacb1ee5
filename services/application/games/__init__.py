"""Use cases at one table: opening a game, moving, and reading it."""
