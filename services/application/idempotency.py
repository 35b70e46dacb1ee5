"""Makes a command count once, however often its request is sent. Moves have a faster way, in `games/play.py`."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import json

from ...domain.log.canonical import digest
from ..problems import Problem
from .model import Player
from .unit_of_work import UnitOfWork

T = TypeVar("T")


def once(
    uow: UnitOfWork, caller: Player, request: bytes | None, command: Callable[[], T], answer_type: type[T] | None
) -> T:
    """Runs the command, or gives the answer that this caller got to the same `request`. None marks one with no key.

    An answer with a token or a name must not be stored. Give no `answer_type` for it, and a repeat is refused.
    """
    if request is None:
        return command()
    name = digest(b"%b %b" % (caller.id.encode(), request))
    earlier = uow.guarded(lambda store: store.idempotency.answer_to(name), name)
    if earlier is None:
        answer = command()
        kept = json.encode(answer_type and answer)
        uow.defer(lambda store: store.idempotency.keep_answer(name, kept))
        return answer
    if answer_type is None:
        raise Problem("conflict", "This was done at the first try, whose answer was lost. It is not done again.")
    return json.decode(earlier, type=answer_type)
