"""The `decklog` command."""
