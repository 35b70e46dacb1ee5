"""Renders a game's table as text, for a terminal or a report. Each game has a module, named like its package.

Each has `draw(view, names) -> list[Text]`: lines of at most 80 columns that read well without colour.
"""
