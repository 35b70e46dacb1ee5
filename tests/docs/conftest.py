from support.cli import decklog  # noqa: F401
