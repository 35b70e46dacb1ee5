"""The score pad of a table with real cards, and the round's timer. Each request is safe to send again."""

from collections.abc import Callable
from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from ......domain.log.statements import Receipt
from ......domain.tournaments.pad_views import PadSight, TimerSight, timer_sight
from ......domain.tournaments.results import Fixture
from .....application.model import Player
from .....application.tournaments import score_pads
from .....application.unit_of_work import UnitOfWork
from ...fields import Body, SmallInt
from ...request import ApiRequest
from .fields import TOURNAMENT, FixtureRequest, HandText, Number, Points, Side, Written, written_fields

_PAD = f"{TOURNAMENT}/pad"


class HandEntry(Body, frozen=True):
    """Hand `number`, counted from 1. A null `hand` removes the last one.

    To correct or remove a hand, send the pad's `version` as `seen`.
    """

    fixture: FixtureRequest
    number: Annotated[int, Meta(ge=1, le=1000)]
    hand: HandText | None
    seen: SmallInt | None = None


class TotalsEntry(Body, frozen=True):
    """The totals of a game without hands. `winner` parts equal scores. To correct them, send `seen`."""

    fixture: FixtureRequest
    scores: tuple[Points, Points]
    winner: Side | None = None
    seen: SmallInt | None = None


class PadAnswer(Body, frozen=True):
    """Whether the player `agrees` with the pad as it was at the version `seen`."""

    fixture: FixtureRequest
    agrees: bool
    seen: SmallInt


class PadWritten(Written, frozen=True):
    pad: PadSight


class RoundTimer(Struct, frozen=True):
    """There is a `timer` while the plan has a `round_time`, and a real table of the last round has no result."""

    timer: TimerSight | None


@get(_PAD)
async def get_pad(
    request: ApiRequest, tournament_id: FromPath[str], round: Number, table: Number, leg: Number = 1
) -> PadSight:
    """A table's hands and totals: those on its score pad, or those that count."""
    fixture = Fixture(round, table, leg)
    return await request.read(lambda session, who: score_pads.sight(session, who, tournament_id, fixture), play=True)


@post(f"{_PAD}/hands", status_code=200)
async def enter_hand(request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[HandEntry]) -> PadWritten:
    """For a player at that table: enters, corrects or removes a hand. An impossible hand is 422, with the reason."""

    def enter(uow: UnitOfWork, player: Player, fixture: Fixture) -> Receipt:
        if data.hand is None:
            return score_pads.remove_hand(uow, player, tournament_id, fixture, data.number, data.seen or 0)
        return score_pads.enter_hand(uow, player, tournament_id, fixture, data.number, data.hand, data.seen)

    return await _write(request, tournament_id, data.fixture, enter)


@post(f"{_PAD}/totals", status_code=200)
async def enter_totals(request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[TotalsEntry]) -> PadWritten:
    """For a player at that table: enters or corrects the totals of a two-player game."""

    def enter(uow: UnitOfWork, player: Player, fixture: Fixture) -> Receipt:
        return score_pads.enter_totals(uow, player, tournament_id, fixture, data.scores, data.winner, data.seen)

    return await _write(request, tournament_id, data.fixture, enter)


@post(f"{_PAD}/answers", status_code=200)
async def answer_pad(request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[PadAnswer]) -> PadWritten:
    """For a player at that table: disagrees with the pad, or confirms it if the other side made the last entry."""

    def answer(uow: UnitOfWork, player: Player, fixture: Fixture) -> Receipt:
        return score_pads.answer(uow, player, tournament_id, fixture, data.agrees, data.seen)

    return await _write(request, tournament_id, data.fixture, answer)


@get(f"{TOURNAMENT}/timer")
async def get_timer(request: ApiRequest, tournament_id: FromPath[str]) -> RoundTimer:
    """The time that real tables have left. It runs from the pairing, and stops while play is paused.

    `left` is in milliseconds. `timer` is null unless the plan has a `round_time`, and a real table has no result.
    """
    return RoundTimer(await request.read(lambda s, _: timer_sight(s.tournament(tournament_id), s.clock.now())))


async def _write(
    request: ApiRequest,
    tournament_id: str,
    table: FixtureRequest,
    change: Callable[[UnitOfWork, Player, Fixture], Receipt],
) -> PadWritten:
    def command(uow: UnitOfWork, caller: Player) -> tuple[Receipt, PadSight]:
        return change(uow, caller, table.fixture()), score_pads.sight(uow, caller, tournament_id, table.fixture())

    receipt, pad = await request.write(command, play=True)
    return PadWritten(*written_fields(request, receipt), pad)


ROUTES = [get_pad, enter_hand, enter_totals, answer_pad, get_timer]
