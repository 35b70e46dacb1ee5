"""Selects the games that are rated."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from ..rules.game import AnyGame
from ..table.events import WITHOUT_RESULT
from ..tournaments.matches import legs_of
from ..tournaments.state import Tournament


class RatedGame(Struct, frozen=True):
    """A rated game: each side's players, and the side that won. No `winner` means that the sides came out level."""

    teams: tuple[tuple[str, ...], ...]
    winner: int | None


def casual_games(game: AnyGame, players: Sequence[str], winners: Sequence[int], cause: str) -> Iterator[RatedGame]:
    """Yields a game outside any tournament if it is rated. It must have committed chance; `players` are by seat."""
    if cause in (*WITHOUT_RESULT, "no-show"):
        return
    first, second = (tuple(players[seat] for seat in side) for side in game.sides)
    if set(first).isdisjoint(second):
        yield RatedGame(
            (first, second), next((side for side, seats in enumerate(game.sides) if seats[0] in winners), None)
        )


def tournament_games(tournament: Tournament) -> Iterator[RatedGame]:
    """Yields a tournament's played games in order of round and table, with the results after all rulings."""
    if not tournament.plan.traits.rated or tournament.seed is not None:
        return
    for each in tournament.rounds:
        for match in each.matches:
            for leg in map(match.leg, legs_of(tournament, match)):
                if leg.result and not leg.result.forfeit:
                    yield RatedGame(leg.players, leg.result.winner)


def by_person(games: Iterable[RatedGame], kept_id: Callable[[str], str]) -> Iterator[RatedGame]:
    """Yields the games with one id for each person. A game that somebody played on both sides is not rated."""
    for game in games:
        first, second = (tuple(map(kept_id, team)) for team in game.teams)
        if set(first).isdisjoint(second):
            yield RatedGame((first, second), game.winner)
