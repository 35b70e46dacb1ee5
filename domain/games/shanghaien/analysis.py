"""The built-in statistics of Shanghaien."""

from statistics import mean

from ...rules.facts import Analysis, Statistic
from .facts import FACTS, rows
from .material import VALUE_OF, deck

_FAIR_STRENGTH = mean(VALUE_OF.get(card, 0) for card in deck(printed_tricks=False))

_STATISTICS = (
    Statistic(
        "shanghai-timing",
        "Calls of Shanghai, by the dice that the caller had left",
        "rate",
        """SELECT dice::INT AS dice_left, shanghais.dice_left = dice AS value
        FROM shanghais SEMI JOIN chosen_seats USING (game, seat, chapter), range(5) AS possible(dice)""",
    ),
    Statistic(
        "shanghai-gain",
        "Points that the caller of Shanghai gains on the other seat in that round",
        "mean",
        "SELECT dice_left, gain AS value FROM shanghais SEMI JOIN chosen_seats USING (game, seat, chapter)",
    ),
    Statistic(
        "tricks-used",
        "Dirty Tricks played, by their effect",
        "rate",
        """SELECT named AS effect, dirty_tricks.effect = named AS value
        FROM dirty_tricks SEMI JOIN chosen_seats USING (game, seat, chapter),
            unnest(['reroll', 'adjust', 'both', 'joker']) AS effects(named)""",
    ),
    Statistic(
        "trick-rounds",
        "Rounds in which a seat plays a Dirty Trick",
        "rate",
        """SELECT chapter AS round, effect IS NOT NULL AS value
        FROM chosen_seats LEFT JOIN dirty_tricks USING (game, seat, chapter)""",
    ),
    Statistic(
        "dice",
        "How often a die shows each face (fair: 16.7%)",
        "rate",
        """SELECT face::INT AS face, die = face AS value
        FROM (SELECT unnest(dice) AS die FROM throws SEMI JOIN chosen_seats USING (game, seat, chapter)),
            range(1, 7) AS faces(face)""",
    ),
    # Every card is dealt in every game, so only the round in which it comes could be biased.
    Statistic(
        "shanghaien-deals",
        f"Strength of a card dealt in each round (fair: {_FAIR_STRENGTH:.2f})",
        "mean",
        "SELECT chapter AS round, strength AS value FROM dealt_cards SEMI JOIN chosen_games USING (game)",
    ),
)

ANALYSIS = Analysis(FACTS, rows, _STATISTICS)
