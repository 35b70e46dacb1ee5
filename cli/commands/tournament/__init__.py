"""`decklog tournament`. Its help lists the commands in the order in which a director uses them."""

import typer

from . import entering, entrants, real_tables, results, rounds, setup, simulating, stages

app = typer.Typer(
    help="Host a tournament, from roster to signed standings.", no_args_is_help=True, rich_markup_mode=None
)

app.command()(setup.new)
app.command("list")(setup.list_tournaments)
for command in (
    setup.show,
    setup.plan,
    stages.qualify,
    entering.enter,
    entering.enter_bots,
    entrants.check_in,
    entrants.withdraw,
    entrants.leave,
):
    app.command()(command)
app.command("return")(entrants.readmit)
for command in (rounds.pair, rounds.unpair, rounds.pairings, real_tables.real):
    app.command()(command)
# A negative score looks like an option.
app.command(context_settings={"ignore_unknown_options": True})(real_tables.report)
for command in (
    real_tables.retract,
    real_tables.pad,
    real_tables.deals,
    rounds.pause,
    rounds.resume,
    real_tables.overview,
    results.standings,
    results.crosstable,
    results.log,
    results.close,
    results.amend,
    results.export,
    results.ratings,
    simulating.simulate,
):
    app.command()(command)
