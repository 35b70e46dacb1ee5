"""Runs a tournament in a log: its plan, pairings, results, rulings and standings."""

# Loading the formats registers their traits, which a plan needs.
from . import formats as formats
