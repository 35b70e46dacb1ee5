"""Lists the legal moves. An awaited seat's first move is the most harmless one, because it is the default move."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, combinations, permutations, product
from random import Random

from msgspec.structs import replace

from . import wish
from .before_play import may_call_tichu
from .cards import MAHJONG, RANK, RANKS, SUIT, Cards, in_order
from .combination import Combination
from .kinds import BASE_KINDS
from .moves import COLLECT, DECLINE, GRAND, PASS, TICHU, Call, Give, GiveDragon, Move, Play
from .seats import opponents
from .state import State
from .tricks import dragon_on_top

# Grand is offered once a hand and Tichu about three times, so one seat in twenty makes a call.
_ODDS_OF_CALLING = {"grand": 0.015, "tichu": 0.012}
_WISHES = (None, *RANKS)


def legal(state: State, seat: int) -> list[Move]:
    moves: list[Move]
    if state.phase == "playing":
        moves = _in_play(state, seat)
    elif state.phase == "calling":
        moves = [] if state.calls[seat] else [DECLINE, GRAND]
    elif state.phase == "exchanging":
        moves = [] if state.gifts[seat] else _some_gives(state.hands[seat])
    else:
        return []
    if may_call_tichu(state, seat):
        moves.append(TICHU)
    return moves


def _some_gives(hand: Cards) -> list[Move]:
    low, second, third, *_ = [card for card in hand if card in SUIT]
    lowest, best = hand[0], hand[-1]
    gifts = [(low, third, second), (low, best, second), (second, best, low), (lowest, hand[-2], third)]
    return [Give(cards) for cards in dict.fromkeys(gifts)]


def _in_play(state: State, seat: int) -> list[Move]:
    hand, rules, on_turn = state.hands[seat], state.rules, seat == state.turn
    if not state.trick:
        return _as_moves(wish.required_plays(state, seat) or rules.plays(hand, None)) if on_turn else []
    laid = state.trick[-1]
    top = laid.combination
    if on_turn and seat != laid.seat:
        if state.wish and (owed := wish.required_plays(state, seat)):
            return _as_moves(owed + [bomb for bomb in rules.bombs(hand, top) if bomb not in owed])
        return [PASS, *_as_moves(rules.plays(hand, top))]
    bombs = [] if state.last_play_made else _as_moves(rules.bombs(hand, top))
    if not on_turn:
        return bombs
    return [*map(GiveDragon, opponents(seat)), *bombs] if dragon_on_top(state) else [COLLECT, *bombs]


def _as_moves(combinations: Iterable[Combination]) -> list[Move]:
    moves: list[Move] = []
    for each in combinations:
        kind = None if each.kind in BASE_KINDS else each.kind
        if each.cards[0] == MAHJONG:
            moves += _with_every_wish(Play(each.cards, each.phoenix, kind))
        else:
            moves.append(Play(each.cards, each.phoenix, kind))
    return moves


@lru_cache(maxsize=256)
def _with_every_wish(play: Play) -> tuple[Play, ...]:
    return tuple(replace(play, wish=rank) for rank in _WISHES)


def alike(hand: Cards, move: Move) -> Iterable[Move]:
    """Returns every gift for a gift, and for a play the same ranks in every choice of suits."""
    if isinstance(move, Give):
        return map(Give, permutations(hand, len(move.cards)))
    if not isinstance(move, Play):
        return ()
    choices = [
        combinations([card for card in hand if RANK.get(card) == rank], count)
        for rank, count in Counter(map(RANK.get, move.cards)).items()
    ]
    return (replace(move, cards=in_order(chain(*chosen))) for chosen in product(*choices))


def left_out(moves: Sequence[object]) -> str:
    if any(isinstance(move, Give) for move in moves):
        return "These gifts are examples: any three cards may be given, in any order."
    if any(isinstance(move, Play) for move in moves):
        return "Of plays that differ only in their suits, one is listed."
    return ""


def random_move(moves: Sequence[Move], rng: Random) -> Move:
    """Chooses a move at random.

    It rarely calls, because random calls fail and the game would never end. A play with the Mah Jong counts once, not
    once for each wish.
    """
    ordinary: list[Move] = []
    for move in moves:
        if type(move) is Play:
            if move.wish is None:
                ordinary.append(move)
        elif type(move) is not Call or move.word not in _ODDS_OF_CALLING:
            ordinary.append(move)
        elif rng.random() < _ODDS_OF_CALLING[move.word]:
            return move
    chosen = ordinary[0] if len(ordinary) == 1 else rng.choice(ordinary or moves)
    if type(chosen) is Play and MAHJONG in chosen.cards:
        wishing = replace(chosen, wish=rng.choice(_WISHES))
        return wishing if wishing in moves else chosen
    return chosen
