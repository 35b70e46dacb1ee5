"""Tichu Booster as actions and observations: those of Tichu, and then the boosters."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...rules.encoding import Encoding, Feature, Spelling, Values, seen_from
from ...rules.game import AnyGame
from ..tichu.encoding import ROLES, TichuEncoding, might_interject
from .boosters import BOOSTERS
from .kinds import ICE_HOCKEY_TEAM, POTHOLE, RAINBOW
from .moves import Boost, Draft
from .view import TichuBoosterView

_BASE = TichuEncoding([kind.name for kind in (POTHOLE, RAINBOW, ICE_HOCKEY_TEAM)])


class TichuBoosterEncoding(Encoding):
    version = 0
    actions = (*_BASE.actions, *(str(move(name)) for move in (Draft, Boost) for name in BOOSTERS))
    features = (
        *_BASE.features,
        Feature("deck", BOOSTERS, scale=8),
        Feature("display", BOOSTERS),
        Feature("spent", BOOSTERS, scale=8),
        Feature("held", ROLES, BOOSTERS),
        Feature("boosted", ROLES, BOOSTERS),
        Feature("drafter", ROLES, (1, 2, 3, 4)),
        Feature("first_grand", (*ROLES, None)),
        Feature("first_tichu", (*ROLES, None)),
    )

    def moves(self, game: AnyGame, state: Any, seat: int) -> Iterable[Any]:
        return _BASE.moves(game, state, seat)

    def spell(self, move: Any, seat: int) -> Spelling:
        return _BASE.spell(move, seat)

    def interjecting(self, game: AnyGame, state: Any) -> Sequence[int]:
        return might_interject(game.view(state, None).tichu)

    def observe(self, view: TichuBoosterView, seat: int, begun: Spelling) -> Values:
        role = seen_from(seat, ROLES)
        yield from _BASE.observe(view.tichu, seat, begun)
        for pile, names in (("deck", view.deck), ("display", view.display), ("spent", view.spent)):
            for name in names:
                yield (pile, name), 1
        for other, names in enumerate(view.held):
            for name in names:
                yield ("held", role[other], name), 1
        for boost in view.boosts:
            yield ("boosted", role[boost.seat], boost.booster), 1
        for place, other in enumerate(view.drafters, 1):
            yield ("drafter", role[other], place), 1
        yield ("first_grand", role[view.first_grand]), 1
        yield ("first_tichu", role[view.first_tichu]), 1


ENCODING = TichuBoosterEncoding()
