"""The fields and helpers that the tournament routes share."""

from typing import Annotated

from litestar.params import QueryParameter
from msgspec import Meta, Struct

from ......domain.log.statements import Receipt, last_receipt
from ......domain.tournaments.results import Fixture
from .....application.session import ReadSession
from ...fields import Body, SmallInt
from ...request import ApiRequest

TOURNAMENT = "/tournaments/{tournament_id:str}"

Points = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
HandText = Annotated[str, Meta(max_length=512, examples=["30:70, tichu Ann"])]
Number = Annotated[int, QueryParameter(ge=1, le=2**31 - 1)]
Side = Annotated[int, Meta(ge=0, le=1)]


class FixtureRequest(Body, frozen=True):
    """One game in the schedule. `leg` is the game of a knockout match, or the duplicate board."""

    round: SmallInt
    table: SmallInt
    leg: SmallInt = 1

    def fixture(self) -> Fixture:
        return Fixture(self.round, self.table, self.leg)


class Written(Struct, frozen=True):
    """Confirms that the tournament's step `n` is durable. `receipt` is the host's signed statement of that."""

    n: int
    receipt: str


class NewlyFounded(Written, frozen=True):
    id: str


def written_fields(request: ApiRequest, receipt: Receipt) -> tuple[int, str]:
    """Returns the fields of `Written`."""
    return receipt.n, request.node.signer.sign(receipt.text)


def latest(session: ReadSession, tournament_id: str) -> Receipt:
    """Returns the receipt for the latest step. Its hash covers all the steps that a command wrote."""
    return last_receipt(session.tournament(tournament_id))
