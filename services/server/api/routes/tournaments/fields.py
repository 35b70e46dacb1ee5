"""What the routes of tournaments have in common."""

from typing import Annotated

from msgspec import Meta, Struct

from ......domain.log.statements import Receipt
from ......domain.tournaments.results import Fixture
from .....application.session import ReadSession
from ...fields import Body, Small
from ...request import ApiRequest

ONE = "/tournaments/{tournament_id:str}"

Points = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Side = Annotated[int, Meta(ge=0, le=1)]


class FixtureRequest(Body, frozen=True):
    """`leg` is the game of a knockout match, or the duplicate board."""

    round: Small
    table: Small
    leg: Small = 1

    def fixture(self) -> Fixture:
        return Fixture(self.round, self.table, self.leg)


class Written(Struct, frozen=True):
    """The tournament's step `n` is durable, and `receipt` is the host's signed word for it."""

    n: int
    receipt: str


def signed(request: ApiRequest, receipt: Receipt) -> tuple[int, str]:
    """The fields of `Written`."""
    return receipt.n, request.node.signer.sign(receipt.text)


def latest(session: ReadSession, tournament_id: str) -> Receipt:
    """For a command of several steps: the last one's hash covers them all."""
    current = session.tournament(tournament_id)
    return Receipt(current.id, current.version, current.head)
