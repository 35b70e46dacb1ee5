"""What reaches the terminal, and the keys that come from it."""
