"""Whist schedules: everybody partners everybody once, and meets everybody twice as an opponent.

Each round is the first one with every number moved on by the round's own. With 4n players the last stays in its seat.
With 4n + 1 one player sits out, and all move.
"""

from .seating import Seats

_FIRST_ROUNDS: dict[int, tuple[Seats, ...]] = {
    4: ((2, 3, 0, 1),),
    5: ((1, 2, 4, 3),),
    8: ((5, 6, 0, 2), (4, 1, 3, 7)),
    9: ((4, 7, 8, 5), (1, 6, 2, 3)),
    12: ((9, 1, 10, 11), (6, 2, 3, 8), (0, 5, 4, 7)),
    13: ((9, 6, 8, 4), (1, 12, 11, 5), (2, 7, 10, 3)),
    16: ((4, 15, 1, 0), (6, 11, 13, 12), (8, 5, 2, 10), (9, 14, 7, 3)),
    17: ((7, 15, 11, 10), (4, 1, 12, 2), (8, 6, 5, 13), (9, 16, 3, 14)),
    20: ((4, 0, 7, 17), (13, 8, 18, 16), (6, 2, 10, 9), (12, 11, 3, 5), (15, 1, 14, 19)),
    21: ((10, 4, 13, 18), (9, 5, 3, 16), (19, 20, 17, 7), (8, 14, 12, 15), (11, 1, 2, 6)),
    24: ((14, 19, 17, 6), (3, 7, 10, 21), (5, 22, 16, 18), (0, 9, 1, 4), (11, 20, 13, 12), (8, 15, 2, 23)),
    25: ((8, 22, 18, 21), (12, 7, 14, 4), (20, 11, 24, 19), (15, 13, 9, 6), (16, 10, 2, 1), (17, 23, 5, 3)),
}

SIZES = tuple(_FIRST_ROUNDS)


def length(players: int) -> int:
    return players if players % 2 else players - 1


def tables(players: int, round_number: int) -> list[Seats]:
    """Returns the players at each table, by seat. Players are counted from 0, and rounds from 1."""
    shift, circle = round_number - 1, length(players)

    def moved(player: int) -> int:
        if players == 9:  # Nine players have no schedule in a circle. They move on a grid of 3 by 3.
            return (player // 3 + shift // 3) % 3 * 3 + (player + shift) % 3
        return player if player == circle else (player + shift) % circle

    return [(moved(a), moved(b), moved(c), moved(d)) for a, b, c, d in _FIRST_ROUNDS[players]]
