"""A season and its league table, with names and in words."""

from collections.abc import Sequence

from msgspec import Struct

from ..formats.grid import Cell, Grid, spelt
from ..rules.words import listed
from .events import Counting
from .league import Share, Total, league
from .names import SeasonNames
from .state import Season


class CountedTournament(Struct, frozen=True):
    """A tournament in a season. `log` is the one whose seal is cited: its own or, if it was `amended`, a later one."""

    id: str
    title: str
    log: str
    players: int
    amended: bool


class SeasonSight(Struct, frozen=True):
    """A season's settings and tournaments. `told` says how it adds up, and `notes` which tournaments were amended."""

    id: str
    title: str
    game: str
    created: int | None
    version: int
    places: Sequence[int]
    best: int | None
    told: str
    tournaments: list[CountedTournament]
    notes: list[str]


class LeagueRow(Struct, frozen=True):
    """One player's row in the league table. `told` is the sum in words."""

    place: int
    name: str
    points: float
    player: str
    shares: list[Share]
    told: str


def season_sight(season: Season, names: SeasonNames, pending: Sequence[str] = ()) -> SeasonSight:
    """`pending` are notes on what the season's own log cannot know yet."""
    tournaments = [
        CountedTournament(log, names.tournament(log), each.seal.id, len(season.players_in(each)), each.seal.id != log)
        for log, each in season.tournaments.items()
    ]
    notes = [f"{each.title} was amended after its close." for each in tournaments if each.amended]
    notes += pending
    about, counting = (season.id, names.title, season.game, season.created, season.version), season.counting
    return SeasonSight(*about, counting.places, counting.best, tell_counting(counting), tournaments, notes)


def league_rows(season: Season, names: SeasonNames) -> list[LeagueRow]:
    """Returns the league table. Level players are in the order of their names."""
    rows = [
        LeagueRow(each.place, names.player(each.player), each.points, each.player, each.shares, _tell(each, names))
        for each in league(season)
    ]
    return sorted(rows, key=lambda row: (row.place, row.name.casefold()))


def league_grid(season: Season, names: SeasonNames, *, titled: bool = False) -> Grid:
    """Lays out the league table with a numbered column for each tournament. What does not count is in brackets."""
    rows = []
    for row in league_rows(season, names):
        cells = {share.tournament: _cell(share) for share in row.shares}
        rows.append((row.place, row.name, row.points, *map(cells.get, season.tournaments)))
    numbered = enumerate(season_sight(season, names).tournaments, 1)
    columns = (f"{n} {each.title}{' (amended)' * each.amended}" if titled else str(n) for n, each in numbered)
    return Grid(("place", "name", "points", *columns), rows)


def legend(sight: SeasonSight) -> list[str]:
    """Explains `league_grid`."""
    columns = "; ".join(f"{number} is {each.title}" for number, each in enumerate(sight.tournaments, 1))
    brackets = ["Points in brackets do not count."] if sight.best and len(sight.tournaments) > sight.best else []
    return [f"Column {columns}." if columns else "It has no tournaments yet.", sight.told, *brackets, *sight.notes]


def tell_counting(counting: Counting) -> str:
    gives = f"{listed(counting.places)} points by place" if counting.places else "the points that were scored in it"
    best = "result counts" if counting.best == 1 else f"{counting.best} results count"
    limit = f"Only a player's best {best}." if counting.best else "All results count."
    return f"Each tournament gives {gives}. {limit}"


def _cell(share: Share) -> Cell:
    """The brackets are square, because a spreadsheet reads (3) as a negative number."""
    return share.points if share.counts else f"[{spelt(share.points)}]"


def _tell(total: Total, names: SeasonNames) -> str:
    def term(share: Share) -> str:
        place = f"place {share.place}" if share.place else "no place"
        return f"{spelt(share.points)} ({names.tournament(share.tournament)}, {place})"

    told = f"{spelt(total.points)} = {' + '.join(term(share) for share in total.shares if share.counts)}."
    dropped = [term(share) for share in total.shares if not share.counts]
    return f"{told} Not counted: {listed(dropped)}." if dropped else told
