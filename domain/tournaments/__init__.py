"""A tournament as a stream of steps: its plan, pairings, results, rulings and standings."""
