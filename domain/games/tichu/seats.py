"""The four seats and their two partnerships. The order of play is 0, 1, 2, 3."""

SEATS = range(4)
SEAT_NAMES = ("North", "East", "South", "West")
SIDES = ((0, 2), (1, 3))


def side(seat: int) -> int:
    return seat % 2


def partner(seat: int) -> int:
    return (seat + 2) % 4


def opponents(seat: int) -> tuple[int, int]:
    return (seat + 1) % 4, (seat + 3) % 4


def others(seat: int) -> tuple[int, int, int]:
    """Returns the next seat, the partner and the previous seat. This is the order of play, and of gifts."""
    return (seat + 1) % 4, (seat + 2) % 4, (seat + 3) % 4
