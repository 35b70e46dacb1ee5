"""Extracts the facts of a game that has ended or that breaks off."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

from msgspec import Struct

from ..games.registry import analysis_of
from ..log.chance import mix, sample
from ..rules.facts import Fact, Transition
from ..rules.game import AnyGame, Outcome
from ..rules.options import format_options
from ..table.events import WITHOUT_RESULT
from .common import IMPORTED, ChapterFact, GameFact, MoveFact, SeatFact
from .replay import Replay

_ANY_SEED = mix("any", ())


class SeatedPlayers(Struct, frozen=True):
    """The id of the player in each seat, from a given step on."""

    step: int
    players: Sequence[str | None]

    @classmethod
    def named(cls, step: int, names: Sequence[str]) -> "SeatedPlayers":
        """Returns the players who are known only by their names in an imported file."""
        return cls(step, [IMPORTED + name if name else None for name in names])


class Provenance(Struct, frozen=True):
    """What the store knows about a game beyond its log: where it came from, its players, and which are bots."""

    origin: str
    source: str | None = None
    companies: Sequence[SeatedPlayers] = ()
    bots: frozenset[str] = frozenset()

    def player(self, seat: int, step: int) -> str | None:
        return next((each.players[seat] for each in reversed(self.companies) if each.step <= step), None)


def facts_of(replay: Replay, provenance: Provenance) -> Iterator[Fact]:
    """Yields all facts of a game. If the game has no result, only its complete chapters count."""
    game, transitions, last_step = replay.game, replay.transitions, len(replay.times) - 1
    ends = _chapter_ends(game, transitions)
    outcome = replay.outcome if replay.outcome and replay.outcome.cause not in WITHOUT_RESULT else None
    if outcome is None:
        transitions = [transition for transition in transitions if ends and transition.step <= ends[-1].step]
    scores = outcome.scores if outcome else game.scores(ends[-1].after if ends else replay.start)
    moves = list(_moves(replay, transitions))

    imported = provenance.origin == "import"
    yield GameFact(
        replay.id,
        last_step,
        kind=game.id,
        options=format_options(replay.options),
        origin=provenance.origin,
        source=provenance.source,
        tournament=replay.tournament,
        started=None if imported else replay.began,
        finished=outcome is not None,
        cause=replay.outcome.cause if replay.outcome else None,
        bots=bool(provenance.bots),
        imported=imported,
        steps=last_step + 1,
        moves=len(moves),
        chapters=len(ends),
        seconds=_seconds(replay.began, replay.times[-1]),
    )
    for seat, side in _seats(game):
        player, opposing = provenance.player(seat, last_step), scores[game.sides[1 - side][0]]
        result = outcome and _result(outcome, seat)
        yield SeatFact(
            replay.id, last_step, seat, side, player, player in provenance.bots, scores[seat], opposing, result
        )
    yield from _chapters(replay, ends, provenance)
    yield from moves
    if transitions:
        yield from analysis_of(game).rows(replay.id, transitions)


def _chapter_ends(game: AnyGame, transitions: Sequence[Transition]) -> list[Transition]:
    """Returns the last move or draw of each complete chapter."""
    chapters = groupby(transitions, lambda transition: game.chapter(transition.after))
    ends = [list(chapter)[-1] for number, chapter in chapters if number]
    return ends if not ends or _is_complete(game, ends[-1].after) else ends[:-1]


def _is_complete(game: AnyGame, state: Any) -> bool:
    """Returns whether the current chapter is complete: it is scored, or the next draw starts another."""
    if game.outcome(state) or game.between_chapters(state):
        return True
    draw = game.due(state)
    events = game.draw(state, sample(_ANY_SEED, draw)) if draw else ()
    return game.chapter(reduce(game.evolve, events, state)) > game.chapter(state)


def _chapters(replay: Replay, ends: Sequence[Transition], provenance: Provenance) -> Iterator[ChapterFact]:
    game = replay.game
    before = game.scores(replay.start)
    for end in ends:
        number, after = game.chapter(end.after), game.scores(end.after)
        for seat, side in _seats(game):
            player, points = provenance.player(seat, end.step), after[seat] - before[seat]
            yield ChapterFact(replay.id, end.step, number, seat, side, player, points, after[seat])
        before = after


def _moves(replay: Replay, transitions: Sequence[Transition]) -> Iterator[MoveFact]:
    game_id, times, chapter = replay.id, replay.times, replay.game.chapter
    for transition in transitions:
        if transition.by is not None and transition.move is not None:
            n, verb = transition.step, transition.move.partition(" ")[0]
            seconds = _seconds(times[n - 1], times[n])
            yield MoveFact(game_id, n, chapter(transition.before), transition.by, transition.move, verb, seconds)


def _seats(game: AnyGame) -> list[tuple[int, int]]:
    return sorted((seat, side) for side, seats in enumerate(game.sides) for seat in seats)


def _result(outcome: Outcome, seat: int) -> float:
    """Returns 1, 0.5 or 0. If both sides ran out of time or did not come, both have lost."""
    if outcome.winners or outcome.cause in ("time", "no-show"):
        return float(seat in outcome.winners)
    return 0.5


def _seconds(start: int | None, end: int | None) -> float | None:
    return None if start is None or end is None else (end - start) / 1000
