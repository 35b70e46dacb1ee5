"""The routes for a tournament that is a later stage of another."""

from typing import Annotated

from litestar import get, patch
from litestar.params import FromPath, JSONBody
from msgspec import Meta

from ......domain.tournaments.plan import MOST_ENTRANTS
from .....application.tournaments import stages
from .....application.tournaments.stages import Choice, Overall
from ...fields import Body, SmallInt
from ...request import ApiRequest
from .fields import TOURNAMENT, Written, written_fields

Entrants = Annotated[list[SmallInt], Meta(max_length=MOST_ENTRANTS)]


class QualificationRequest(Body, frozen=True):
    """Who goes on, by their numbers in the earlier stage: the `top` entrants, without those who `declined`.

    Among level entrants the `preferred` come first. Single players who are in none of the `teams` are paired first with
    last.
    """

    top: SmallInt | None = None
    declined: Entrants | None = None
    preferred: Entrants | None = None
    teams: Annotated[list[tuple[SmallInt, SmallInt]], Meta(max_length=MOST_ENTRANTS // 2)] | None = None

    def choice(self) -> Choice:
        return Choice(self.top, self.declined, self.preferred, self.teams)


@patch(f"{TOURNAMENT}/qualification")
async def choose_qualifiers(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[QualificationRequest]
) -> Written:
    """For directors: chooses the qualifiers again, until round 1 is paired. A field that is left out is kept.

    The earlier stage counts as it stands now, so an empty body takes over an amendment of it.
    """
    receipt = await request.write(lambda uow, caller: stages.qualify(uow, caller, tournament_id, data.choice()))
    return Written(*written_fields(request, receipt))


@get(f"{TOURNAMENT}/overall")
async def get_overall_places(request: ApiRequest, tournament_id: FromPath[str]) -> Overall:
    """The places over this stage and all before it."""
    return await request.read(lambda session, _: stages.overall(session, tournament_id))


ROUTES = [choose_qualifiers, get_overall_places]
