"""The fact tables that every tournament has."""

from typing import Annotated, ClassVar

from msgspec import Meta

from ..rules.facts import TableSeat, TournamentFact

_TIMESTAMP = {"sql": "TIMESTAMP"}


class TournamentSummary(TournamentFact, frozen=True):
    """A tournament or a club's evening, as it stands. An amendment counts once it is closed."""

    table: ClassVar[str] = "tournaments"
    title: Annotated[str | None, Meta(description="Its title as it is now.")]
    kind: Annotated[str, Meta(description="Which game it is, as in `tichu`.")]
    options: Annotated[str, Meta(description="The game's options, as `name=value` with commas between.")]
    format: Annotated[str, Meta(description="Its format, as in `swiss` or `individual`.")]
    scoring: Annotated[str, Meta(description="`match`, `victory-points` or `game-points`.")]
    entrants: Annotated[int, Meta(description="The number of players or teams that have entered.")]
    rounds: Annotated[int, Meta(description="The number of rounds that have been paired.")]
    started: Annotated[int | None, Meta(description="When round 1 was paired, in UTC.", extra=_TIMESTAMP)]
    closed: Annotated[bool, Meta(description="Whether its standings are signed.")]
    amendments: Annotated[int, Meta(description="How often it was amended after the close.")]
    unused_sheets: Annotated[
        tuple[str, ...],
        Meta(description="The `games` that were attached as scoresheets, but on which no result rests."),
    ]


class ResultFact(TableSeat, frozen=True):
    """A seat in a tournament's game that has a result, online or at a real table. A bye has no row."""

    table: ClassVar[str] = "results"
    side: Annotated[int, Meta(description="The seat's side, 0 or 1. Partners share one.")]
    entrant: Annotated[int, Meta(description="The entrant for which it played. See `standings`.")]
    kind: Annotated[str, Meta(description="Which game was played at the table, as in `tichu`.")]
    started: Annotated[int | None, Meta(description="When its round was paired, in UTC.", extra=_TIMESTAMP)]
    real_cards: Annotated[bool, Meta(description="Whether it was a real table.")]
    game: Annotated[str | None, Meta(description="The id of the online game, if there was one. See `games`.")]
    sheet: Annotated[str | None, Meta(description="The id of the attached scoresheet, if there is one. See `games`.")]
    bots: Annotated[bool, Meta(description="Whether a bot of this host held a seat.")]
    cause: Annotated[str, Meta(description="`played`, `round-time`, `time`, `resigned`, `award` or `forfeit`.")]
    score: Annotated[int | None, Meta(description="The side's score, if the result has scores.")]
    opposing: Annotated[int | None, Meta(description="The other side's score.")]
    result: Annotated[
        float | None, Meta(description="1 for a win, 0.5 for a draw, 0 for a loss. Null for an awarded average.")
    ]


class StandingFact(TournamentFact, frozen=True):
    """A player's row in a tournament's standings, once round 1 is paired. The players of a team share its values."""

    table: ClassVar[str] = "standings"
    entrant: Annotated[int, Meta(description="The number of the player or team, from 1 in the order of entry.")]
    player: Annotated[str, Meta(description="The player. After a substitution, the one who came. See `players`.")]
    seed: Annotated[int, Meta(description="The entrant's seed, from 1.")]
    place: Annotated[int | None, Meta(description="From 1. Null if the entrant is disqualified or struck out.")]
    points: Annotated[float, Meta(description="Its points in the standings, after any penalty.")]
    withdrawn: Annotated[bool, Meta(description="Whether it left before the end.")]


TOURNAMENT_FACTS = (TournamentSummary, ResultFact, StandingFact)
