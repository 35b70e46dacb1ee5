"""A package for each game. `registry` finds them."""
