"""`decklog tournament`. Its help lists the commands in the order of the day."""

import typer

from . import entrants, founding, results, rounds, simulating, tables

app = typer.Typer(
    help="Host a tournament, from roster to signed standings.", no_args_is_help=True, rich_markup_mode=None
)

app.command()(founding.new)
app.command("list")(founding.list_tournaments)
for command in (
    founding.show,
    founding.plan,
    entrants.enter,
    entrants.enter_bots,
    entrants.check_in,
    entrants.withdraw,
    entrants.leave,
):
    app.command()(command)
app.command("return")(entrants.readmit)
for command in (rounds.pair, rounds.unpair, rounds.pairings, tables.real):
    app.command()(command)
# A negative score looks like an option.
app.command(context_settings={"ignore_unknown_options": True})(tables.report)
for command in (
    tables.deals,
    rounds.pause,
    rounds.resume,
    tables.overview,
    results.standings,
    results.crosstable,
    results.log,
    results.close,
    results.export,
    results.ratings,
    simulating.simulate,
):
    app.command()(command)
