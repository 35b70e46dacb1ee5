from litestar import get, post

from ...hosting import players
from ...hosting.players import Credentials
from ...hosting.session import Player
from ...problems import Problem
from ..call import Call
from ..fields import Body


class NewPlayer(Body, frozen=True):
    name: str


@post("/players")
async def sign_up(request: Call, data: NewPlayer) -> Credentials:
    """Makes a player. Its token is shown this once."""
    return await request.node.write(lambda work: players.enrol(work, data.name))


@get("/me")
async def get_me(request: Call) -> Player:
    """Whose token this is."""
    if caller := await request.read(lambda _, caller: caller):
        return caller
    raise Problem("unauthorized", "No token was sent.")


ROUTES = [sign_up, get_me]
