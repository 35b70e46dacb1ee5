"""The rules of playing, passing and taking a trick, up to the end of the hand."""

from functools import reduce

from ...rules.event import Event
from ...rules.refusal import Refusal, illegal
from ...rules.words import who
from . import wish
from .before_play import not_held
from .cards import DOG, DRAGON, MAHJONG, has_rank
from .combination import Combination
from .events import DragonGiven, LeadHandedOver, Passed, Played, TrickCollected, WentOut, WishMade, WishMet
from .evolve import evolve
from .kinds import BOMB
from .moves import Collect, GiveDragon, Pass, Play
from .reading import choose, read
from .scoring import is_double_win, score_hand
from .seats import opponents, others, partner
from .state import State, points_in

_SHORTEST_BOMB = 4


def play(state: State, seat: int, move: Play) -> list[Event] | Refusal:
    if state.last_play_made:
        return illegal(f"The hand's last play has been made, and cannot be bombed. {_whose_turn(state)}")
    if refusal := not_held(state, seat, move.cards):
        return refusal
    top = state.top
    readings = read(state.rules, move, top)
    if isinstance(readings, Refusal):
        return readings
    bombing = top is not None and readings[0].kind == BOMB.name
    on_turn = seat == state.turn and seat != state.collector
    if not on_turn and not bombing:
        rule = "Only a bomb is played out of turn." if top else "On an empty table only the leader may play."
        return illegal(f"{_whose_turn(state)} {rule}")
    combination = choose(state.rules, readings, top)
    if isinstance(combination, Refusal):
        # If the play breaks the wish whatever its kind, say that instead of asking for the kind.
        return (combination.code == "ambiguous" and _wish_refusal(state, seat, move, bombing)) or combination
    if refusal := _wish_refusal(state, seat, move, bombing):
        return refusal

    kind, cards, rank, phoenix = combination.kind, combination.cards, combination.rank, combination.phoenix
    events: list[Event] = [Played(seat, kind, cards, rank, phoenix, top is None, seat != state.turn)]
    if state.wish and has_rank(cards, state.wish):
        events.append(WishMet(seat, state.wish))
    if move.wish:
        events.append(WishMade(seat, move.wish))
    if len(cards) == len(state.hands[seat]):
        events.append(WentOut(seat, len(state.out) + 1))
    elif cards != (DOG,):
        return events
    return events + _consequences(reduce(evolve, events, state), seat, combination)


def _wish_refusal(state: State, seat: int, move: Play, bombing: bool) -> Refusal | None:
    if move.wish and MAHJONG not in move.cards:
        return illegal("Only a play with the Mah Jong can make a wish.")
    if bombing or not state.wish or has_rank(move.cards, state.wish):
        return None
    return wish.refuse_if_unmet(state, seat)


def _consequences(state: State, seat: int, played: Combination) -> list[Event]:
    if is_double_win(state.out):
        return [score_hand(state)]
    if state.last_play_made:
        must_be_given = played.cards == (DRAGON,) and state.house_rules.last_dragon == "give"
        return [] if must_be_given else _taken(state, TrickCollected(seat, points_in(state.trick)))
    if played.cards == (DOG,):
        return [LeadHandedOver(seat, state.holder_from(partner(seat)))]
    return []


def pass_turn(state: State, seat: int, _: Pass) -> list[Event] | Refusal:
    if seat != state.turn or seat == state.collector:
        return illegal(_whose_turn(state))
    if not state.trick:
        return illegal(f"{who(seat)} has the lead, and the leader must play.")
    return wish.refuse_if_unmet(state, seat) or [Passed(seat)]


def collect(state: State, seat: int, _: Collect) -> list[Event] | Refusal:
    if refusal := _not_won(state, seat):
        return refusal
    if dragon_on_top(state):
        return illegal(f"The Dragon wins this trick, so {who(seat)} must give it to an opponent.")
    return _taken(state, TrickCollected(seat, points_in(state.trick)))


def give_dragon(state: State, seat: int, move: GiveDragon) -> list[Event] | Refusal:
    if refusal := _not_won(state, seat):
        return refusal
    if not dragon_on_top(state):
        return illegal("Only a trick with the Dragon on top is given away.")
    if move.to not in opponents(seat):
        first, second = map(who, opponents(seat))
        return illegal(f"The Dragon's trick goes to an opponent: {first} or {second}.")
    return _taken(state, DragonGiven(seat, move.to, points_in(state.trick)))


def dragon_on_top(state: State) -> bool:
    return bool(state.trick) and state.trick[-1].combination.cards == (DRAGON,)


def may_bomb_before_collection(state: State) -> tuple[int, ...]:
    """Returns the other seats that have enough cards for a bomb, whatever those are, if the trick is about to go."""
    if state.collector is None or state.last_play_made:
        return ()
    return tuple(seat for seat in others(state.collector) if len(state.hands[seat]) >= _SHORTEST_BOMB)


def _taken(state: State, taking: Event) -> list[Event]:
    return [taking, score_hand(evolve(state, taking))] if state.last_play_made else [taking]


def _not_won(state: State, seat: int) -> Refusal | None:
    if not state.trick:
        return illegal(f"No trick is on the table. {_whose_turn(state)}")
    if seat != (owner := state.trick[-1].seat):
        return illegal(f"The trick is not {who(seat)}'s: {who(owner)} played {state.top}.")
    if seat != state.turn:
        return illegal(f"A trick is won only when all the others have passed. {_whose_turn(state)}")
    return None


def _whose_turn(state: State) -> str:
    assert state.turn is not None
    player = who(state.turn)
    if state.collector is None:
        return f"It is {player}'s {'turn' if state.trick else 'lead'}."
    if dragon_on_top(state):
        return f"{player} must give the Dragon's trick to an opponent."
    return f"All the others have passed, and {player} must collect the trick."
