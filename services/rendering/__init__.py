"""Turns games into text for a terminal, and into pages to hand over."""
