from litestar import get
from msgspec import Struct

from .....domain.games.registry import all_games
from .....domain.rules.options import Choice, Option
from ....application import proofs
from ...live import metrics
from ..request import ApiRequest


class Keys(Struct, frozen=True):
    keys: list[str]


class Health(Struct, frozen=True):
    status: str


class OptionOffer(Struct, frozen=True):
    """An option of a game. It takes one of `values`, or a number from `least` to `most` in steps of `step`."""

    name: str
    default: str | int | None
    values: tuple[str, ...] | None = None
    least: int | None = None
    most: int | None = None
    step: int | None = None


class Kind(Struct, frozen=True):
    id: str
    title: str
    seats: tuple[str, ...]
    sides: tuple[tuple[int, ...], ...]
    chapter: str
    options: list[OptionOffer]


@get("/keys")
async def get_keys(request: ApiRequest) -> Keys:
    """The host's verifier keys: the present one, and then those that it has replaced, newest first."""
    return await request.read(lambda session, _: Keys(proofs.key_history(session).keys))


@get("/kinds")
async def list_kinds() -> list[Kind]:
    """The games that this host referees, with their options."""
    return [
        Kind(game.id, game.title, game.seat_names, game.sides, game.chapter_name, list(map(_offer, game.options)))
        for game in all_games()
    ]


@get("/health")
async def get_health(request: ApiRequest) -> Health:
    """Responds with 200 if the store can be read and written."""
    await request.node.health.check()
    return Health("ok")


@get("/metrics", media_type="text/plain; version=0.0.4", sync_to_thread=True)
def get_metrics() -> str:
    """The metrics, in Prometheus's text format."""
    return metrics.exposition().decode()


def _offer(option: Option) -> OptionOffer:
    if isinstance(option, Choice):
        return OptionOffer(option.name, option.default, option.values)
    return OptionOffer(option.name, option.default, None, option.least, option.most, option.step)


ROUTES = [get_keys, list_kinds]
