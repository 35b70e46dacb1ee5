"""Tables as text, for a terminal or a report: a module for each game, named like the game's package.

Each has `draw(view, names) -> list[Text]`: lines of at most 80 columns that read well without colour.
"""
