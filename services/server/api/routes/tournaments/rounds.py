"""Pairing a round, and pausing it."""

from typing import Annotated

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from ......domain.tournaments.events import Sides
from ......domain.tournaments.plan import MOST_ENTRANTS
from ......domain.tournaments.proposals import Proposal
from ......domain.tournaments.state import BySide
from ......domain.tournaments.swiss import Costs
from ......domain.tournaments.views import RoundSight, round_sight
from .....application.model import Player
from .....application.session import ReadSession
from .....application.tournaments import next_round, rounds, views
from .....application.tournaments.next_round import PairingOrder
from ...fields import Body, ShortText, SmallInt
from ...request import ApiRequest
from .fields import TOURNAMENT, Written, written_fields

ByHand = Annotated[list[tuple[SmallInt, SmallInt]], Meta(max_length=MOST_ENTRANTS // 2)]


class PreviewRequest(Body, frozen=True):
    """What to preview.

    `tables` pair a Swiss by hand, side 0 first, as in `[[1, 4], [3, 2]]`. In an individual event, that is 1 and 4
    against 3 and 2. The standings of tournament `after` seed round 1.
    """

    tables: ByHand | None = None
    after: ShortText | None = None


class PairingRequest(Body, frozen=True):
    """What to publish.

    `tables` and `after` are as for a preview. With a preview's `basis`, only the pairing that it showed is published. A
    pairing with a `breach` needs `anyway`.
    """

    tables: ByHand | None = None
    after: ShortText | None = None
    basis: ShortText | None = None
    anyway: bool = False


class Pausing(Body, frozen=True):
    paused: bool


DEFAULT_PREVIEW, DEFAULT_PAIRING = PreviewRequest(), PairingRequest()


class PreviewedTable(Struct, frozen=True):
    """One table of a preview. Only a Swiss has `costs`. `entrants` are by side."""

    table: int
    sides: Sides
    names: list[str]
    costs: Costs | None
    entrants: BySide


class PreviewedBye(Struct, frozen=True):
    entrant: int
    name: str
    costs: Costs | None


class Preview(Struct, frozen=True):
    """A pairing that is not yet published.

    `basis` is a hash of all that it depends on. `breach` says why it needs `anyway`, if it does. An individual
    event has no `bye`, but up to three players who are `sitting_out`.
    """

    round: int
    tables: list[PreviewedTable]
    bye: PreviewedBye | None
    by_hand: bool
    breach: str | None
    basis: str
    sitting_out: list[PreviewedBye]
    warnings: tuple[str, ...]


class Published(Written, frozen=True):
    round: int
    warnings: tuple[str, ...]


@post(f"{TOURNAMENT}/previews", status_code=200)
async def preview_pairing(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[PreviewRequest] = DEFAULT_PREVIEW
) -> Preview:
    """For directors: the next round's pairing, with each table's costs. Nothing is written."""
    order = PairingOrder(data.tables, data.after)
    found = await request.run_urgently(
        lambda host, caller, run: next_round.preview_round(host, caller, tournament_id, order, run)
    )
    return await request.read(lambda session, _: _preview(session, tournament_id, found))


@post(f"{TOURNAMENT}/rounds")
async def publish_pairing(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[PairingRequest] = DEFAULT_PAIRING
) -> Published:
    """For directors: pairs the next round and starts it. Its games are made with their seats reserved.

    With a preview's `basis`, it is 409 `stale` unless the field is still as previewed. A `breach` is a rematch, a
    second bye or a name that seems misspelt.
    """
    order = PairingOrder(data.tables, data.after, data.basis, data.anyway)
    paired, receipt = await request.run_urgently(
        lambda host, caller, run: next_round.pair_round(host, caller, tournament_id, order, run)
    )
    return Published(*written_fields(request, receipt), paired.draft.round, paired.warnings)


@get(f"{TOURNAMENT}/rounds")
async def list_rounds(request: ApiRequest, tournament_id: FromPath[str]) -> list[RoundSight]:
    """Every round that is paired, with its tables, games and results."""

    def query(session: ReadSession, _: Player | None) -> list[RoundSight]:
        current, names = views.named(session, tournament_id)
        return [round_sight(current, names, number) for number in range(1, len(current.rounds) + 1)]

    return await request.read(query)


@get(f"{TOURNAMENT}/rounds/{{round:int}}")
async def get_round(request: ApiRequest, tournament_id: FromPath[str], round: FromPath[int]) -> RoundSight:
    """One round, with its tables, games and results."""

    def query(session: ReadSession, _: Player | None) -> RoundSight:
        current, names = views.named(session, tournament_id)
        return round_sight(current, names, views.round_number(current, round))

    return await request.read(query)


@delete(f"{TOURNAMENT}/rounds/{{round:int}}", status_code=200)
async def unpair_round(request: ApiRequest, tournament_id: FromPath[str], round: FromPath[int]) -> Written:
    """For directors: takes back the last round of a Swiss or an individual event, until one of its games begins."""
    receipt = await request.write(lambda uow, caller: next_round.unpair(uow, caller, tournament_id, round))
    return Written(*written_fields(request, receipt))


@put(f"{TOURNAMENT}/paused")
async def pause_round(request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Pausing]) -> Written:
    """For directors: pauses or resumes every table at once."""
    receipt = await request.write(lambda uow, caller: rounds.pause(uow, caller, tournament_id, data.paused))
    return Written(*written_fields(request, receipt))


def _preview(session: ReadSession, tournament_id: str, found: Proposal) -> Preview:
    current, names = views.named(session, tournament_id)
    tables = [
        PreviewedTable(
            n, table.sides, [names.side(current, side) for side in table.by_side], table.costs, table.by_side
        )
        for n, table in enumerate(found.tables, 1)
    ]
    bye = PreviewedBye(found.bye, names.entrant(current, found.bye), found.bye_costs) if found.bye else None
    out = [PreviewedBye(each, names.entrant(current, each), None) for each in found.sitting_out]
    basis = next_round.basis_of(found.draft)
    return Preview(found.draft.round, tables, bye, found.by_hand, found.breach, basis, out, found.warnings)


ROUTES = [preview_pairing, publish_pairing, list_rounds, get_round, unpair_round, pause_round]
