"""One stream for all that a client follows. Over HTTP/1.1, a browser has only six connections for all its tabs."""

from typing import Annotated

from litestar import Response, get
from litestar.params import QueryParameter

from ....application.games.visibility import viewer_of
from ....application.model import Player
from ....application.session import ReadSession
from ....problems import Problem
from ...live.listeners import GameListener, Listener, TournamentListener, TurnAndRulingListener
from ..request import ApiRequest
from ..streams import MEDIA_TYPE, CombinedStream

MOST_TOPICS = 32

_TOPIC = "(me|(games|tournaments)/[0-9a-z-]{1,64}(:[0-9]{1,9})?)"

Topics = Annotated[
    str,
    QueryParameter(
        pattern=f"^{_TOPIC}(,{_TOPIC}){{0,{MOST_TOPICS - 1}}}$",
        description="What to follow, as in `me,games/ID,tournaments/ID:7`. `:7` asks for the steps after step 7.",
    ),
]


@get("/stream", media_type=MEDIA_TYPE)
async def stream_topics(request: ApiRequest, topics: Topics) -> Response[str]:
    """Streams several games, tournaments and the caller's turns and rulings. An event is named after its topic.

    An event named `end` names a topic that has no more events, or that the caller cannot follow.

    It takes up to 32 topics, and each counts as a stream for the limits. A ruling's event is named `ruling`.
    `Last-Event-ID` is ignored: resume with `topics`.
    """
    wanted = {topic: int(after or -1) for topic, _, after in (each.partition(":") for each in topics.split(","))}

    def admit(session: ReadSession, caller: Player | None) -> dict[str, Listener | None]:
        return {topic: _listener(session, caller, topic, after) for topic, after in wanted.items()}

    return CombinedStream(request, await request.read(admit, play=True))


def _listener(session: ReadSession, caller: Player | None, topic: str, after: int) -> Listener | None:
    kind, _, log = topic.partition("/")
    try:
        if kind == "games":
            viewer_of(session, session.game(log), caller)
            return GameListener(caller, log, after)
        if kind == "tournaments":
            return TournamentListener(session.tournament(log), after)
    except Problem as problem:
        if problem.code not in ("not-found", "secret"):
            raise
        return None
    return TurnAndRulingListener(caller) if caller else None


ROUTES = [stream_topics]
