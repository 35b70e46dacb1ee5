"""`decklog dispute`."""

import typer

from . import cases, rulings

app = typer.Typer(
    help="Examine a step of any game, and settle a tournament's disputes.", no_args_is_help=True, rich_markup_mode=None
)

app.command()(cases.file)
app.command("list")(cases.list_disputes)
app.command()(cases.show)
app.command()(rulings.rule)
app.command()(cases.report)
