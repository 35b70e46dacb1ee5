"""The rules for playing a booster."""

from ...rules.event import Event
from ...rules.refusal import Refusal, illegal
from ...rules.words import listed, who
from ..tichu.before_play import open_play
from .boosters import BOOSTERS, Timing
from .events import BoosterPlayed
from .moves import Boost
from .state import State, evolve

_WHEN: dict[Timing, str] = {
    "exchange": "in the exchange, before the seat gives",
    "turn": "on the seat's turn, before it plays or passes",
}


def boost(state: State, seat: int, move: Boost) -> list[Event] | Refusal:
    booster = BOOSTERS[move.booster]
    if booster.name not in state.held[seat]:
        return illegal(f"{who(seat)} does not hold the booster {booster.name}.")
    if last := _last_played(state):
        return illegal(f"After {last}, no further booster may be played in this hand.")
    moment = _moment(state, seat)
    if moment not in booster.moments:
        collecting = f" {who(seat)} is about to collect." if seat == state.tichu.collector else ""
        return illegal(f"The booster {booster.name} is played {_timing(move)}.{collecting}")
    played = BoosterPlayed(seat, booster.name)
    return [played, *open_play(evolve(state, played).tichu)] if moment == "exchange" else [played]


def playable(state: State, seat: int) -> list[Boost]:
    if not state.held[seat] or (moment := _moment(state, seat)) is None or _last_played(state):
        return []
    return [Boost(name) for name in dict.fromkeys(state.held[seat]) if moment in BOOSTERS[name].moments]


def explain(seat: int, move: Boost) -> str:
    return f"{who(seat)} holds {move.booster}, which is played {_timing(move)}."


def _timing(move: Boost) -> str:
    return listed((_WHEN[moment] for moment in BOOSTERS[move.booster].moments), "or")


def _last_played(state: State) -> str | None:
    return next((name for name in state.in_force if BOOSTERS[name].is_last), None)


def _moment(state: State, seat: int) -> Timing | None:
    tichu = state.tichu
    if tichu.phase == "exchanging":
        return None if tichu.gifts[seat] else "exchange"
    return "turn" if seat == tichu.turn and seat != tichu.collector else None
