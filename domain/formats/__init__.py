"""Games as text that people write and read."""
