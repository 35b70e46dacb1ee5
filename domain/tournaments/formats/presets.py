"""Settings for the usual kinds of event, so that a director chooses a name and not each option."""

from typing import Literal

from msgspec import Struct

PresetName = Literal["club-evening", "championship", "fixed-pairs"]

_MINUTE = 60_000


class Preset(Struct, frozen=True):
    """`options` are the game's, and `plan` has the fields that differ from a default plan. Times are milliseconds."""

    name: PresetName
    title: str
    description: str
    game: str
    options: dict[str, str | int]
    plan: dict[str, str | int | bool]


_CHANGING_PARTNERS = {"system": "individual", "scoring": "victory-points", "real": True}

PRESETS = {
    preset.name: preset
    for preset in (
        Preset(
            "club-evening",
            "Club evening",
            "Tichu with real cards, for single players who draw a new partner for each round. "
            "There are 4 rounds of 4 hands, with 45 minutes for a round. Each hand gives victory points.",
            "tichu",
            {"hands": 4},
            {**_CHANGING_PARTNERS, "rounds": 4, "round_time": 45 * _MINUTE},
        ),
        Preset(
            "championship",
            "Championship rules",
            "Tichu with real cards, as at the German championship: single players, drawn partners, and 6 rounds of 4 "
            "hands for victory points. There is no Grand Tichu, a double win scores 100, and a last Dragon keeps its "
            "trick.",
            "tichu",
            {"hands": 4, "grand": "no", "double_win": 100, "last_dragon": "keep"},
            {**_CHANGING_PARTNERS, "rounds": 6},
        ),
        Preset(
            "fixed-pairs",
            "Fixed pairs",
            "Tichu with real cards, for teams of two. It is a Swiss that is seeded at random. "
            "Each game goes to 1000 points, or until 75 minutes are over.",
            "tichu",
            {},
            {"system": "swiss", "seeding": "random", "real": True, "round_time": 75 * _MINUTE},
        ),
    )
}
