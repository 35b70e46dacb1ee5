"""The built-in statistics of Jolly & Roger."""

from statistics import mean

from ...rules.facts import Analysis, Statistic
from .facts import FACTS, rows
from .material import ROUNDS, TILES, VALUE_OF

_FAIR_STRENGTH = mean(VALUE_OF[tile] for tile in TILES)
_SPLITS = "splits SEMI JOIN chosen_seats USING (game, seat, chapter)"
_LAST_HAULS = f"""(FROM hauls SEMI JOIN chosen_seats USING (game, seat, chapter) WHERE chapter = {ROUNDS})
    JOIN (SELECT game, seat, result FROM seats WHERE result IS NOT NULL) USING (game, seat)"""

_STATISTICS = (
    Statistic(
        "split-shapes",
        "Splits of 4-1 against splits of 3-2",
        "rate",
        f"SELECT named AS shape, splits.shape = named AS value FROM {_SPLITS}, unnest(['3-2', '4-1']) AS shapes(named)",
    ),
    Statistic(
        "split-gain",
        "Points that the splitter gains on the picker in a round, by the split",
        "mean",
        f"SELECT shape, gain AS value FROM {_SPLITS}",
    ),
    Statistic(
        "splitter-picker",
        "Points that a seat gains on the other in a round, as splitter and as picker",
        "mean",
        """SELECT if(chosen.seat = splits.seat, 'splitter', 'picker') AS role,
            if(chosen.seat = splits.seat, gain, -gain) AS value
        FROM splits JOIN chosen_seats AS chosen USING (game, chapter)""",
    ),
    Statistic(
        "boarding-ships",
        "Final points from boarding and from ships",
        "mean",
        f"""SELECT CASE result WHEN 1 THEN 'won' WHEN 0 THEN 'lost' ELSE 'drawn' END AS outcome,
            unnest(['boarding', 'ships']) AS points_from, unnest([treasure, ships]) AS value
        FROM {_LAST_HAULS}""",
    ),
    Statistic(
        "boarding-wins",
        "Games won, by where most of a seat's points came from",
        "rate",
        f"""SELECT CASE sign(treasure - ships) WHEN 1 THEN 'boarding' WHEN -1 THEN 'ships' ELSE 'even' END AS mostly,
            result = 1 AS value
        FROM {_LAST_HAULS}""",
    ),
    Statistic(
        "jolly-roger-deals",
        f"Strength of a tile dealt in each round (fair: {_FAIR_STRENGTH:.2f})",
        "mean",
        "SELECT chapter AS round, strength AS value FROM dealt_tiles SEMI JOIN chosen_games USING (game)",
    ),
)

ANALYSIS = Analysis(FACTS, rows, _STATISTICS)
