"""The games, each in its own package. `registry` finds them."""
