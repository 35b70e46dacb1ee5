"""The view, which is the same for everybody. Only the order of the pile is unknown, and the state does not hold it."""

from functools import lru_cache

from msgspec import Struct

from ...tuples import without
from .events import CardTaken
from .material import COLOUR_OF, COLOURS, ROUNDS, End, deck
from .row import contests
from .scoring import crew_points, points, strengths
from .state import Phase, Player, State


class ShanghaienCard(Struct, frozen=True, gc=False):
    """A card in the row. `dice` counts each seat's dice at it, and `leader` would take it now."""

    card: str
    number: int | None
    dice: tuple[int, ...]
    leader: int | None


class ShanghaienCrew(Struct, frozen=True, gc=False):
    """One seat's sailors of one colour, and the `points` that they would score now."""

    colour: str
    sailors: tuple[str, ...]
    jokers: int
    strength: int
    points: int


_Crews = tuple[ShanghaienCrew, ...]


class ShanghaienSeat(Struct, frozen=True, gc=False):
    """One seat's cards and dice, with a crew for every colour.

    `placed`, `throws` and `trick_played` are for this round.
    """

    crews: tuple[ShanghaienCrew, ...]
    tricks: tuple[str, ...]
    placed: tuple[int, ...]
    dice_left: int
    throws: int
    trick_played: bool


class ShanghaienView(Struct, frozen=True, gc=False):
    """What everybody sees of a game.

    `row` runs from left to right, and `end` is where its number 1 is. `caller` called Shanghai last.
    """

    printed_tricks: bool
    alternate_starter: bool
    round: int
    rounds: int
    phase: Phase
    turn: int | None
    caller: int | None
    row: tuple[ShanghaienCard, ...]
    end: End | None
    throw: tuple[int, ...]
    seats: tuple[ShanghaienSeat, ...]
    discarded: tuple[str, ...]
    pile_size: int
    scores: tuple[int, ...]


def view(state: State) -> ShanghaienView:
    north, south = state.players
    crews, scores = _standing(north.between_rounds(), south.between_rounds())
    return ShanghaienView(
        printed_tricks=state.printed_tricks,
        alternate_starter=state.alternate_starter,
        round=state.round,
        rounds=ROUNDS,
        phase=state.phase,
        turn=state.turn if state.row else None,
        caller=state.caller,
        row=_row(state),
        end=state.end,
        throw=state.throw,
        seats=(_seat(north, crews[0]), _seat(south, crews[1])),
        discarded=state.discarded,
        pile_size=len(state.pile),
        scores=scores,
    )


def _row(state: State) -> tuple[ShanghaienCard, ...]:
    if state.end is None:
        return tuple([ShanghaienCard(card, None, (0, 0), None) for card in state.row])
    cards = [
        ShanghaienCard(each.card, each.number, each.dice, each.seat if isinstance(each, CardTaken) else None)
        for each in contests(state)
    ]
    return tuple(cards if state.end == "left" else reversed(cards))


def _seat(player: Player, crews: _Crews) -> ShanghaienSeat:
    return ShanghaienSeat(crews, player.tricks, player.placed, player.dice_left, player.throws, player.trick_played)


@lru_cache(maxsize=2048)
def _standing(north: Player, south: Player) -> tuple[tuple[_Crews, _Crews], tuple[int, ...]]:
    """Returns each seat's crews, and the scores. It is cached, because they are slow to build and rarely change."""
    return (_crews(north, south), _crews(south, north)), points(north, south)


def _crews(player: Player, rival: Player) -> _Crews:
    own, rivals = strengths(player), strengths(rival)
    sailors: dict[str, tuple[str, ...]] = dict.fromkeys(COLOURS, ())
    for sailor in player.sailors:
        sailors[COLOUR_OF[sailor]] += (sailor,)
    return tuple(
        ShanghaienCrew(
            colour=colour,
            sailors=sailors[colour],
            jokers=player.jokers.count(colour),
            strength=own[colour],
            points=crew_points(own[colour], rivals[colour]),
        )
        for colour in COLOURS
    )


def determinize(view: ShanghaienView) -> State:
    players = tuple(map(_player, view.seats))
    row = tuple(each.card for each in view.row)
    won = [card for player in players for card in player.sailors + player.tricks]
    return State(
        printed_tricks=view.printed_tricks,
        alternate_starter=view.alternate_starter,
        pile=without(deck(view.printed_tricks), [*row, *won, *view.discarded]),
        round=view.round,
        phase=view.phase,
        turn=view.turn or 0,
        caller=view.caller,
        row=row,
        end=view.end,
        throw=view.throw,
        players=players,
        discarded=view.discarded,
    )


def _player(seat: ShanghaienSeat) -> Player:
    return Player(
        sailors=tuple(sorted(sailor for crew in seat.crews for sailor in crew.sailors)),
        tricks=seat.tricks,
        jokers=tuple(sorted(crew.colour for crew in seat.crews for _ in range(crew.jokers))),
        placed=seat.placed,
        throws=seat.throws,
        trick_played=seat.trick_played,
    )
