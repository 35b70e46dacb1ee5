"""Tables as a terminal shows them: a module for each game, named like the game's package.

Each has `draw(view, names) -> list[Text]`: lines of at most 80 columns that read well without colour.
"""
