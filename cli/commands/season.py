"""`decklog season`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from ...domain.formats.grid import Grid
from ...domain.rules.words import counted, quoted
from ...domain.seasons.events import Counting
from ...domain.seasons.names import SeasonNames
from ...domain.seasons.state import Season
from ...domain.seasons.views import league_grid, league_rows, legend, season_sight
from ...services.problems import Problem
from .. import store
from ..bundles import BundleFile, tell_how_to_audit
from ..parameters import Csv, Json, KindArg, comma_separated
from ..seasons import find_season, warn_of_open_amendments
from ..terminal import output
from ..terminal.grids import Form, show_grid
from ..tournaments import TOURNAMENT_HELP, TournamentArg, find_tournament, with_advice

if TYPE_CHECKING:
    from ...services.application.model import Player
    from ...services.application.session import ReadSession
    from ...services.application.unit_of_work import UnitOfWork

app = typer.Typer(help="Add up closed tournaments in a league table.", no_args_is_help=True, rich_markup_mode=None)

SeasonArg = Annotated[str, typer.Argument(metavar="SEASON", help="A season's whole title, or the start of its id.")]
Places = Annotated[
    str | None,
    typer.Option(metavar="10,8,6", help="The points for each place. With `none`, each tournament's own points count."),
]
Best = Annotated[str | None, typer.Option(metavar="N", help="Only a player's best N tournaments count, or `all`.")]


@app.command()
def new(
    kind: KindArg,
    title: Annotated[str, typer.Argument(metavar="TITLE", help="Other commands name it by this title.")],
    places: Places = None,
    best: Best = None,
    as_json: Json = False,
) -> None:
    """Create a season. By default it adds up the points of all its tournaments."""
    from ...services.application.players.access import operator
    from ...services.application.seasons import setup, views

    counting = _counting(Counting(), places, best)
    with store.open_host() as host:
        made = host.write(lambda uow: views.named(uow, setup.create(uow, operator(uow), title, kind, counting).id))
    _describe(*made, as_json)
    if not as_json:
        output.say(f"When a tournament is closed: `decklog season add {output.short(made[0].id)} TOURNAMENT`.")


@app.command("list")
def list_seasons(as_json: Json = False, as_csv: Csv = False) -> None:
    """List the seasons, newest first."""
    from ...services.application.seasons.views import listings

    form = Form.of(as_json, as_csv)
    with store.open_host() as host:
        rows = [
            (output.short(each.id) if form is Form.TABLE else each.id, each.game, each.tournaments, each.title)
            for each in host.read(listings)
        ]
    grid = Grid(("id", "game", "tournaments", "title"), rows)
    show_grid(grid, form, empty="No seasons. `decklog season new` creates one.")


@app.command()
def show(season: SeasonArg, as_json: Json = False) -> None:
    """Show how a season adds up, and its tournaments."""
    _describe(*_read(season), as_json)


@app.command()
def change(
    season: SeasonArg,
    places: Places = None,
    best: Best = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="A new title.")] = None,
    as_json: Json = False,
) -> None:
    """Change how a season adds up, or its title. What you leave out stays."""
    from ...services.application.seasons import setup

    def command(uow: "UnitOfWork", director: "Player", season_id: str) -> None:
        before = uow.season(season_id).counting
        if (counting := _counting(before, places, best)) != before:
            setup.recount(uow, director, season_id, counting)
        if title is not None:
            setup.rename(uow, director, season_id, title)

    if (places, best, title) == (None, None, None):
        raise Problem("bad-request", "Give --places, --best or a --title to change.")
    _describe(*_write(season, command), as_json)


@app.command()
def add(
    season: SeasonArg,
    tournaments: Annotated[list[str], typer.Argument(metavar="TOURNAMENT...", help=TOURNAMENT_HELP)],
    as_json: Json = False,
) -> None:
    """Make closed tournaments count in a season. It adds all of them or none."""
    from ...services.application.seasons import setup

    def command(uow: "UnitOfWork", director: "Player", season_id: str) -> None:
        for wanted in tournaments:
            tournament_id = find_tournament(uow, wanted)
            with with_advice(f"That was {quoted(wanted)}, so nothing was added.", when=tournaments[1:]):
                setup.add(uow, director, season_id, tournament_id)

    _describe(*_write(season, command), as_json)


@app.command()
def remove(season: SeasonArg, tournament: TournamentArg, as_json: Json = False) -> None:
    """Take a tournament out of a season. The season's audit says that you did."""
    from ...services.application.seasons import setup

    def command(uow: "UnitOfWork", director: "Player", season_id: str) -> None:
        setup.remove(uow, director, season_id, find_tournament(uow, tournament))

    _describe(*_write(season, command), as_json)


