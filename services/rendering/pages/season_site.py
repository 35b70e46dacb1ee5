"""Renders a season as a static site: the league table, a page for each player, and a folder for each tournament."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ....domain.seasons.names import SeasonNames
from ....domain.seasons.state import Season
from ....domain.seasons.views import league_rows, season_sight
from .race import Runner, race
from .site import Proof, page
from .tournament_site import Results, tournament_pages


def season_site(season: Season, names: SeasonNames, tournaments: Sequence[Results], proof: Proof) -> dict[str, bytes]:
    """`tournaments` are the season's, in its order and as it cites them."""
    files, sight, rows = proof.files, season_sight(season, names), league_rows(season, names)
    for results in tournaments:
        pages = tournament_pages(results, proof, names.title)
        files |= {f"{results.tournament.origin}/{name}": content for name, content in pages}
    filled = partial(page, season=sight, tournaments=[each.tournament for each in tournaments])
    for row in rows:
        files[f"player-{row.player}.html"] = filled("member.html", row=row, ids=_ids_of(season, row.player))
    so_far = [_runners(season, names, count) for count in range(1, len(tournaments) + 1)]
    return files | {"index.html": filled("season.html", rows=rows, race=race(so_far), proof=proof)}


def _ids_of(season: Season, kept: str) -> dict[str, str]:
    """Returns the id under which a player took part in each tournament. After a merge it may not be the kept one."""
    finishes = ((log, finish) for log, each in season.tournaments.items() for finish in each.finishes)
    return {log: player for log, finish in finishes for player in finish.players if season.kept(player) == kept}


def _runners(season: Season, names: SeasonNames, count: int) -> list[Runner]:
    """Returns the league table after the first `count` tournaments."""
    earlier = replace(season, tournaments=dict(list(season.tournaments.items())[:count]))
    return [Runner(row.player, row.name, row.place) for row in league_rows(earlier, names)]
