"""The table as anyone sees it. Only the order of the pile is unknown, and no state holds that."""

from msgspec import Struct

from ..tuples import without
from .events import CardTaken
from .material import COLOUR_OF, COLOURS, ROUNDS, End, deck
from .row import contests
from .scoring import crew_points, scores, strengths
from .state import Phase, Player, State


class ShanghaienCard(Struct, frozen=True):
    """A card in the row. `dice` counts each seat's dice at it, and `leader` would take it now."""

    card: str
    number: int | None
    dice: tuple[int, ...]
    leader: int | None


class ShanghaienCrew(Struct, frozen=True):
    """One seat's sailors of one colour, and the `points` that they would score now."""

    colour: str
    sailors: tuple[str, ...]
    jokers: int
    strength: int
    points: int


class ShanghaienSeat(Struct, frozen=True):
    """`placed`, `throws` and `trick_played` are of this round. There is a crew for every colour."""

    crews: tuple[ShanghaienCrew, ...]
    tricks: tuple[str, ...]
    placed: tuple[int, ...]
    dice_left: int
    throws: int
    trick_played: bool


class ShanghaienView(Struct, frozen=True):
    """`row` runs from left to right, and `end` is its number 1. `caller` called Shanghai last."""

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
        seats=(_seat(north, south), _seat(south, north)),
        discarded=state.discarded,
        pile_size=len(state.pile),
        scores=scores(state),
    )


def _row(state: State) -> tuple[ShanghaienCard, ...]:
    if state.end is None:
        return tuple(ShanghaienCard(card, None, (0, 0), None) for card in state.row)
    cards = tuple(
        ShanghaienCard(each.card, each.number, each.dice, each.seat if isinstance(each, CardTaken) else None)
        for each in contests(state)
    )
    return cards if state.end == "left" else cards[::-1]


def _seat(player: Player, rival: Player) -> ShanghaienSeat:
    own, rivals = strengths(player), strengths(rival)
    sailors: dict[str, tuple[str, ...]] = dict.fromkeys(COLOURS, ())
    for sailor in player.sailors:
        sailors[COLOUR_OF[sailor]] += (sailor,)
    crews = tuple(
        ShanghaienCrew(
            colour=colour,
            sailors=sailors[colour],
            jokers=player.jokers.count(colour),
            strength=own[colour],
            points=crew_points(own[colour], rivals[colour]),
        )
        for colour in COLOURS
    )
    return ShanghaienSeat(
        crews=crews,
        tricks=player.tricks,
        placed=player.placed,
        dice_left=player.dice_left,
        throws=player.throws,
        trick_played=player.trick_played,
    )


def imagine(view: ShanghaienView) -> State:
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
