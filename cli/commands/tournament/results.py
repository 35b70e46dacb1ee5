"""The commands that show and publish a tournament's results: standings, log, bundle and ratings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ....domain.formats.grid import Grid
from ....domain.games.registry import find_game
from ....domain.tournaments import grids
from ....domain.tournaments.formats import format_of
from ....domain.tournaments.pairing import all_paired
from ....domain.tournaments.standings import Standing
from ....domain.tournaments.standings import standings as rank
from ....domain.tournaments.views import amendment_sights
from ....services.problems import Problem, accepted
from ... import store
from ...bundles import BundleFile, tell_how_to_audit
from ...parameters import Csv, Json, KindArg
from ...terminal import output
from ...terminal.grids import Form, show_grid
from ...tournaments import RoundOption, TournamentArg, TournamentContext, open_tournament, with_advice
from .stages import show_overall


def standings(
    tournament: TournamentArg,
    number: RoundOption = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show what each round adds to each tie-break.")] = False,
    overall: Annotated[
        bool, typer.Option("--overall", help="Show the places over this and all earlier stages.")
    ] = False,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Show the standings, now or after any round.

    Each tie-break has a column, and with --json a key.
    """
    form = Form.of(as_json, as_csv)
    if overall and (number or explain):
        raise Problem("bad-request", "--overall cannot be given with --round or --explain.")
    with open_tournament(tournament) as context:
        if overall:
            show_overall(context, form)
            return
        last = context.round(number)
    if not explain:
        show_standings(context, last, form)
        return
    ranked = rank(context.current, last)
    show_grid(_tiebreak_grid(context, ranked, last), form, title=_title(context, last))
    if form is Form.TABLE:
        output.line()
        for name, meaning in dict(format_of(context.current).tiebreak_meanings(context.current.plan)).items():
            output.say(f"{meaning}.", f"{name}: ")


def crosstable(
    tournament: TournamentArg, number: RoundOption = None, as_json: Json = False, as_csv: Csv = False
) -> None:
    """Show who met whom, and how it ended.

    7:½ is a draw against row 7. F marks a forfeit, and * a real table. In an individual event, +7:5 is 5 points
    with row 7 as partner.
    """
    with open_tournament(tournament) as context:
        last = context.round(number)
    show_grid(
        grids.crosstable(context.current, context.names, last), Form.of(as_json, as_csv), title=_title(context, last)
    )


def log(
    tournament: TournamentArg,
    since: Annotated[int, typer.Option("--from", metavar="N", min=0, max=10**9, help="From this step on.")] = 0,
    as_json: Json = False,
) -> None:
    """List the tournament's steps. With --json, each has a receipt."""
    with open_tournament(tournament) as context:
        context.print_steps(since - 1, as_json, numbered=True)


def close(
    tournament: TournamentArg,
    early: Annotated[bool, typer.Option("--early", help="Close even if rounds are left to pair.")] = False,
    as_json: Json = False,
) -> None:
    """Sign the standings and seal the log. After this, a correction needs `amend`."""
    from ....services.application.tournaments import rounds

    with open_tournament(tournament) as context:
        current = context.current
        unpaired = not (all_paired(current) or current.closed or early)
        disputed = any(each.open for each in current.disputes)
        with (
            with_advice("An early close needs --early.", when=unpaired),
            with_advice("`decklog dispute rule` settles a dispute.", when=disputed),
        ):
            context.write(rounds.close, early=early)
        context.print_new_steps(as_json)
    if not as_json:
        output.say(f"To publish it: `decklog publish {output.short(context.id)} -o DIR`.")
        output.say(f"For its proof alone: {context.command('export', '-o FILE.zip')}.")


def amend(
    tournament: TournamentArg,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. Everybody can read it.")],
    as_json: Json = False,
) -> None:
    """Open a closed tournament for corrections, until you close it again.

    The closed log stays as it is. The corrections go into a new log that cites its seal.
    """
    from ....services.application.tournaments import amending

    with open_tournament(tournament) as context:
        context.write(amending.amend, reason)
        context.print_new_steps(as_json)
    if not as_json:
        output.say(f"Correct it with `report` or `decklog dispute rule`, and then {context.command('close')}.")


def export(tournament: TournamentArg, file: BundleFile) -> None:
    """Write the tournament's bundle, which `decklog audit` checks.

    The name of a document, such as one that ends in .html or .pdf, is refused.
    """
    with open_tournament(tournament) as context:
        save_bundle(context, file)
    if not context.current.closed:
        output.print_error("Warning: The tournament is not closed, so this bundle holds no final standings.")
    tell_how_to_audit(file)


def ratings(
    kind: KindArg,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=10**9, help="List the best N players.")] = 100,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List a game's ratings, from closed tournaments.

    The best come first, by μ − 3σ.
    """
    from ....services.application.players import ratings as rated

    form, game = Form.of(as_json, as_csv), accepted(find_game(kind))
    with store.open_host() as host:
        rated.catch_up(host)
        found = host.read(lambda session: rated.ratings(session, game.id, limit))
    rows = [(each.name, each.rating, each.mu, each.sigma, each.games, each.player) for each in found]
    grid = Grid(("name", "rating", "mu", "sigma", "games", "id"), rows)
    show_grid(grid, form, empty=f"Nobody has a rating in {game.title} yet.")


def show_standings(context: TournamentContext, last: int, form: Form) -> None:
    players = [context.current.entrant(each.entrant).players for each in rank(context.current, last)]
    grid = grids.ranking(context.current, context.names, last, as_roster=form is Form.CSV)
    show_grid(
        grid,
        form,
        title=_title(context, last),
        more={"players": players, "amended": [bool(context.current.amendments)] * len(players)},
    )
    for amendment in amendment_sights(context.current, context.names) if form is Form.TABLE else ():
        output.say(amendment.tell())


def save_bundle(context: TournamentContext, file: Path) -> None:
    from ....services.application.tournaments.bundles import export_bundle

    output.save(file, context.host.read(lambda session: export_bundle(session, context.id)))


def _title(context: TournamentContext, last: int) -> str:
    current = context.current
    if current.closed and last == len(current.rounds):
        return f"{context.names.title}: final standings"
    return f"{context.names.title}: {'during' if current.rounds[last - 1].pending else 'after'} round {last}"


def _tiebreak_grid(context: TournamentContext, ranked: Sequence[Standing], last: int) -> Grid:
    """Builds the grid for --explain: a row for each entrant's points, and one for each tie-break."""
    rows = []
    for each in ranked:
        terms = {"points": [mark.points for mark in each.marks], **each.terms}
        values = {"points": each.points, **each.tiebreaks} | ({} if each.direct is None else {"direct": each.direct})
        for name in dict.fromkeys(["points", *context.current.plan.tiebreaks, *values]):
            note = "below the one above by this" if each.decided_by == name else ""
            if name == "points" and each.penalty:
                note = ", ".join(filter(None, [f"less a penalty of {each.penalty:g}", note]))
            if name in values or note:
                by_round = terms.get(name) or [None] * last
                rows.append((each.place, context.name(each.entrant), name, *by_round, values.get(name), note))
    return Grid(("place", "name", "measure", *(f"round {n}" for n in range(1, last + 1)), "total", "notes"), rows)
