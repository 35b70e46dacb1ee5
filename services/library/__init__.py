"""What `import decklog` exports. Only the names in `decklog.__all__` are public."""
