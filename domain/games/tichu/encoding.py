"""Tichu as actions and observations. A gift or a play is spelled card by card, as in its notation."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...rules.encoding import DONE, RIVALS, WAIT, Encoding, Feature, Spelling, Values, seen_from
from ...rules.game import AnyGame
from .cards import DECK, DRAGON, LETTER, PHOENIX, RANK, RANKS, spelled
from .kinds import BASE_KINDS
from .moves import COLLECT, DECLINE, GRAND, PASS, TICHU, Give, GiveDragon, Play
from .seats import side
from .state import HAND_SIZE, points_in
from .view import TichuSeat, TichuView

ROLES = ("own", "next", "partner", "previous")
_OTHERS = ROLES[1:]
_SMALLEST_BOMB = 4

_Roles = Mapping[int | None, str | None]


class TichuEncoding(Encoding):
    """`added_kinds` are the kinds of combination that a variant adds."""

    version = 0

    def __init__(self, added_kinds: Sequence[str] = ()) -> None:
        parts = (
            *DECK,
            *(spelled((PHOENIX,), rank) for rank in RANKS),
            *(f"as {kind}" for kind in added_kinds),
            *(f"wish {letter}" for letter in LETTER.values()),
        )
        whole_moves = (*map(str, (PASS, COLLECT, DECLINE, GRAND, TICHU)), "dragon next", "dragon previous")
        self.actions = (*parts, DONE, WAIT, *whole_moves)
        self.features = (
            Feature("grand_allowed"),
            Feature("double_win", scale=200),
            Feature("last_dragon_kept"),
            Feature("target", scale=1000),
            Feature("hands_left", scale=10),
            Feature("score", RIVALS, scale=1000),
            Feature("phase", ("dealing", "calling", "exchanging", "playing", "scored")),
            Feature("turn", (*ROLES, None)),
            Feature("opener", (*ROLES, None)),
            Feature("wish", (*RANKS, None)),
            Feature("count", ROLES, scale=HAND_SIZE),
            Feature("call", ROLES, ("decline", "tichu", "grand", None)),
            Feature("has_given", ROLES),
            Feature("has_passed", ROLES),
            Feature("taken_points", ROLES, scale=100),
            Feature("out", ROLES, (1, 2, 3)),
            Feature("hand", DECK),
            Feature("gave", _OTHERS, DECK),
            Feature("got", _OTHERS, DECK),
            Feature("begun", parts),
            Feature("played", ROLES, DECK),
            Feature("trick", DECK),
            Feature("trick_points", scale=100),
            Feature("top", DECK),
            Feature("top_seat", ROLES),
            Feature("top_kind", (*BASE_KINDS, *added_kinds)),
            Feature("top_rank", range(RANK[DRAGON] + 1)),
            Feature("top_phoenix", (*RANKS, None)),
            Feature("top_length", scale=HAND_SIZE),
        )

    def moves(self, game: AnyGame, state: Any, seat: int) -> Iterable[Any]:
        legal = game.legal(state, seat)
        if legal and isinstance(legal[0], Give):
            # Any three cards are a legal gift, and `all_legal` would take long to judge all 2,184 of them.
            return (*legal, *game.alike(state, seat, legal[0]))
        return game.all_legal(state, seat)

    def spell(self, move: Any, seat: int) -> Spelling:
        if isinstance(move, Give):
            return move.cards
        if isinstance(move, Play):
            # Every play ends in `done`, or the number of actions would tell whether the seat could have gone on.
            kind = [f"as {move.kind}"] if move.kind else []
            wish = [f"wish {LETTER[move.wish]}"] if move.wish else []
            return (*spelled(move.cards, move.phoenix).split(), *kind, *wish, DONE)
        if isinstance(move, GiveDragon):
            return (f"dragon {seen_from(seat, ROLES)[move.to]}",)
        return (str(move),)

    def interjecting(self, game: AnyGame, state: Any) -> Sequence[int]:
        return might_interject(game.view(state, None))

    def observe(self, view: TichuView, seat: int, begun: Spelling) -> Values:
        role = seen_from(seat, ROLES)
        yield from _match(view, seat)
        yield from _own_cards(view.seats[seat], begun, giving=view.phase == "exchanging")
        yield from _seats(view, role)
        yield from _tricks(view, role)


def might_interject(view: TichuView) -> list[int]:
    """Returns the seats that could still call Tichu, or that have enough cards to bomb the open trick."""
    return [
        seat
        for seat, shown in enumerate(view.seats)
        if (shown.call in (None, "decline") and (view.phase != "playing" or shown.count == HAND_SIZE))
        or (view.trick and shown.count >= _SMALLEST_BOMB)
    ]


def _match(view: TichuView, seat: int) -> Values:
    yield ("grand_allowed",), view.house_rules.grand == "yes"
    yield ("double_win",), view.house_rules.double_win
    yield ("last_dragon_kept",), view.house_rules.last_dragon == "keep"
    if view.hands_to_play is None:
        yield ("target",), view.target
    else:
        yield ("hands_left",), view.hands_to_play - len(view.results)
    yield ("score", "own"), view.totals[side(seat)]
    yield ("score", "rival"), view.totals[side(seat + 1)]
    yield ("phase", view.phase), 1


def _own_cards(own: TichuSeat, begun: Spelling, giving: bool) -> Values:
    for card in own.cards:
        yield ("hand", card), 1
    for other, card in zip(_OTHERS, begun if giving and begun else own.gave, strict=False):
        yield ("gave", other, card), 1
    for other, card in zip(_OTHERS, own.got, strict=False):
        yield ("got", other, card), 1
    for part in begun:
        yield ("begun", part), 1


def _seats(view: TichuView, role: _Roles) -> Values:
    yield ("turn", role[view.turn]), 1
    yield ("opener", role[view.opener]), 1
    for seat, shown in enumerate(view.seats):
        yield ("count", role[seat]), shown.count
        yield ("call", role[seat], shown.call), 1
        yield ("has_given", role[seat]), shown.has_given
        yield ("has_passed", role[seat]), shown.has_passed
        yield ("taken_points", role[seat]), shown.trick_points
    for place, seat in enumerate(view.out, 1):
        yield ("out", role[seat], place), 1


def _tricks(view: TichuView, role: _Roles) -> Values:
    yield ("wish", view.wish), 1
    for trick in (*(taken.plays for taken in view.taken), view.trick):
        for laid in trick:
            for card in laid.combination.cards:
                yield ("played", role[laid.seat], card), 1
    if not view.trick:
        return
    for laid in view.trick:
        for card in laid.combination.cards:
            yield ("trick", card), 1
    yield ("trick_points",), points_in(view.trick)
    top = view.trick[-1].combination
    for card in top.cards:
        yield ("top", card), 1
    yield ("top_seat", role[view.trick[-1].seat]), 1
    yield ("top_kind", top.kind), 1
    yield ("top_rank", top.rank), 1
    yield ("top_phoenix", top.phoenix), 1
    yield ("top_length",), len(top.cards)


ENCODING = TichuEncoding()
