"""Renders games as text for a terminal, and disputes as HTML pages."""
