"""The fact tables that every game has."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from ..rules.facts import Fact

IMPORTED = "import:"
"""The prefix of the id of a player who is known only by a name in imported logs."""

_Seat = Annotated[int, Meta(description="The seat, from 0.")]
_Side = Annotated[int, Meta(description="The seat's side, 0 or 1. Partners share one.")]
_Chapter = Annotated[int, Meta(description="The number of the round or hand, from 1.")]


class GameFact(Fact, frozen=True):
    """A game, at its last step."""

    table: ClassVar[str] = "games"
    kind: Annotated[str, Meta(description="Which game it is, as in `tichu`.")]
    options: Annotated[str, Meta(description="Its options, as `name=value` with commas between.")]
    origin: Annotated[str, Meta(description="`hosted`, `seeded` or `import`.")]
    source: Annotated[str | None, Meta(description="The file that it was imported from, by the path that was given.")]
    tournament: Annotated[str | None, Meta(description="The id of the tournament that set it.")]
    started: Annotated[
        int | None, Meta(description="When play began, in UTC. Null for an import.", extra={"sql": "TIMESTAMP"})
    ]
    finished: Annotated[
        bool, Meta(description="False if it was aborted, never started, or is an import that breaks off.")
    ]
    cause: Annotated[
        str | None,
        Meta(description="How it ended, as in `played`, `time`, `aborted` or `expired`. Null if it breaks off."),
    ]
    bots: Annotated[bool, Meta(description="Whether a bot of this host held a seat.")]
    imported: Annotated[bool, Meta(description="Whether it came from a file.")]
    steps: Annotated[int, Meta(description="The number of steps in its log.")]
    moves: Annotated[int, Meta(description="The number of its rows in `moves`.")]
    chapters: Annotated[int, Meta(description="The number of whole rounds or hands.")]
    seconds: Annotated[float | None, Meta(description="From the start of play to the last step, if the log has times.")]


class SeatFact(Fact, frozen=True):
    """A seat at a game's last step."""

    table: ClassVar[str] = "seats"
    seat: _Seat
    side: _Side
    player: Annotated[str | None, Meta(description="Who finished in this seat, if that is known. See `players`.")]
    bot: Annotated[bool, Meta(description="Whether that player is a bot of this host.")]
    score: Annotated[int, Meta(description="The side's final score; if unfinished, after the last whole chapter.")]
    opposing: Annotated[int, Meta(description="The other side's score.")]
    result: Annotated[float | None, Meta(description="1 for a win, 0.5 for a draw, 0 for a loss. Null if unfinished.")]


class ChapterFact(Fact, frozen=True):
    """A seat in a whole round or hand, at its last step."""

    table: ClassVar[str] = "chapters"
    chapter: _Chapter
    seat: _Seat
    side: _Side
    player: Annotated[str | None, Meta(description="Who played it, if that is known. See `players`.")]
    points: Annotated[int, Meta(description="By how much the side's score changed in it.")]
    score: Annotated[int, Meta(description="The side's score after it.")]


class MoveFact(Fact, frozen=True):
    """A move by a seat."""

    table: ClassVar[str] = "moves"
    chapter: Annotated[int, Meta(description="The round or hand that was dealt last; 0 before the first.")]
    seat: _Seat
    move: Annotated[str, Meta(description="The move, in the game's notation.")]
    verb: Annotated[str, Meta(description="Its first word.")]
    seconds: Annotated[float | None, Meta(description="The time since the step before, if the log has times.")]


class Person(Struct, frozen=True):
    """A player of this host, or a name in imported logs."""

    table: ClassVar[str] = "players"
    player: Annotated[str, Meta(description=f"The player's id, or `{IMPORTED}` and the name in the logs.")]
    name: Annotated[str | None, Meta(description="The name as it is now. Null if it has been erased.")]
    bot: Annotated[bool, Meta(description="Whether it is a bot of this host.")]


COMMON = (GameFact, SeatFact, ChapterFact, MoveFact)
