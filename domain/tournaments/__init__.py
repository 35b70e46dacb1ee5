"""A tournament as a stream of steps: its plan, pairings, results, rulings and standings."""

# Loading the formats registers their traits, which a plan needs.
from . import formats as formats
