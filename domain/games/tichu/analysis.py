"""The built-in statistics of Tichu. Each is grouped by `kind`, because Tichu's variants share the tables."""

from ...rules.facts import Analysis, Statistic
from .facts import FACTS, rows
from .written_facts import WrittenHandFact, written_rows

_CHOSEN = "JOIN chosen_seats USING (game, seat, chapter)"
_FIXTURE = "tournament, round, table_number, leg"
_WRITTEN = f"written_hands JOIN chosen_written USING ({_FIXTURE}, seat)"
_PLAYED_OR_WRITTEN = f"""(
    SELECT kind, game, chapter, seat, call, double_win, eight IS NOT NULL AS grand_allowed FROM hands {_CHOSEN}
    UNION ALL SELECT kind, game, chapter, seat, call, double_win, grand_allowed FROM {_WRITTEN}
)"""

_STATISTICS = (
    Statistic(
        "calls-made",
        "Hands in which a seat calls, of those that allow the call",
        "rate",
        f"""SELECT kind, named AS call, hands.call IS NOT DISTINCT FROM named AS value
        FROM {_PLAYED_OR_WRITTEN} AS hands, unnest(['grand', 'tichu']) AS bids(named)
        WHERE named = 'tichu' OR grand_allowed""",
    ),
    Statistic(
        "calls-won",
        "Calls that are won",
        "rate",
        f"""SELECT kind, call, won AS value FROM calls {_CHOSEN} UNION ALL SELECT kind, call, won FROM {_WRITTEN}""",
    ),
    Statistic(
        "double-wins",
        "Hands that end in a double win, for either side",
        "rate",
        f"""SELECT kind, bool_or(double_win) AS value
        FROM hands JOIN chosen_seats USING (game, chapter) GROUP BY kind, game, chapter
        UNION ALL SELECT kind, bool_or(double_win)
        FROM written_hands JOIN chosen_written USING ({_FIXTURE}) GROUP BY kind, game, chapter""",
    ),
    Statistic(
        "double-wins-made",
        "Hands in which a side makes a double win",
        "rate",
        f"SELECT kind, bool_or(double_win) AS value FROM {_PLAYED_OR_WRITTEN} GROUP BY kind, game, chapter, seat % 2",
    ),
    Statistic(
        "bombs",
        "Hands in which a seat plays a bomb",
        "rate",
        """SELECT kind, bombed IS NOT NULL AS value
        FROM chosen_seats
        LEFT JOIN (SELECT DISTINCT game, seat, chapter, true AS bombed FROM bombs) USING (game, seat, chapter)""",
    ),
    Statistic(
        "bomb-worth",
        "A side's margin in a hand, by whose play its bomb beat",
        "mean",
        f"""SELECT kind, coalesce(target, 'nobody') AS target, points - opposing_points AS value
        FROM (SELECT DISTINCT game, seat, chapter, target FROM bombs)
        JOIN hands USING (game, seat, chapter) {_CHOSEN}""",
    ),
    Statistic(
        "wishes",
        "Wishes, by their rank (14 is the Ace)",
        "rate",
        f"""SELECT kind, wished::INT AS rank, wishes.rank = wished AS value
        FROM wishes {_CHOSEN}, range(2, 15) AS ranks(wished)""",
    ),
    Statistic(
        "wishes-met",
        "Wishes that the next seat meets, by whether it was given that rank",
        "rate",
        f"""SELECT kind, if(gifted, 'given', 'other') AS rank, met_by IS NOT DISTINCT FROM (seat + 1) % 4 AS value
        FROM wishes {_CHOSEN}""",
    ),
    Statistic(
        "tichu-deals",
        "How often a seat is dealt the Dragon and the Phoenix (fair: 25%)",
        "rate",
        f"""SELECT kind, card, seat, list_contains(fourteen, card) AS value
        FROM hands {_CHOSEN}, unnest(['dragon', 'phoenix']) AS best(card)""",
    ),
)

ANALYSIS = Analysis(FACTS, rows, _STATISTICS, (WrittenHandFact,), written_rows)
