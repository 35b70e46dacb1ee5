"""Lists the built-in statistics: those for any game, and each game's own."""

from msgspec import Struct

from ...domain.games.registry import all_games, analysis_of
from ...domain.rules.facts import Statistic

RATING_HISTORY = "rating-history"

# Players with the same name are told apart by the start of their ids.
NAMED = """(SELECT player, concat_ws(' ', name, if(name IS NULL OR count(*) OVER (PARTITION BY name) > 1,
    '#' || left(player, 6), NULL)) AS name FROM players)"""
_DECIDED = "chosen_games JOIN games USING (game, kind) SEMI JOIN chosen_results USING (game)"

_FOR_ANY_GAME = (
    Statistic(
        "results",
        "Games won",
        "rate",
        f"""SELECT kind, name AS player, result = 1 AS value
        FROM (SELECT DISTINCT game, kind, side, player, result FROM chosen_results) JOIN {NAMED} USING (player)""",
    ),
    Statistic(
        "seat-advantage",
        "Games won by each side, of those that were not drawn",
        "rate",
        """SELECT kind, side, result = 1 AS value
        FROM (SELECT DISTINCT game, kind, side, result FROM chosen_results WHERE result <> 0.5)""",
    ),
    Statistic("length", "Moves in a game", "mean", f"SELECT kind, moves AS value FROM {_DECIDED}"),
    Statistic("chapters", "Rounds or hands in a game", "mean", f"SELECT kind, chapters AS value FROM {_DECIDED}"),
    Statistic("duration", "Minutes that a game takes", "mean", f"SELECT kind, seconds / 60 AS value FROM {_DECIDED}"),
    Statistic(
        "move-time",
        "Seconds that a move takes",
        "mean",
        "SELECT kind, verb, seconds AS value FROM moves JOIN chosen_seats USING (game, seat, chapter)",
    ),
    Statistic(
        "head-to-head",
        "Games won against each opponent",
        "rate",
        f"""SELECT kind, own.name AS player, other.name AS opponent, result = 1 AS value
        FROM (
            SELECT DISTINCT game, kind, ours.side, ours.player, theirs.player AS rival, ours.result
            FROM chosen_results AS ours JOIN all_seats AS theirs USING (game)
            WHERE ours.side <> theirs.side AND ours.player <> theirs.player
        ) AS met JOIN {NAMED} AS own ON own.player = met.player JOIN {NAMED} AS other ON other.player = rival""",
    ),
)


class CatalogueEntry(Struct, frozen=True):
    """A statistic, and the games to which it applies. Only the rating history has no SQL `statistic`."""

    name: str
    title: str
    games: tuple[str, ...]
    statistic: Statistic | None = None


def catalogue() -> dict[str, CatalogueEntry]:
    games = all_games()
    every = tuple(game.id for game in games)
    entries = {each.name: CatalogueEntry(each.name, each.title, every, each) for each in _FOR_ANY_GAME}
    entries[RATING_HISTORY] = CatalogueEntry(RATING_HISTORY, "One player's skill after each rated game", every)
    for game in games:
        for each in analysis_of(game).statistics:
            sharing = entries[each.name].games if each.name in entries else ()
            entries[each.name] = CatalogueEntry(each.name, each.title, (*sharing, game.id), each)
    return entries