@app.command()
def standings(
    season: SeasonArg,
    explain: Annotated[bool, typer.Option("--explain", help="Write out each player's sum.")] = False,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Show the league table, with what each tournament gave each player."""
    form, named = Form.of(as_json, as_csv), _read(season)
    sight = season_sight(*named)
    if form is Form.JSON:
        for row in league_rows(*named):
            output.emit(row)
        return
    grid = league_grid(*named, titled=form is Form.CSV)
    show_grid(grid, form, title=f"{sight.title}: league table", empty="Nobody has a result yet.")
    for note in legend(sight) if form is Form.TABLE else ():
        output.say(note)
    if explain and form is Form.TABLE:
        output.line()
        for row in league_rows(*named):
            output.say(f"{row.name}: {row.told}", f"{row.place:>{len(str(len(grid.rows)))}}  ")


@app.command()
def export(season: SeasonArg, file: BundleFile) -> None:
    """Write the season's bundle, with all its tournaments. `decklog audit` checks it."""
    from ...services.application.seasons.views import export_bundle

    with store.open_host() as host:
        output.save(file, host.read(lambda session: export_bundle(session, _found(session, season))))
    tell_how_to_audit(file)


def _found(session: "ReadSession", season: str) -> str:
    warn_of_open_amendments(session, season_id := find_season(session, season))
    return season_id


def _read(season: str) -> tuple[Season, SeasonNames]:
    from ...services.application.seasons.views import named

    with store.open_host() as host:
        return host.read(lambda session: named(session, _found(session, season)))


def _write(season: str, command: "Callable[[UnitOfWork, Player, str], None]") -> tuple[Season, SeasonNames]:
    from ...services.application.players.access import operator
    from ...services.application.seasons.views import named

    with store.open_host() as host:
        season_id = host.read(lambda session: find_season(session, season))
        host.write(lambda uow: command(uow, operator(uow), season_id))
        return host.read(lambda session: named(session, _found(session, season_id)))


def _counting(counting: Counting, places: str | None, best: str | None) -> Counting:
    """Returns `counting` with the options that were given."""
    try:
        points = () if places == "none" else tuple(map(int, comma_separated(places))) or counting.places
    except ValueError:
        raise Problem("malformed", "--places takes whole numbers, as in 10,8,6, or `none`.") from None
    try:
        return Counting(points, counting.best if best is None else None if best == "all" else int(best))
    except ValueError:
        raise Problem("malformed", "--best takes a whole number, or `all`.") from None


def _describe(season: Season, names: SeasonNames, as_json: bool) -> None:
    sight = season_sight(season, names)
    if as_json:
        output.emit(sight)
        return
    output.heading(f"{sight.title} ({output.short(sight.id)}): {counted(len(sight.tournaments), 'tournament')}")
    output.say(sight.told)
    rows = [
        (number, output.short(each.id), each.players, each.title, "amended" if each.amended else "")
        for number, each in enumerate(sight.tournaments, 1)
    ]
    if rows:
        show_grid(Grid(("number", "id", "players", "title", "notes"), rows), Form.TABLE)
